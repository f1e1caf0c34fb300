"""Chooses which of an app's sessions to send to next, so that retries cannot starve new messages.

There are two lanes. The backlog lane takes whatever is due in the outbox, oldest first. The fast
lane makes only first attempts: at once after a commit, or else newest first.

Each lane has its own circuit breaker, which limits it to one session for each poll. So a receiver
that is down gets four attempts a second, while sessions that always fail slow only the backlog.
"""

from collections import OrderedDict
from contextlib import suppress

from msgspec import DecodeError

from startable_service.referee.webhooks.progress import unpack
from startable_service.store.protocol import Claim, Store, StoreUnavailable

_FAILURES_TO_TRIP = 8
# Of a sender's connections, these are kept for messages that have only just fallen due. The rest
# may all be taken by attempts that hang.
_RESERVED_SLOTS = 16
_JUST_DUE_MS = 3000
# The fast lane forgets its oldest sessions beyond this many. The backlog lane still has them.
_MAX_QUEUED = 1024


class _CircuitBreaker:
    """Trips when several different sessions have failed with no success in between."""

    def __init__(self) -> None:
        self._failing: set[str] = set()

    @property
    def tripped(self) -> bool:
        return len(self._failing) >= _FAILURES_TO_TRIP

    def allowance(self, wanted: int) -> int:
        return min(wanted, 1) if self.tripped else wanted

    def note_failure(self, id: str) -> None:
        if not self.tripped:
            self._failing.add(id)

    def reset(self) -> None:
        self._failing.clear()


class Lanes:
    def __init__(self, store: Store, outbox: bytes) -> None:
        self._store, self._outbox = store, outbox
        self._fast, self._backlog = _CircuitBreaker(), _CircuitBreaker()
        # The sessions that wait for the fast lane, newest last, with when each was queued.
        self._queued: OrderedDict[str, int] = OrderedDict()
        self._polled_at = 0
        self._backlog_is_behind = False

    @property
    def fast_lane_is_open(self) -> bool:
        return not self._fast.tripped

    def queue(self, id: str, now: int) -> None:
        self._queued[id] = now
        self._queued.move_to_end(id)
        if len(self._queued) > _MAX_QUEUED:
            self._queued.popitem(last=False)

    def note_success(self) -> None:
        self._fast.reset()
        self._backlog.reset()

    def note_failure(self, id: str, *, in_fast_lane: bool) -> None:
        self._backlog.note_failure(id)
        if in_fast_lane:
            self._fast.note_failure(id)

    async def choose(self, now: int, free_slots: int) -> tuple[list[str], Claim]:
        """Return the sessions to start in the fast lane, and those claimed for the backlog lane."""
        wanted = free_slots - _RESERVED_SLOTS
        polled_at, self._polled_at = self._polled_at, now
        # While the backlog lane keeps up, it finds the first attempts soon enough by itself.
        if self._backlog_is_behind or self._backlog.tripped or wanted <= 0:
            for id in await self._store.newly_due(self._outbox, polled_at, now):
                self.queue(id, now)
        fast = await self._take_queued(now, free_slots)

        claim, self._backlog_is_behind = Claim([], more=False), True
        if (limit := self._backlog.allowance(wanted - len(fast))) > 0:
            claim = await self._store.claim(now, limit, self._outbox)
            self._backlog_is_behind = claim.more
        if self._backlog.tripped:
            claim = Claim(claim.ids[:1], more=False)
        return fast, claim

    async def _take_queued(self, now: int, free_slots: int) -> list[str]:
        taken: list[str] = []
        while self._queued and len(taken) < self._fast.allowance(free_slots):
            id, queued_at = next(reversed(self._queued.items()))
            if now - queued_at > _JUST_DUE_MS and len(taken) >= free_slots - _RESERVED_SLOTS:
                break
            del self._queued[id]
            try:
                delivery = await self._store.load_delivery(id, self._outbox)
            except StoreUnavailable:
                break
            with suppress(DecodeError):  # the backlog lane reports progress that is damaged
                if not unpack(delivery.progress).pending:
                    taken.append(id)
        return taken
