"""Indexes and outboxes, on both stores."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace
from redis import Redis

from startable_service.now import now_ms
from startable_service.store.protocol import CLAIM_MS, Backlog, Delivery, IndexEntries
from tests.support.commits import after, due, first

pytestmark = pytest.mark.anyio

APP, OTHER, AYA, BEN = (bytes([n]) * 16 for n in (0, 255, 1, 2))


def undelivered(since, outbox=APP):
    return IndexEntries(1, [outbox], outbox, since)


async def test_an_index_pages_newest_first_through_every_shard_and_through_ties(store):
    made = [
        first(index_entries=IndexEntries(95 + n // 7, [APP, AYA if n % 3 else BEN]))
        for n in range(300)
    ]
    await asyncio.gather(
        *map(store.commit, [*made, first(index_entries=IndexEntries(100, [OTHER]))])
    )
    for index, limit in ((APP, 2), (AYA, 20), (BEN, 101)):
        found = []
        while page := await store.listed(index, found[-1] if found else None, limit):
            assert len(page) <= limit
            found += page
        positions = [
            (c.index_entries.created_at, c.id) for c in made if index in c.index_entries.indexes
        ]
        assert found == sorted(positions, reverse=True)


async def test_a_session_is_in_the_indexes_that_its_last_winning_commit_named(store):
    await store.commit(made := first(b"create key", index_entries=IndexEntries(5, [APP, AYA])))
    assert await store.commit(after(made, index_entries=IndexEntries(5, [APP, BEN])))
    assert not await store.commit(after(made, index_entries=IndexEntries(5, [OTHER])))
    listed = [await store.listed(index, None, 9) for index in (APP, BEN, AYA, OTHER)]
    assert listed == [[(5, made.id)], [(5, made.id)], [], []]
    assert await store.create_receipt(b"create key") == b"made"


async def test_a_commit_queues_its_session_in_one_outbox_where_it_keeps_its_turn(store):
    await store.commit(made := first(index_entries=undelivered(1000)))
    await store.commit(after(made, index_entries=undelivered(9000)))
    assert await store.load_delivery(made.id, APP) == Delivery(b"", 1000)
    assert await store.backlog(APP) == Backlog(1, 1000)
    assert await store.backlog(OTHER) == Backlog(0, None)
    assert await due(store, 1000, APP) == []  # whoever committed has the first claim
    assert await due(store, 2000) == await due(store, 2000, OTHER) == []
    assert await due(store, 1000 + CLAIM_MS, APP) == [made.id]
    assert await due(store, 1000 + CLAIM_MS, APP) == []


async def test_an_outbox_tells_what_has_newly_fallen_due_and_what_a_delete_drops(store):
    made = [first(index_entries=undelivered(1000 + n)) for n in range(9)]
    await asyncio.gather(*map(store.commit, made))
    assert await store.newly_due(APP, 1002 + CLAIM_MS, 1007 + CLAIM_MS) == [c.id for c in made[3:8]]

    await store.save_delivery(made[0].id, APP, made[0].tag, b"", Delivery(b"done"), due=5000)
    assert await store.backlog(APP) == Backlog(8, 1001)
    assert [await store.delete(made[n].id) for n in (0, 1, 1)] == [None, APP, None]


async def test_progress_is_saved_only_over_the_session_and_the_progress_that_were_read(store):
    await store.commit(made := first(index_entries=undelivered(1000), deadline=3000))
    sending, done = Delivery(b"sending", 1000), Delivery(b"done")
    assert await store.save_delivery(made.id, APP, made.tag, b"", sending, due=8000)
    assert not await store.save_delivery(made.id, APP, made.tag, b"", done, due=None)
    assert await due(store, 3000) == [made.id]  # its clock does not wait for its delivery

    assert await store.commit(moved := after(made, index_entries=undelivered(2000)))
    assert not await store.save_delivery(made.id, APP, made.tag, b"sending", done, due=None)
    assert await store.load_delivery(made.id, APP) == sending
    assert [await due(store, now, APP) for now in (7999, 8000)] == [[], [made.id]]

    assert await store.save_delivery(made.id, APP, moved.tag, b"sending", done, due=None)
    assert (await store.backlog(APP), await due(store, now_ms(), APP)) == (Backlog(0, None), [])
    await store.delete(made.id)
    assert not await store.save_delivery(made.id, APP, moved.tag, b"done", sending, due=1)


@pytest.mark.parametrize("end", ["deleted", "expired"])
async def test_a_session_leaves_nothing_behind(store, end, request, tmp_path):
    def contents():
        if "Redis" not in store.description:
            with closing(sqlite3.connect(tmp_path / "startable.sqlite")) as db:
                return list(db.iterdump())
        with Redis(port=request.getfixturevalue("spare_redis").port) as redis:
            read = {b"hash": redis.hgetall, b"zset": lambda key: redis.zrange(key, 0, -1)}
            return {key: read.get(redis.type(key), len)(key) for key in redis.scan_iter()}

    await store.commit(stays := first(b"a", index_entries=undelivered(1000)))
    before = contents()
    going = replace(
        first(index_entries=IndexEntries(2, [APP, AYA], APP, 1000)), id=stays.id[:2] + "0" * 32
    )
    await store.commit(going)
    await store.save_delivery(going.id, APP, going.tag, b"", Delivery(b"sending", 1000), due=8000)
    if end == "deleted":
        await store.delete(going.id)
    else:
        await store.commit(after(going, expires_at=now_ms() - 5))
        for id in await due(store, now_ms()):
            await store.delete(id)
    assert contents() == before


@pytest.mark.parametrize("end", ["played", "deleted"])
async def test_a_session_that_gains_index_entries_in_mid_game_has_one_deadline(store, end):
    await store.commit(made := first(deadline=1000))
    await store.commit(moved := after(made, deadline=2000, index_entries=IndexEntries()))
    assert await due(store, 1999) == []
    assert await due(store, 2000) == [made.id]
    await (store.commit(after(moved)) if end == "played" else store.delete(made.id))
    assert await due(store, now_ms()) == []
