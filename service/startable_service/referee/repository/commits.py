"""A draft, as the bytes and index entries that a store commits."""

import os
from collections.abc import Collection

from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.model import codec
from startable_service.sessions.model.idempotency import KeyedRequest, Receipt
from startable_service.sessions.model.indexes import index, indexes
from startable_service.store.protocol import TAG_BYTES, Commit, IndexEntries


def as_commit(
    draft: Draft,
    before: Snapshot | None,
    keyed: KeyedRequest | None,
    apps_without_webhook: Collection[str],
) -> Commit:
    session, receipt = draft.session, None
    if keyed:
        version = session.version - len(draft.entries) + 1
        applied = Receipt(keyed.fingerprint, version, None if before else session.id)
        receipt = keyed.key, codec.pack(applied)
    return Commit(
        id=session.id,
        expected=before.tag if before else None,
        tag=os.urandom(TAG_BYTES),
        head=codec.pack(session),
        log=[codec.pack(entry) for entry in draft.entries],
        expires_at=session.expires_at,
        deadline=session.deadline,
        options=None if before or draft.options is None else codec.pack(draft.options),
        receipt=receipt,
        index_entries=_index_entries(draft, apps_without_webhook),
    )


def _index_entries(draft: Draft, apps_without_webhook: Collection[str]) -> IndexEntries | None:
    session = draft.session
    if (app := session.app) is None:
        return None
    # An app that this replica does not know may have a webhook on the other replicas.
    undelivered_since = None if app.name in apps_without_webhook else draft.now
    return IndexEntries(session.created_at, indexes(session), index(app.name), undelivered_since)
