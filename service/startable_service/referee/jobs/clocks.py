"""Fires deadlines."""

import structlog

from startable_service import metrics
from startable_service.now import now_ms
from startable_service.referee.jobs.leased_worker import LeasedWorker
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.play import time_out
from startable_service.store.protocol import Claim, StoreUnavailable

_log = structlog.get_logger()


class Clocks(LeasedWorker):
    capacity = 256
    poll_seconds = 0.2
    failure = "clock_failed"
    _reachable = True

    async def claim(self, now: int, limit: int) -> Claim:
        # Every process asks this all the time, so it is where an outage is noticed.
        try:
            claim = await self.repository.store.claim(now, limit)
        except StoreUnavailable as error:
            if self._reachable:
                _log.warning("store_lost", reason=str(error))
            self._reachable = False
            raise
        if not self._reachable:
            _log.warning("store_recovered")
        self._reachable = True
        return claim

    async def attend(self, id: str) -> None:
        before = await self.repository.load(id)
        deadline, draft = before.session.deadline, Draft(before.session, now_ms())
        time_out(draft)
        # A lost race needs no second try: the winner has stored the next deadline, due or not.
        if draft.entries and deadline and await self.repository.commit(draft, before):
            metrics.CLOCK_LAG.observe((now_ms() - deadline) / 1000)
