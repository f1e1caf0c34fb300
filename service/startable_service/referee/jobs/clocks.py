"""Moves for the players whose time has run out."""

import random
import time
from functools import partial

import structlog

from startable_service import metrics
from startable_service.now import now_ms
from startable_service.referee.jobs.expiry import ExpiredSessions
from startable_service.referee.jobs.grace import GracePeriods
from startable_service.referee.jobs.leased_worker import LeasedWorker
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.play import time_out
from startable_service.sessions.model.log import RanOut
from startable_service.store.protocol import CLAIM_MS, Claim, StoreUnavailable

_log = structlog.get_logger()


class Clocks(LeasedWorker):
    capacity = 256
    poll_seconds = 0.2
    failure_event = "clock_failed"

    def __init__(
        self, repository: SessionRepository, expired: ExpiredSessions, grace: GracePeriods
    ) -> None:
        super().__init__(expired)
        self._repository, self._store = repository, repository.store
        self._grace = grace
        self._in_grace_until = 0.0
        self._store_is_reachable = True

    def pause_seconds(self) -> float:
        """Vary the pause, or a replica that cannot read a session might always claim it first."""
        return self.poll_seconds * random.uniform(0.6, 1)

    async def claim(self, now: int, limit: int) -> Claim:
        # In a grace period this process fires no clock, but a replica that had no outage should.
        # A lease would hide the clock from that replica, so none is taken.
        lease_ms = 0 if time.monotonic() < self._in_grace_until else CLAIM_MS
        # Every process makes this call all the time, so this is where an outage is logged.
        try:
            claim = await self._store.claim(now, limit, lease_ms=lease_ms)
        except StoreUnavailable as error:
            if self._store_is_reachable:
                _log.warning("store_lost", reason=str(error))
            self._store_is_reachable = False
            raise
        if not self._store_is_reachable:
            _log.warning("store_recovered")
        self._store_is_reachable = True
        return claim

    async def process(self, id: str) -> bool:
        before = await self._repository.load(id)
        session, deadline = before.session, before.session.deadline
        if not (deadline and session.move_seconds and deadline <= now_ms()):
            return True
        now = time.monotonic()
        if left := self._grace.seconds_left(self._store.uptime(id), session.move_seconds, now):
            self._in_grace_until = max(self._in_grace_until, now + left)
            return False

        load = partial(self._repository.load, id)
        after = await self._repository.transact(load, _time_out, guess=before)
        if timeouts := sum(isinstance(n, RanOut) for entry in after.entries for n in entry.notes):
            metrics.CLOCK_LAG.observe((now_ms() - deadline) / 1000)
            metrics.TIMEOUTS.labels(session.game_id).inc(timeouts)
        return True


async def _time_out(before: Snapshot) -> Draft:
    draft = Draft(before.session, now_ms())
    time_out(draft)
    return draft
