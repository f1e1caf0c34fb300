"""`startable backup` and `startable restore`."""

import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from unittest.mock import patch

import pytest

from startable_service.cli import main
from startable_service.store import open_store
from tests.support.client import Api, at_once, refused
from tests.support.commits import due, first

pytestmark = pytest.mark.anyio


def startable(*arguments, **options):
    command = [sys.executable, "-m", "startable_service", *arguments]
    return subprocess.run(command, capture_output=True, check=False, **options)


def refusal(*arguments):
    """Run the command in this process, which is much quicker, and return its one line."""
    with patch("sys.argv", ["startable", *map(str, arguments)]), pytest.raises(SystemExit) as ended:
        main()
    [line] = ended.value.code.splitlines()
    return line


async def test_a_backup_taken_during_play_opens_and_plays_on(embedded, serve, tmp_path):
    tables = [Api(embedded.url).create() for _ in range(3)]
    copy = tmp_path / "restored" / "startable.sqlite"
    copy.parent.mkdir()
    copy.write_text("an earlier copy")
    made, *_ = at_once(
        [lambda: startable("backup", copy, "--data-dir", embedded.folder / "startable-data")]
        + [table.play for table in tables]
    )
    assert made.returncode == 0, made.stderr
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600

    restored = Api(serve(data_dir=copy.parent).url)
    for table in tables:
        events = table.through(restored).view(seen=0)["events"]
        assert events == table.view(seen=0)["events"][: len(events)]
    assert tables[0].through(restored).play()["status"] == "finished"


async def test_a_backup_that_cannot_be_made_says_why_and_changes_nothing(tmp_path):
    store = open_store(None, tmp_path)
    await store.commit(made := first(deadline=1))
    for target, folder, reason in [
        ("copy", "elsewhere", "no embedded store"),
        ("startable.sqlite", ".", "store's own files"),
        ("missing/copy", ".", "No such file or directory"),
    ]:
        assert reason in refusal("backup", tmp_path / target, "--data-dir", tmp_path / folder)
    assert await due(store, 1) == [made.id]
    await store.close()


def test_a_restore_after_a_crash_gives_exactly_the_backup_and_can_be_undone(serve, tmp_path):
    server, data = serve(), tmp_path / "startable-data"
    table = Api(server.url).create()
    backed_up = table.view(seen=0)
    backup = startable("backup", "-", cwd=tmp_path).stdout
    assert not (tmp_path / "-").exists()
    table.play(20)
    later, latest = Api(server.url).create(), table.view(seen=0)
    server.kill()
    assert (data / "startable.sqlite-wal").stat().st_size

    restored = startable("restore", "-", cwd=tmp_path, input=backup)
    [kept] = data.glob("replaced-*")
    assert str(kept) in restored.stdout.decode()
    assert stat.S_IMODE((data / "startable.sqlite").stat().st_mode) == 0o600
    server.start()
    assert table.view(seen=0) == backed_up
    refused(later.get(), 404, "not_found")

    server.kill()
    assert startable("restore", kept / "startable.sqlite", "--data-dir", data).returncode == 0
    server.start()
    assert table.view(seen=0) == latest


async def test_a_restore_that_cannot_be_made_says_why_and_changes_nothing(tmp_path):
    data, good = tmp_path / "data", tmp_path / "good"
    store = open_store(None, data)
    await store.commit(first(deadline=1))
    startable("backup", good, "--data-dir", data)
    assert "another server is using it" in refusal("restore", good, "--data-dir", data)
    await store.close()

    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("not a database, though long enough to be one " * 9)
    (tmp_path / "cut").write_bytes(good.read_bytes()[:20_000])
    with closing(sqlite3.connect(good)) as db:
        db.execute("PRAGMA user_version = 2")
    before = {file: file.read_bytes() for file in data.iterdir()}
    for source, reason in [
        ("missing", "there is no file"),
        ("empty", "not a Startable store"),
        ("text", "not a database"),
        ("cut", "malformed"),
        ("good", "newer release"),
        ("data/startable.sqlite", "store's own files"),
    ]:
        assert reason in refusal("restore", tmp_path / source, "--data-dir", data)
    assert {file: file.read_bytes() for file in data.iterdir()} == before
