"""Commits of plain bytes, for tests of the stores."""

import secrets

from startable_service.now import now_ms
from startable_service.store.ids import new_id
from startable_service.store.protocol import Commit


def first(key=None, **fields):
    fields = {"head": b"head", "log": [b"1"], "expires_at": now_ms() + 60_000, **fields}
    receipt = (key, b"made") if key else None
    tag = secrets.token_bytes(8)
    return Commit(
        id=new_id(key), expected=None, tag=tag, options=b"options", receipt=receipt, **fields
    )


def after(commit, **fields):
    fields = {"head": b"next", "log": [b"2"], "expires_at": commit.expires_at, **fields}
    fields.setdefault("index_entries", commit.index_entries)
    return Commit(id=commit.id, expected=commit.tag, tag=secrets.token_bytes(8), **fields)


async def due(store, now, outbox=None):
    return (await store.claim(now, 100, outbox)).ids
