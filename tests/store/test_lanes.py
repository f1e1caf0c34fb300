"""Which sessions a webhook sender takes from its outbox, on both stores."""

import pytest

from startable_service.referee.webhooks.lanes import Lanes
from startable_service.referee.webhooks.progress import Pending, Progress
from startable_service.store.protocol import Delivery, IndexEntries
from tests.support.commits import first

pytestmark = pytest.mark.anyio

OUTBOX = bytes(16)
RETRY = Progress(pending=Pending("id", 1, failures=1)).pack()


async def falling_due(store, due, progress=b""):
    await store.commit(made := first(index_entries=IndexEntries(1, (), OUTBOX, 1)))
    await store.save_delivery(made.id, OUTBOX, made.tag, b"", Delivery(progress, 1), due)
    return made.id


async def test_a_receiver_that_is_down_gets_the_newest_first_attempt_and_one_retry(store):
    lanes = Lanes(store, OUTBOX)
    for number in range(8):
        lanes.note_failure(str(number), in_fast_lane=True)
    old = [await falling_due(store, 100, RETRY) for _ in range(5)]
    fresh = [await falling_due(store, 1000 + number) for number in range(3)]
    others = [await falling_due(store, 1500, progress) for progress in (RETRY, b"damaged")]

    fast, backlog = await lanes.choose(2000, free_slots=64)
    assert (fast, len(backlog.ids), backlog.more) == ([fresh[2]], 1, False)
    lanes.note_success()
    fast, rest = await lanes.choose(2001, free_slots=64)
    assert fast == [fresh[1], fresh[0]]
    assert {*backlog.ids, *rest.ids} >= {*old, *others}


async def test_the_last_connections_are_kept_for_what_has_just_fallen_due(store):
    lanes = Lanes(store, OUTBOX)
    await falling_due(store, 100, RETRY)
    lanes.queue(await falling_due(store, 10**6), now=1000)
    lanes.queue(recent := await falling_due(store, 10**6), now=8000)
    fast, backlog = await lanes.choose(9000, free_slots=16)
    assert (fast, backlog.ids) == ([recent], [])
