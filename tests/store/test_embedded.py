"""The embedded store's file: its lock, who may read it, its room, and damage to it."""

import asyncio
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest
from msgspec.structs import replace

from startable_service.now import now_ms
from startable_service.store import open_store
from startable_service.store.protocol import IndexEntries, PartMissing, StoreUnavailable
from tests.support.commits import after, due, first

pytestmark = pytest.mark.anyio

PAGE = 4096
INNER_PAGES = (2, 5)  # by their first byte


def test_a_file_from_a_newer_release_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "startable.sqlite")) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(StoreUnavailable, match="newer release"):
        open_store(None, tmp_path)


async def test_a_file_has_one_server_at_a_time(tmp_path):
    store = open_store(None, tmp_path)
    with pytest.raises(StoreUnavailable, match="another server is using it"):
        open_store(None, tmp_path)
    await store.close()
    await open_store(None, tmp_path).close()


async def test_only_the_owner_may_read_the_files_even_those_that_were_there(tmp_path):
    def modes():
        return {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()}

    private = {f"startable.{end}": 0o600 for end in ("sqlite", "sqlite-wal", "sqlite-shm", "lock")}
    store = open_store(None, tmp_path)
    await store.commit(first())
    assert modes() == private
    with closing(sqlite3.connect(tmp_path / "startable.sqlite")) as db:
        db.execute("SELECT * FROM sessions").fetchall()  # so the side files stay, as after a crash
        await store.close()
        for file in tmp_path.iterdir():
            file.chmod(0o644)
        await open_store(None, tmp_path).close()
        assert modes() == private


async def test_a_new_data_folder_keeps_itself_out_of_git(tmp_path):
    def git(*arguments):
        return subprocess.check_output(["git", "-C", tmp_path, *arguments], text=True)

    git("init", "--quiet")
    await open_store(None, tmp_path / "data").close()
    assert git("status", "--porcelain") == ""


async def test_a_full_disk_has_no_room_until_sessions_are_deleted(tmp_path, monkeypatch):
    store, usage = open_store(None, tmp_path), shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=63 * 2**20))
    await store.commit(large := first(head=bytes(2 * 2**20)))
    assert not await store.has_room(first().id)
    assert "MiB free" in (await store.check())[0]
    await store.delete(large.id)
    assert await store.has_room(first().id)
    await store.close()


def damage(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / "startable.sqlite")) as db, db:
        assert db.execute(statement, parameters).rowcount


async def test_a_session_that_has_lost_a_part_fails_alone(tmp_path):
    store = open_store(None, tmp_path)
    no_log, gap, no_options, sound = made = [first(log=[b"1", b"2", b"3"]) for _ in range(4)]
    await asyncio.gather(*map(store.commit, made))
    damage(tmp_path, "DELETE FROM log WHERE id = ?", no_log.id)
    damage(tmp_path, "DELETE FROM log WHERE id = ? AND number = 2", gap.id)
    damage(tmp_path, "DELETE FROM options WHERE id = ?", no_options.id)

    for hurt, asked in ((no_log, {}), (gap, {"after": 0}), (no_options, {"options": True})):
        with pytest.raises(PartMissing):
            await store.load(hurt.id, **asked)
    one_group = [store.commit(after(commit)) for commit in (sound, no_log)]
    moved, refused = await asyncio.gather(*one_group, return_exceptions=True)
    assert (moved, type(refused)) == (True, PartMissing)
    assert (await store.load(sound.id, after=3)).log == [b"2"]
    await store.close()


@pytest.mark.parametrize("bad_id", ["CAST(x'ff00fe' AS TEXT)", "x'ff00fe'"])
async def test_an_id_that_is_not_utf_8_stops_no_clock_webhook_or_expiry(tmp_path, bad_id):
    store, app = open_store(None, tmp_path), b"app"
    hurt, sound = (first(deadline=n, index_entries=IndexEntries(1, [], app, n)) for n in (1, 2))
    await asyncio.gather(*map(store.commit, (hurt, sound)))
    for table in ("sessions", "deliveries"):
        damage(tmp_path, f"UPDATE {table} SET id = {bad_id} WHERE id = ?", hurt.id)

    assert sound.id in await store.newly_due(app, 0, 1000)
    for now in (1000, 2000):
        assert await due(store, now) == await due(store, now, app) == [sound.id]
    damage(tmp_path, "UPDATE sessions SET expires_at = 1 WHERE id != ?", sound.id)
    assert await due(store, 3000) == [sound.id]
    assert (await store.backlog(app)).sessions == 1
    await store.close()


async def test_a_write_waits_for_another_process_without_holding_up_reads(tmp_path):
    store = open_store(None, tmp_path)
    await store.commit(made := first())
    with closing(sqlite3.connect(tmp_path / "startable.sqlite")) as db, db:
        db.execute("BEGIN IMMEDIATE")
        committing = asyncio.create_task(store.commit(after(made)))
        await asyncio.sleep(0.02)
        assert not committing.done()
        assert (await store.load(made.id)).tag == made.tag
    assert await committing
    await store.close()


@pytest.mark.parametrize("part", ["log", "head"])
@pytest.mark.parametrize("state", ["expires_at", "deadline"])
async def test_a_damaged_page_stops_no_other_clock_or_expiry(tmp_path, part, state):
    store, marked = open_store(None, tmp_path), b"damaged!" * 100
    hurt = first(**{part: [marked] if part == "log" else marked, state: now_ms() - 9000})
    await store.commit(replace(hurt, id="0" * 34))  # first in its page, and never on an inner one
    for _ in range(12):  # they fill the rest of its page
        await store.commit(first(head=bytes(900), log=[bytes(900)] * 2))
    sound = [first(head=bytes(900), deadline=now_ms()) for _ in range(3)]
    ended = now_ms()
    expired = [first(head=bytes(900), expires_at=ended) for _ in range(20)]
    for commit in sound + expired:
        await store.commit(commit)
    await store.close()
    data = bytearray((path := tmp_path / "startable.sqlite").read_bytes())
    at = -1
    while (at := data.find(marked[:64], at + 1)) >= 0:
        # Some builds of SQLite leave a stale copy on the root page, which every row needs.
        if data[page := at - at % PAGE] not in INNER_PAGES:
            data[page : page + PAGE] = b"\xff" * PAGE
    assert b"\xff" * PAGE in data
    path.write_bytes(data)

    store = open_store(None, tmp_path)
    claims = [await store.claim(now_ms(), limit=1) for _ in range(5)]
    assert {id for claim in claims for id in claim.ids} >= {commit.id for commit in sound}
    await store.close()
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT count(*) FROM sessions WHERE expires_at = ?"
        assert db.execute(query, (ended,)).fetchone()[0] < 20
