"""What a session leaves in Redis, and what happens when a part of that is lost."""

import asyncio

import pytest
import redis as redis_py

from startable_service.store import open_store
from startable_service.store.ids import shard_of
from startable_service.store.protocol import IndexEntries, PartMissing
from startable_service.store.redis import keys
from tests.support.commits import after, due, first

pytestmark = pytest.mark.anyio

DATABASE = 9


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def admin(redis):
    with redis_py.Redis(port=redis.port, db=DATABASE, decode_responses=True) as client:
        client.flushdb()
        yield client


@pytest.fixture
async def store(redis, admin):
    store = open_store(f"{redis.url}/{DATABASE}", None)
    yield store
    await store.close()


def session_keys(admin):
    return set(admin.keys("startable:{*")) - set(admin.keys("*:replicas"))


def unmark(admin, id):
    """Lay a session out as formats 1 to 3 do."""
    session, _, receipts = keys.of_session(id)
    assert admin.hdel(session, "whole") == admin.hdel(receipts, "") == 1


async def test_a_session_with_no_app_and_no_deadline_is_in_no_shared_key(store, admin):
    await store.commit(made := first(deadline=1))
    await store.commit(after(made, deadline=None))
    assert session_keys(admin) == set(keys.of_session(made.id))


@pytest.mark.parametrize("format", [1, 3])
async def test_a_commit_clears_what_an_older_format_left(store, admin, format):
    await store.commit(made := first())
    unmark(admin, made.id)
    shard = shard_of(made.id)
    admin.zadd((keys.clocks if format == 1 else keys.timers)(shard), {made.id: 1})
    if format == 3:
        admin.hset(keys.index_entries(shard), made.id, ",00000000000000,")

    assert await due(store, 2) == [made.id]
    assert (await store.load(made.id, key=b"key")).receipt is None
    assert await store.commit(after(made))
    assert session_keys(admin) == set(keys.of_session(made.id))


@pytest.mark.parametrize("entries", [None, IndexEntries(1, [b"index"], b"outbox", 1)])
@pytest.mark.parametrize(("part", "marked"), [("log", True), ("receipts", True), ("log", False)])
async def test_a_lost_part_stops_every_load_and_commit_but_not_a_delete(
    store, admin, part, marked, entries
):
    await store.commit(made := first(index_entries=entries))
    await store.commit(moved := after(made, receipt=(b"key", b"receipt")))
    if not marked:
        unmark(admin, made.id)
    assert admin.delete(f"{keys.session(made.id)}:{part}")

    for attempt in store.load(made.id), store.commit(moved), store.commit(after(moved)):
        with pytest.raises(PartMissing):
            await attempt
    assert not admin.exists(f"{keys.session(made.id)}:{part}")
    await store.delete(made.id)
    assert not session_keys(admin)


async def test_a_session_that_is_made_again_inherits_nothing_from_an_evicted_one(store, admin):
    await store.commit(made := first())
    await store.commit(after(made, receipt=(b"key", b"receipt")))
    admin.delete(keys.session(made.id))
    assert await store.commit(made)
    stored = await store.load(made.id, after=0, key=b"key")
    assert (stored.log, stored.receipt) == (made.log, None)


async def test_a_copy_of_a_session_in_another_database_is_not_heard(store, redis):
    staging, heard = open_store(f"{redis.url}/{DATABASE + 1}", None), asyncio.Queue()
    made = first()
    await asyncio.gather(store.commit(made), staging.commit(made))
    listening = asyncio.create_task(store.listen(lambda id, news: heard.put_nowait((id, news))))
    store.watch(made.id)
    async with asyncio.timeout(30):
        while await heard.get() != (made.id, None):
            pass
        await staging.commit(after(made, head=b"staging"))
        await store.commit(after(made, head=b"production"))
        while not (news := (await heard.get())[1]):
            pass
    assert news.head == b"production"
    listening.cancel()
    await asyncio.wait([listening])
    await staging.close()
