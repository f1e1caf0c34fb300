"""The one way to read a session, and the one way to change it."""

import secrets
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from startable_service import metrics
from startable_service.sessions import codec
from startable_service.sessions.draft import Draft
from startable_service.sessions.log import Entry
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.retries import Receipt, Retry
from startable_service.sessions.session import Session
from startable_service.sessions.tokens import identify
from startable_service.sessions.view import View, outline, render
from startable_service.store.ids import is_id
from startable_service.store.protocol import TAG_BYTES, Commit, Store

# There are no locks: a change that loses a race loads and decides again, this many times at most.
ATTEMPTS = 100
_BEYOND_ANY_VERSION = 2**31


class Snapshot(Struct, frozen=True, dict=True):
    """A session at one moment, with the end of its log."""

    session: Session[Any]
    tag: bytes
    entries: Sequence[Entry[Any, Any]]
    options: Any = None
    receipt: Receipt | None = None

    def view(self, token: str | None) -> View:
        """The View for a token, which is checked against this very snapshot."""
        seat = identify(self.session, token).seat
        return render(self.session, self.entries, seat, self._outline)

    @cached_property
    def _outline(self) -> View:
        """Made once for all the streams that share this snapshot."""
        return outline(self.session)


class Ledger:
    def __init__(self, store: Store, ttl_seconds: int) -> None:
        self.store = store
        self._ttl_ms = ttl_seconds * 1000

    async def load(
        self, id: str, after: int | None = None, retry: Retry | None = None, options: bool = False
    ) -> Snapshot:
        """Read a session, with the entries that follow the version `after`, if it is given."""
        stored = None
        if is_id(id):
            after = after and min(after, _BEYOND_ANY_VERSION)
            key = retry.key if retry else None
            stored = await self.store.load(id, after=after, key=key, options=options)
        if stored is None:
            raise Refusal(
                "not_found", "No session has this id. It may have expired or been deleted."
            )
        session = codec.unpack_session(stored.head)
        return Snapshot(
            session,
            stored.tag,
            [codec.unpack_entry(session.game, entry) for entry in stored.log],
            codec.unpack_options(session.game, stored.options or b"") if options else None,
            codec.unpack_receipt(stored.receipt) if stored.receipt else None,
        )

    async def commit(
        self, draft: Draft, before: Snapshot | None, retry: Retry | None = None
    ) -> Snapshot | None:
        """Save a draft of `before`, or of a new session. Return `None` if it lost a race."""
        if before and not draft.entries:
            return before
        draft.finish(self._ttl_ms)
        session = draft.session
        receipt = None
        if retry:
            version = session.version - len(draft.entries) + 1
            proof = Receipt(retry.fingerprint, version, None if before else session.id)
            receipt = retry.key, codec.pack(proof)
        commit = Commit(
            id=session.id,
            expected=before.tag if before else None,
            tag=secrets.token_bytes(TAG_BYTES),
            head=codec.pack(session),
            log=[codec.pack(entry) for entry in draft.entries],
            expires_at=session.expires_at,
            deadline=session.deadline,
            options=None if before else codec.pack(draft.options),
            receipt=receipt,
        )
        if not await self.store.commit(commit):
            metrics.CONFLICTS.inc()
            return None
        _count(draft, before)
        return Snapshot(session, commit.tag, [*(before.entries if before else ()), *draft.entries])


def too_contended() -> Refusal:
    return Refusal("overloaded", "Too many requests are changing this session at once.")


def _count(draft: Draft, before: Snapshot | None) -> None:
    game = draft.session.game
    if before is None:
        metrics.CREATED.labels(game).inc()
    if moves := draft.session.moves - (before.session.moves if before else 0):
        metrics.MOVES.labels(game).inc(moves)
    if draft.entries[-1].final:
        metrics.FINISHED.labels(game).inc()
