"""Both stores pass this one suite."""

import asyncio

import pytest

from startable_service.now import now_ms
from startable_service.store import open_store
from startable_service.store.protocol import CLAIM_MS, IndexEntries, Notification, StoreUnavailable
from tests.support.commits import after, due, first

pytestmark = pytest.mark.anyio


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


async def test_one_of_many_racing_creates_with_one_key_wins(store):
    won = await asyncio.gather(*(store.commit(first(b"create key")) for _ in range(10)))
    assert won.count(True) == 1


async def test_a_deleted_session_stays_deleted_with_its_deadline(store):
    await store.commit(made := first(deadline=1))
    await store.delete(made.id)
    assert not await store.commit(after(made))
    assert await store.load(made.id) is None
    assert await due(store, now_ms()) == []


async def test_each_commit_sets_the_expiry_and_none_can_follow_it(store):
    await store.commit(made := first())
    await store.commit(last := after(made, expires_at=now_ms() - 1))
    assert not await store.commit(after(last, expires_at=made.expires_at))
    assert await store.load(made.id) is None


async def test_a_key_is_used_once(store):
    await store.commit(made := first())
    await store.commit(moved := after(made, receipt=(b"key", b"first")))
    assert not await store.commit(after(moved, receipt=(b"key", b"second")))
    stored = await store.load(made.id, key=b"key")
    assert (stored.tag, stored.receipt) == (moved.tag, b"first")


@pytest.mark.parametrize("index_entries", [None, IndexEntries()])
async def test_a_deadline_is_claimed_when_due_and_offered_again_until_it_is_moved(
    store, index_entries
):
    await store.commit(made := first(deadline=1000, index_entries=index_entries))
    assert await due(store, 999) == []
    assert await due(store, 1000) == [made.id]
    assert await due(store, 1000) == []
    assert await due(store, 1000 + CLAIM_MS) == [made.id]
    await store.commit(after(made, deadline=None))
    assert await due(store, now_ms()) == []


async def test_a_claim_with_no_lease_leaves_its_sessions_due_behind_the_others(store):
    await store.commit(one := first(b"same shard", deadline=1))
    await store.commit(other := first(b"same shard too", deadline=2))
    claims = [await store.claim(now, 1, lease_ms=0) for now in (10, 11, 12)]
    assert [claim.ids for claim in claims] == [[one.id], [other.id], [one.id]]


async def test_a_backlog_of_deadlines_is_claimed_in_full_batches(store):
    made = [first(deadline=1) for _ in range(400)]
    await asyncio.gather(*map(store.commit, made))
    claimed = []
    while (claim := await store.claim(2, limit=64)).more:
        assert len(claim.ids) == 64
        claimed += claim.ids
    assert sorted(claimed + claim.ids) == sorted(commit.id for commit in made)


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
    listener = asyncio.create_task(
        store.listen(lambda id, *_: id == made.id and woken.put_nowait(id))
    )
    await asyncio.sleep(0)
    store.watch(made.id)
    async with asyncio.timeout(10):
        assert await woken.get() == made.id
        await store.commit(after(made))
        assert await woken.get() == made.id
        await store.delete(made.id)
        assert await woken.get() == made.id
    listener.cancel()


async def test_a_watcher_is_passed_each_commit_even_if_its_caller_stopped_waiting(store):
    heard = asyncio.Queue()
    await store.commit(made := first())
    listener = asyncio.create_task(store.listen(lambda id, commit=None: heard.put_nowait(commit)))
    await asyncio.sleep(0)
    store.watch(made.id)
    async with asyncio.timeout(10):
        assert await heard.get() is None
        committing = asyncio.create_task(store.commit(moved := after(made)))
        while (await store.load(made.id)).tag != moved.tag:
            await asyncio.sleep(0)
        committing.cancel()
        while (notification := await heard.get()) is None:
            pass  # Redis may report the start of a watch more than once
        assert notification == Notification(made.tag, moved.tag, moved.head, moved.log)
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


async def test_a_commit_sent_again_to_redis_knows_itself_even_under_later_ones(
    empty_redis, tmp_path
):
    store = open_store(empty_redis.url, tmp_path)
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


async def test_a_sound_store_has_room_and_nothing_to_warn_of(store):
    assert await store.has_room(first().id)
    assert await store.check() == []
