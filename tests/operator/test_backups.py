"""`startable backup` and `startable restore`: their files, and what can go wrong."""

import os
import pty
import stat
import subprocess
import sys
from contextlib import suppress

import pytest
from redis import Redis

from harness.processes import free_port, wait_until
from startable_service.store.redis import keys
from tests.support.client import Api, at_once, refused

STARTABLE = [sys.executable, "-m", "startable_service"]
IDS = "SELECT id FROM sessions ORDER BY id"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_backup_taken_during_play_has_each_session_whole(served, startable, serve, tmp_path):
    tables = [served.api.create() for _ in range(3)]
    (backup := tmp_path / "backup").write_text("an earlier one")
    command = subprocess.Popen([*STARTABLE, "backup", backup, served.flag])

    def play_throughout(table):
        while command.poll() is None and table.play(1)["version"] < 40:
            pass

    at_once(lambda table=table: play_throughout(table) for table in tables)
    assert command.wait() in (0, 3)  # other tests leave damaged sessions in this store
    assert mode(backup) == 0o600
    assert [file.name for file in tmp_path.iterdir()] == ["backup"]

    startable("restore", backup, "--data-dir", tmp_path / "startable-data")
    restored = Api(serve().url)
    for table in tables:
        events = table.through(restored).view(seen=0)["events"]
        assert events == table.view(seen=0)["events"][: len(events)]
    assert tables[0].through(restored).play()["status"] == "finished"


def test_a_restore_after_a_crash_gives_exactly_the_backup_and_can_be_undone(
    startable, serve, tmp_path
):
    server, data, backup = serve(), tmp_path / "startable-data", tmp_path / "backup"
    table = Api(server.url).create()
    backed_up = table.view(seen=0)
    with backup.open("wb") as redirected:
        subprocess.run([*STARTABLE, "backup", "-"], cwd=tmp_path, stdout=redirected, check=True)
    assert mode(backup) == 0o600
    table.play(20)
    later, latest = Api(server.url).create(), table.view(seen=0)
    refusal = startable("restore", backup, "--data-dir", data, status=1)
    assert "another server is using it" in refusal.err
    server.kill()
    assert (data / "startable.sqlite-wal").stat().st_size

    restore = [*STARTABLE, "restore", "-"]
    done = subprocess.run(restore, cwd=tmp_path, input=backup.read_bytes(), capture_output=True)
    [kept] = data.glob("replaced-*")
    assert str(kept) in done.stderr.decode()
    assert mode(data / "startable.sqlite") == 0o600
    server.start()
    assert table.view(seen=0) == backed_up
    refused(later.get(), 404, "not_found")

    server.kill()
    startable("restore", kept / "startable.sqlite", "--data-dir", data)
    server.start()
    assert table.view(seen=0) == latest


