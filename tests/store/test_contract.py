"""Both stores pass this one suite."""

import asyncio
import secrets
import sqlite3

import pytest

from startable_service.now import now_ms
from startable_service.store import open_store
from startable_service.store.ids import new_id
from startable_service.store.protocol import CLAIM_BATCH, CLAIM_MS, Commit, StoreUnavailable

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["redis", "embedded"])
async def store(request, tmp_path):
    url = request.getfixturevalue("own_redis").url if request.param == "redis" else None
    store = open_store(url, tmp_path)
    yield store
    await store.close()


def first(key=None, **fields):
    fields = {"head": b"head", "log": [b"1"], "expires_at": now_ms() + 60_000, **fields}
    receipt = (key, b"made") if key else None
    tag = secrets.token_bytes(8)
    return Commit(
        id=new_id(key), expected=None, tag=tag, options=b"options", receipt=receipt, **fields
    )


def after(commit, **fields):
    fields = {"head": b"next", "log": [b"2"], "expires_at": commit.expires_at, **fields}
    return Commit(id=commit.id, expected=commit.tag, tag=secrets.token_bytes(8), **fields)


async def test_a_load_returns_what_was_asked_for_and_no_more(store):
    made = first()
    assert await store.load(made.id) is None
    assert await store.commit(made)
    moved = after(made, log=[b"2", b"\x00\xff"], receipt=(b"key", b"receipt"))
    assert await store.commit(moved)

    bare = await store.load(made.id)
    assert (bare.tag, bare.head, bare.options, bare.receipt) == (moved.tag, b"next", None, None)
    assert not bare.log
    whole = await store.load(made.id, after=0, key=b"key", options=True)
    assert (whole.log, whole.receipt, whole.options) == ([b"1", *moved.log], b"receipt", b"options")
    assert (await store.load(made.id, after=2)).log == [b"\x00\xff"]
    assert not (await store.load(made.id, after=9)).log


async def test_one_of_many_racing_commits_wins_and_the_rest_write_nothing(store):
    await store.commit(made := first())
    racers = [after(made, log=[b"%d" % i], receipt=(b"%d" % i, b"r")) for i in range(10)]
    won = await asyncio.gather(*map(store.commit, racers))
    assert won.count(True) == 1
    assert (await store.load(made.id, after=1)).log == racers[won.index(True)].log
    assert (await store.load(made.id, key=b"%d" % won.index(False))).receipt is None


async def test_the_longest_game_fits_one_commit(store):
    await store.commit(made := first(log=[b"%d" % i for i in range(2401)]))
    assert (await store.load(made.id, after=0)).log == made.log


async def test_a_create_key_makes_one_session_and_outlives_it(store):
    made, again = first(b"create key"), first(b"create key")
    assert await store.commit(made)
    await store.delete(made.id)
    assert not await store.commit(again)
    assert await store.load(again.id) is None
    assert await store.create_receipt(b"create key") == b"made"


async def test_a_deleted_session_stays_deleted_with_its_deadline(store):
    await store.commit(made := first(deadline=1))
    await store.delete(made.id)
    assert not await store.commit(after(made))
    assert await store.load(made.id) is None
    assert await store.claim_due(now_ms()) == []


async def test_each_commit_sets_the_expiry(store):
    await store.commit(made := first())
    await store.commit(after(made, expires_at=now_ms() - 1))
    assert await store.load(made.id) is None


async def test_a_deadline_is_claimed_when_due_and_offered_again_until_a_commit_moves_it(store):
    await store.commit(made := first(deadline=1000))
    assert await store.claim_due(999) == []
    assert await store.claim_due(1000) == [made.id]
    assert await store.claim_due(1000) == []
    assert await store.claim_due(1000 + CLAIM_MS) == [made.id]
    await store.commit(after(made, deadline=None))
    assert await store.claim_due(now_ms()) == []


async def test_a_backlog_of_deadlines_is_claimed_in_full_batches(store):
    made = [first(deadline=1) for _ in range(400)]
    await asyncio.gather(*map(store.commit, made))
    claimed = []
    while len(batch := await store.claim_due(2)) >= CLAIM_BATCH:
        claimed += batch
    assert sorted(claimed + batch) == sorted(commit.id for commit in made)


async def test_hits_are_counted_in_a_window(store):
    assert [(await store.count(b"a", 60_000))[0] for _ in range(3)] == [1, 2, 3]
    assert (await store.count(b"b", 20))[0] == 1
    await asyncio.sleep(0.05)
    hits, left = await store.count(b"b", 60_000)
    assert hits == 1
    assert 0 < left <= 60_000


async def test_a_watcher_is_woken_at_once_then_by_each_commit_and_the_delete(store):
    woken = asyncio.Queue()
    await store.commit(made := first())
    listener = asyncio.create_task(store.listen(lambda id: id == made.id and woken.put_nowait(id)))
    await asyncio.sleep(0)
    store.watch(made.id)
    async with asyncio.timeout(10):
        assert await woken.get() == made.id
        await store.commit(after(made))
        assert await woken.get() == made.id
        await store.delete(made.id)
        assert await woken.get() == made.id
    listener.cancel()


async def test_an_abandoned_request_never_hands_its_reply_to_another(store):
    made = [first(head=b"%d" % i) for i in range(60)]
    await asyncio.gather(*map(store.commit, made))
    for ticks in range(12):
        loads = [asyncio.create_task(store.load(commit.id)) for commit in made]
        for _ in range(ticks):
            await asyncio.sleep(0)
        for abandoned in loads[::2]:
            abandoned.cancel()
        kept = await asyncio.gather(*loads[1::2])
        assert [stored.head for stored in kept] == [commit.head for commit in made[1::2]]


async def test_a_commit_sent_again_to_redis_knows_itself_even_under_later_ones(own_redis, tmp_path):
    store = open_store(own_redis.url, tmp_path)
    await store.commit(made := first())
    await store.commit(latest := (lost := after(made)))
    await store.commit(latest := after(latest))
    assert await store.commit(lost)
    assert len((await store.load(made.id, after=0)).log) == 3

    for _ in range(30):
        await store.commit(latest := after(latest))
    with pytest.raises(StoreUnavailable):  # too old to tell, which must not read as "not made"
        await store.commit(lost)
    await store.close()


def test_an_embedded_file_from_a_newer_release_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "startable.sqlite").execute(
        "PRAGMA user_version = 2"
    ).connection.close()
    with pytest.raises(StoreUnavailable, match="newer release"):
        open_store(None, tmp_path)
