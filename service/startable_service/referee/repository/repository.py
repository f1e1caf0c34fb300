"""Every read of a session, and every change to one, goes through here."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import cache
from typing import TypeVar

from startable_engine.hosting import bot_cost
from startable_service import metrics
from startable_service.decoding import BadInput
from startable_service.referee.heavy_work import HeavyWorkQueue, in_slices
from startable_service.referee.repository.cache import SessionCache
from startable_service.referee.repository.commits import as_commit
from startable_service.referee.repository.snapshot import (
    LONG_LOG,
    Snapshot,
    needs_bot_finished_seats,
)
from startable_service.referee.repository.tags import Tags
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.model import codec, played_by
from startable_service.sessions.model.idempotency import KeyedRequest
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.refusal import NotFound, Overloaded, Refusal
from startable_service.sessions.model.session import Session
from startable_service.store.ids import is_id
from startable_service.store.protocol import PartMissing, Store, Stored, StoreRefused

# There are no locks: a change that loses a race loads and decides again, this many times at most.
ATTEMPTS = 100
_BEYOND_ANY_VERSION = 2**31
_PART_MISSING = "has lost a part"

Loaded = TypeVar("Loaded", Snapshot, Snapshot | None)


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
        """`find`, but it raises `NotFound` if there is no such session."""
        if found := await self.find(id, after, keyed, options):
            return found
        raise NotFound

    async def find(
        self,
        id: str,
        after: int | None = None,
        keyed: KeyedRequest | None = None,
        options: bool = False,
    ) -> Snapshot | None:
        """Read a session.

        With `after`, also read the log entries that follow that version. With `keyed`, read that
        request's receipt, and with `options`, the game's options.
        """
        if (stored := await self._read(id, after, keyed, options)) is None:
            return None
        session = codec.unpack_session(stored.head)
        if after is not None and len(stored.log) != max(0, session.version - after):
            raise codec.unreadable(_PART_MISSING)
        entries = await self._decode_log(session, stored.log) if stored.log else ()
        return Snapshot(
            session,
            Tags(stored.tags),
            entries,
            await self._bot_finished_seats(session, entries),
            codec.unpack_options(session.game_id, stored.options or b"") if options else None,
            codec.unpack_receipt(stored.receipt) if stored.receipt else None,
        )

    async def transact(
        self,
        load: Callable[[], Awaitable[Loaded]],
        decide: Callable[[Loaded], Awaitable[Draft]],
        keyed: KeyedRequest | None = None,
        guess: Loaded | None = None,
    ) -> Snapshot:
        """Load, decide and commit, and start again if another commit comes first.

        This is the only way to change a session, and what it returns is safe to acknowledge. If the
        draft changes nothing, the request may repeat one whose commit has not reached Redis's
        replicas yet, so that commit is confirmed.

        `load` gives `None` for a session that is still to be made. A `guess` takes the place of the
        first load. It may be out of date, so nothing but a commit that succeeds comes of it.
        """
        if guess:
            try:
                draft = await decide(guess)
            except (Refusal, BadInput):
                pass
            else:
                if draft.entries and (after := await self._commit(draft, guess, keyed)):
                    return after
        for _ in range(ATTEMPTS):
            before = await load()
            draft = await decide(before)
            if before and not draft.entries:
                await self.store.confirm(before.session.id, before.tag)
                return before
            if after := await self._commit(draft, before, keyed):
                return after
        raise too_contended()

    async def delete(self, id: str, check: Callable[[Session], object]) -> None:
        """Delete a session, unless `check` raises."""
        if found := await self.find(id):
            check(found.session)
            await self.store.delete(id)
            return
        if is_id(id):  # a client takes the 404 as proof that an earlier try deleted the session
            await self.store.confirm(id, None)
        raise NotFound

    async def _commit(
        self, draft: Draft, before: Snapshot | None, keyed: KeyedRequest | None
    ) -> Snapshot | None:
        """Let the bots reply, and save the draft, unless another commit has followed `before`."""
        if draft.bot_to_move():
            await self._let_bots_move(draft, creating=before is None)
        draft.renew(self._ttl_ms)
        session = draft.session
        entries = [*before.entries, *draft.entries] if before else draft.entries
        bot_finished_seats = await self._bot_finished_seats(session, entries)
        commit = as_commit(draft, before, keyed, self._apps_without_webhook)
        if before is None and not await self.store.has_room(session.id):
            raise StoreRefused("it is nearly full, and keeps its room for the games in progress")
        tags = (before.tags if before else Tags()).followed_by(commit.tag)
        after = Snapshot(session, tags, entries, bot_finished_seats)
        if commit.small:  # before the commit, whose notification can arrive ahead of its reply
            self.cache.keep(after)
        try:
            committed = await self.store.commit(commit)
        except PartMissing:
            raise codec.unreadable(_PART_MISSING) from None
        if not committed:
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

    async def _read(
        self, id: str, after: int | None, keyed: KeyedRequest | None = None, options: bool = False
    ) -> Stored | None:
        if not is_id(id):
            return None
        after, key = after and min(after, _BEYOND_ANY_VERSION), keyed.key if keyed else None
        try:
            return await self.store.load(id, after=after, key=key, options=options)
        except PartMissing:
            raise codec.unreadable(_PART_MISSING) from None

    async def _decode_log(self, session: Session, log: Sequence[bytes]) -> list[Entry]:
        entries = (codec.unpack_entry(session.game_id, entry) for entry in log)
        return await self.heavy_work.do(entries) if len(log) > LONG_LOG else list(entries)

    async def _bot_finished_seats(self, session: Session, latest: Sequence[Entry]) -> Sequence[int]:
        if not needs_bot_finished_seats(session, latest):
            return ()
        earlier: list[Entry] = []
        if missing := session.version - len(latest):
            if (stored := await self._read(session.id, after=0)) is None:
                raise NotFound
            if len(stored.log) < missing:
                raise codec.unreadable(_PART_MISSING)
            earlier = await self._decode_log(session, stored.log[:missing])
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