def test_a_backup_that_cannot_be_made_says_why_and_changes_nothing(
    startable, make_backup, tmp_path
):
    make_backup(store := tmp_path / "startable.sqlite", 1)
    (earlier := tmp_path / "earlier").write_text("an earlier backup")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    here = f"--data-dir={tmp_path}"
    for target, flag, reason in [
        (earlier, f"--data-dir={tmp_path}/elsewhere", "no embedded store"),
        (earlier, f"--redis-url=redis://127.0.0.1:{free_port()}", "cannot use Redis at"),
        (store, here, "store's own files"),
        (f"{store}-wal", here, "store's own files"),
        (tmp_path / "missing/copy", here, "No such file or directory"),
        (tmp_path, here, "not a plain file"),
    ]:
        assert reason in startable("backup", target, flag, status=1).err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_bad_file_is_refused_before_anything_is_written(
    startable, make_backup, sql, own_redis, tmp_path
):
    make_backup(store := tmp_path / "data/startable.sqlite", 1)
    make_backup(tmp_path / "newer", 20)
    good = (tmp_path / "newer").read_bytes()
    sql(tmp_path / "newer", "PRAGMA user_version = 2")
    sql(tmp_path / "foreign", "CREATE TABLE sessions (id)")
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("not a database, though long enough to be one " * 9)
    (tmp_path / "half").write_bytes(good[: len(good) // 2])
    (tmp_path / "a-byte-short").write_bytes(good[:-1])
    (tmp_path / "holed").write_bytes(good[:-8192] + bytes(4096) + good[-4096:])
    before = store.read_bytes()
    for source, reason in [
        ("missing", "there is no file"),
        ("empty", "not a Startable store"),
        ("foreign", "not a Startable store"),
        ("text", "not a database"),
        ("half", "cut short"),
        ("a-byte-short", "cut short"),
        ("holed", "damaged"),
        ("newer", "newer release"),
    ]:
        for flag in (f"--data-dir={store.parent}", f"--redis-url={own_redis.url}"):
            assert reason in startable("restore", tmp_path / source, flag, status=1).err
    assert "own files" in startable("restore", store, "--data-dir", store.parent, status=1).err
    assert store.read_bytes() == before
    assert {file.name for file in store.parent.iterdir()} == {store.name, "startable.lock"}
    with Redis(port=own_redis.port) as redis:
        assert redis.dbsize() == 0


def test_a_damaged_session_is_named_and_passed_over(
    startable, make_backup, sql, own_redis, tmp_path
):
    store, backup, in_redis = tmp_path / "startable.sqlite", tmp_path / "backup", own_redis.url
    newer, sound, evicted, *damaged = make_backup(store, 9)
    sql(store, "UPDATE sessions SET head = x'ff00' WHERE id = ?", newer)
    harms = [
        "UPDATE sessions SET head = x'01c1' WHERE id = ?",
        "UPDATE log SET entry = x'01c1' WHERE id = ? AND number = 5",
        "UPDATE log SET entry = NULL WHERE id = ? AND number = 5",
        "DELETE FROM log WHERE id = ? AND number > 5",
        "DELETE FROM options WHERE id = ?",
        "UPDATE sessions SET id = id || CAST(x'ff1b' AS TEXT) WHERE id = ?",
    ]
    for id, harm in zip(damaged, harms, strict=True):
        sql(store, harm, id)

    for command in (
        ("backup", backup, "--data-dir", tmp_path),
        ("restore", store, "--redis-url", in_redis),
    ):
        said = startable(*command, status=3).err
        assert all(f"Passed over {id}" in said for id in damaged)
        assert "passed over 6 sessions" in said
        assert "\x1b" not in said
    assert sql(backup, IDS) == [(newer,), (sound,), (evicted,)]

    with Redis(port=own_redis.port) as redis:
        redis.delete(keys.of_session(evicted)[1])
    assert evicted in startable("backup", backup, "--redis-url", in_redis, status=3).err
    assert sql(backup, IDS) == [(newer,), (sound,)]


def test_a_damaged_page_costs_a_backup_only_the_sessions_on_it(
    startable, make_backup, sql, tmp_path
):
    ids = make_backup(store := tmp_path / "startable.sqlite", 20)
    sql(
        store, "UPDATE log SET entry = ? WHERE id = ? AND number = 9", mark := b"!" * 20_000, ids[7]
    )
    data = bytearray(store.read_bytes())
    page = data.index(mark[:4000]) // 4096 * 4096
    data[page : page + 4096] = b"\xff" * 4096
    store.write_bytes(data)
    said = startable("backup", tmp_path / "backup", "--data-dir", tmp_path, status=3).err
    assert f"{ids[7]}: it is on a damaged page" in said
    assert len(sql(tmp_path / "backup", IDS)) >= 18


def test_a_restore_leaves_room_for_play_and_can_be_run_again(
    startable, make_backup, sql, own_redis, tmp_path
):
    expired, *ids = make_backup(backup := tmp_path / "backup", 150)
    sql(backup, "UPDATE sessions SET expires_at = 1 WHERE id = ?", expired)
    restore = ("restore", backup, "--redis-url", own_redis.url)
    with Redis(port=own_redis.port) as redis:
        redis.config_set("maxmemory", limit := redis.info("memory")["used_memory"] + 1_500_000)
        assert "raise its maxmemory" in startable(*restore, status=1).err
        assert redis.info("memory")["used_memory"] < limit
        redis.config_set("maxmemory", 0)
        done = redis.exists(*map(keys.session, ids))
    assert 0 < done < 149
    assert (
        f"{149 - done} added, {done} kept, 0 replaced, 1 already expired" in startable(*restore).err
    )
    assert "149 sessions" in startable("backup", backup, "--redis-url", own_redis.url).err


def test_a_redis_that_would_lose_games_can_be_backed_up_but_not_restored_to(
    startable, make_backup, own_redis, tmp_path
):
    make_backup(backup := tmp_path / "backup", 1)
    where = f"--redis-url={own_redis.url}"
    startable("restore", backup, where)
    with Redis(port=own_redis.port) as redis:
        redis.config_set("maxmemory-policy", "allkeys-lru")
    assert "1 session" in startable("backup", backup, where).err
    refusal = startable("restore", backup, where, status=1)
    assert f"{own_redis.url}: it would lose games" in refusal.err


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_an_interrupted_backup_leaves_no_file_that_passes_for_one(
    startable, make_backup, tmp_path, stop
):
    make_backup(tmp_path / "data/startable.sqlite", 3)
    (folder := tmp_path / "backups").mkdir()
    never_ending = """
import asyncio, pathlib
from startable_service.cli import main
from startable_service.store.sqlite.contents import SqliteContents
session_ids = SqliteContents.session_ids
async def stalling(self):
    async for ids in session_ids(self):
        yield ids
    pathlib.Path("stalled").touch()
    await asyncio.Event().wait()
SqliteContents.session_ids = stalling
main()
"""
    command = [sys.executable, "-c", never_ending, "backup", folder / "backup", "--data-dir=data"]
    with subprocess.Popen(command, cwd=tmp_path) as backing_up:
        try:
            wait_until((tmp_path / "stalled").exists, 60)
        finally:
            getattr(backing_up, stop)()
    assert backing_up.returncode != 0
    left = [file for file in folder.rglob("*") if file.is_file()]
    assert len(left) == (stop == "kill")
    for file in left:
        refusal = startable("restore", file, "--data-dir", tmp_path / "other", status=1)
        assert "not a Startable store" in refusal.err


def test_a_terminal_is_shown_progress_and_a_home_folder_is_found(make_backup, tmp_path):
    make_backup(tmp_path / "data/startable.sqlite", 70)
    screen, terminal = pty.openpty()
    env = os.environ | {"HOME": str(tmp_path), "TERM": "xterm", "STARTABLE_DATA_DIR": "~/data"}
    shown = b""
    with subprocess.Popen([*STARTABLE, "backup", "~/backup"], stderr=terminal, env=env):
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):  # raised at its end
            while chunk := output.read(4096):
                shown += chunk
    assert b"70/70" in shown
    assert (tmp_path / "backup").exists()
