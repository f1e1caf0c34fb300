"""The embedded store's file: its lock, and damage to it."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from startable_service.now import now_ms
from startable_service.store import open_store
from startable_service.store.protocol import StoreUnavailable
from tests.support.commits import first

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


async def test_a_full_disk_has_no_room(tmp_path, monkeypatch):
    store, usage = open_store(None, tmp_path), shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=2**20))
    assert not await store.has_room(first().id)
    assert "MiB free" in (await store.check())[0]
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
