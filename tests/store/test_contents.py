"""Reading and writing whole sessions, on both stores."""

import asyncio

import pytest
from msgspec.structs import replace

from startable_service.now import now_ms
from startable_service.store.ids import new_id
from startable_service.store.protocol import (
    CREATE_KEY_LIFETIME_MS,
    Backlog,
    CreateReceipt,
    Delivery,
    IndexEntries,
    WholeSession,
)
from tests.support.commits import after, due, first

pytestmark = pytest.mark.anyio

APP, AYA, BEN = (bytes([n]) * 16 for n in range(3))


def whole(**fields):
    """An app's session with every part."""
    usual = {
        "id": new_id(),
        "tag": b"tag-of-8",
        "head": b"head",
        "log": [b"1", b"2"],
        "options": b"options",
        "receipts": {b"key": b"receipt"},
        "expires_at": now_ms() + 60_000,
        "deadline": 3000,
        "index_entries": IndexEntries(5, [APP, AYA], APP),
        "delivery": Delivery(b"sending", 1000),
        "due_in_outbox": 8000,
    }
    return WholeSession(**usual | fields)


def bare(**fields):
    nothing = {"deadline": None, "index_entries": None, "due_in_outbox": None}
    return whole(receipts={}, delivery=Delivery(), **nothing | fields)


async def check_holds(store, session):
    found = await store.contents.read_session(session.id)
    # Redis tells only how much time is left.
    assert found.expires_at == pytest.approx(session.expires_at, abs=1000)
    assert replace(found, expires_at=session.expires_at) == session


async def test_a_session_is_read_with_all_that_its_commits_and_deliveries_wrote(store):
    await store.commit(made := first(index_entries=IndexEntries(5, [APP, AYA], APP, 1000)))
    await store.commit(
        moved := after(made, head=b"head", deadline=3000, receipt=(b"key", b"receipt"))
    )
    await store.save_delivery(made.id, APP, moved.tag, b"", Delivery(b"sending", 1000), due=8000)
    await check_holds(store, whole(id=made.id, tag=moved.tag, expires_at=made.expires_at))
    assert await store.contents.read_session(new_id()) is None


async def test_a_written_session_is_loaded_listed_claimed_and_played_on(store):
    session = whole()
    assert not await store.contents.write_session(session, replace=False)
    stored = await store.load(session.id, after=1, key=b"key", options=True)
    assert (stored.log, stored.receipt, stored.options) == ([b"2"], b"receipt", b"options")
    assert await store.listed(AYA, None, 9) == [(5, session.id)]
    assert await due(store, 3000) == await due(store, 8000, APP) == [session.id]
    assert await store.backlog(APP) == Backlog(1, 1000)
    assert await store.commit(after(session))


@pytest.mark.parametrize(
    "other",
    [
        bare(log=[b"only"]),
        bare(index_entries=IndexEntries(5, [APP, BEN])),
        whole(
            log=[b"%d" % n for n in range(9000)], receipts={b"%d" % n: b"r" for n in range(9000)}
        ),
    ],
    ids=["bare", "no outbox", "long"],
)
async def test_a_session_is_kept_or_else_replaced_without_a_trace(store, other):
    await store.contents.write_session(session := whole(), replace=False)
    other = replace(other, id=session.id, expires_at=now_ms() + 90_000)
    assert await store.contents.write_session(other, replace=False)
    await check_holds(store, session)

    assert await store.contents.write_session(other, replace=True)
    await check_holds(store, other)
    assert (await store.backlog(APP)).sessions == (other.due_in_outbox is not None)
    indexes = other.index_entries.indexes if other.index_entries else []
    assert [index for index in (APP, AYA, BEN) if await store.listed(index, None, 9)] == indexes


async def test_the_listings_have_every_session_and_every_create(store):
    made = [
        first(bytes([n]) * 12, index_entries=IndexEntries(1, [APP], APP, 1)) for n in range(200)
    ]
    await asyncio.gather(*map(store.commit, made))
    assert {id async for ids in store.contents.session_ids() for id in ids} == {c.id for c in made}
    receipts = [each async for batch in store.contents.create_receipts() for each in batch]
    assert {(each.key, each.receipt) for each in receipts} == {commit.receipt for commit in made}
    assert all(0 < each.expires_at - now_ms() <= CREATE_KEY_LIFETIME_MS + 1 for each in receipts)


async def test_a_creates_receipt_is_added_only_where_there_is_none_and_then_expires(store):
    for receipt in (b"first", b"second"):
        await store.contents.add_create_receipt(CreateReceipt(b"key", receipt, now_ms() + 60_000))
    await store.contents.add_create_receipt(CreateReceipt(b"old", b"receipt", now_ms() - 1))
    assert [await store.create_receipt(key) for key in (b"key", b"old")] == [b"first", None]
