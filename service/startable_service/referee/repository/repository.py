"""Every read of a session, and every change to one, goes through here."""

import os
from collections.abc import Callable, Collection, Sequence
from functools import cache

from startable_engine.hosting import bot_cost
from startable_service import metrics
from startable_service.referee.heavy_work import HeavyWorkQueue, in_slices
from startable_service.referee.repository.cache import SessionCache
from startable_service.referee.repository.snapshot import (
    LONG_LOG,
    Snapshot,
    needs_bot_finished_seats,
)
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.model import codec, played_by
from startable_service.sessions.model.idempotency import KeyedRequest, Receipt
from startable_service.sessions.model.indexes import index, indexes
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.refusal import Overloaded, Refusal
from startable_service.sessions.model.session import Session
from startable_service.store.ids import is_id
from startable_service.store.protocol import (
    TAG_BYTES,
    Commit,
    IndexEntries,
    Store,
    Stored,
    StoreRefused,
)

# There are no locks: a change that loses a race loads and decides again, this many times at most.
ATTEMPTS = 100
_BEYOND_ANY_VERSION = 2**31


class SessionRepository:
    def __init__(
        self, store: Store, ttl_seconds: int, apps_without_webhook: Collection[str] = ()
    ) -> None:
        self.store = store
        self.heavy_work = HeavyWorkQueue()
        self.cache = SessionCache()
        # Called after each commit that this process makes, with the version before it.
        self.on_commit: Callable[[Snapshot, int], None] = lambda after, version: None
        self._ttl_ms = ttl_seconds * 1000
        self._apps_without_webhook = apps_without_webhook

    async def load(
        self,
        id: str,
        after: int | None = None,
        keyed: KeyedRequest | None = None,
        options: bool = False,
    ) -> Snapshot:
        """Read a session. Raises `Refusal` if there is none.

        With `after`, also read the log entries that follow that version. With `keyed`, read that
        request's receipt, and with `options`, the game's options.
        """
        stored = await self._read(id, after, keyed.key if keyed else None, options)
        session = codec.unpack_session(stored.head)
        entries = await self._decode_log(session, stored.log) if stored.log else ()
        return Snapshot(
            session,
            stored.tag,
            stored.tags,
            entries,
            await self._bot_finished_seats(session, entries)
            if needs_bot_finished_seats(session, entries)
            else (),
            codec.unpack_options(session.game_id, stored.options or b"") if options else None,
            codec.unpack_receipt(stored.receipt) if stored.receipt else None,
        )

    async def commit(
        self, draft: Draft, before: Snapshot | None, keyed: KeyedRequest | None = None
    ) -> Snapshot | None:
        """Let the bots reply, and save the draft. `before` is `None` for a new session.

        Returns `None`, and saves nothing, if another commit has followed `before`.
        """
        if before and not draft.entries:
            # The request may repeat one whose change has not reached Redis's replicas yet.
            await self.store.confirm(draft.session.id, before.tag)
            return before
        if draft.bot_to_move():
            await self._let_bots_move(draft, creating=before is None)
        draft.renew(self._ttl_ms)
        session = draft.session
        entries = [*before.entries, *draft.entries] if before else draft.entries
        bot_finished_seats = (
            await self._bot_finished_seats(session, entries)
            if needs_bot_finished_seats(session, entries)
            else ()
        )
        commit = self._as_commit(draft, before, keyed)
        if before is None and not await self.store.has_room(session.id):
            raise StoreRefused("it is nearly full, and keeps its room for the games in progress")
        tags = before.tags_after(commit.tag) if before else commit.tag
        after = Snapshot(session, commit.tag, tags, entries, bot_finished_seats)
        if commit.small:  # before the commit, whose notification can arrive ahead of its reply
            self.cache.keep(after)
        if not await self.store.commit(commit):
            metrics.CONFLICTS.inc()
            return None
        _count_in_metrics(draft, before)
        self.on_commit(after, session.version - len(draft.entries))
        return after

    async def _let_bots_move(self, draft: Draft, creating: bool) -> None:
        session = draft.session
        costs = [bot_cost(session.game, seat.bot) for seat in session.seats if seat.bot]
        if len(costs) == len(session.seats):  # they will play to the end
            await self.heavy_work.do(draft.bots_moves(), creating=creating, weight=max(costs))
        else:
            await in_slices(draft.bots_moves())

    def _as_commit(
        self, draft: Draft, before: Snapshot | None, keyed: KeyedRequest | None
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
            head=codec.pack_session(session),
            log=[codec.pack(entry) for entry in draft.entries],
            expires_at=session.expires_at,
            deadline=session.deadline,
            options=None if before or draft.options is None else codec.pack(draft.options),
            receipt=receipt,
            index_entries=self._index_entries(session, draft.now),
        )

    def _index_entries(self, session: Session, now: int) -> IndexEntries | None:
        if session.app is None:
            return None if session.format == 1 else IndexEntries()
        # An app that this replica does not know may have a webhook on the other replicas.
        owed_since = None if session.app.name in self._apps_without_webhook else now
        return IndexEntries(
            session.created_at, indexes(session), index(session.app.name), owed_since
        )

    async def _read(
        self, id: str, after: int | None, key: bytes | None = None, options: bool = False
    ) -> Stored:
        after = after and min(after, _BEYOND_ANY_VERSION)
        if is_id(id) and (
            stored := await self.store.load(id, after=after, key=key, options=options)
        ):
            return stored
        raise Refusal("not_found", "No session has this id. It may have expired or been deleted.")

    async def _decode_log(self, session: Session, log: Sequence[bytes]) -> list[Entry]:
        entries = (codec.unpack_entry(session.game_id, entry) for entry in log)
        return await self.heavy_work.do(entries) if len(log) > LONG_LOG else list(entries)

    async def _bot_finished_seats(self, session: Session, latest: Sequence[Entry]) -> Sequence[int]:
        earlier: list[Entry] = []
        if missing := session.version - len(latest):
            log = (await self._read(session.id, after=0)).log
            earlier = await self._decode_log(session, log[:missing])
        return played_by.bot_finished_seats([*earlier, *latest])


def too_contended() -> Refusal:
    return Overloaded("Too many requests are changing this session at once.")


_moves_in = cache(metrics.MOVES.labels)


def _count_in_metrics(draft: Draft, before: Snapshot | None) -> None:
    game = draft.session.game_id
    if before is None:
        metrics.CREATED.labels(game).inc()
    if moves := draft.session.moves - (before.session.moves if before else 0):
        _moves_in(game).inc(moves)
    if draft.entries[-1].final:
        metrics.FINISHED.labels(game).inc()
