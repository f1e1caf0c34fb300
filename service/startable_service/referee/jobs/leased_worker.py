"""The step behind clocks and webhooks: claim the sessions that are due, and process each in a task.

Every replica runs it. A claim is a short lease that only saves the others some effort. The work
itself ends in a compare-and-set, so doing it twice is harmless, and if a replica dies its claims
soon expire.
"""

import asyncio
from abc import ABC, abstractmethod
from functools import lru_cache

import structlog

from startable_service.logs import short_id
from startable_service.now import now_ms
from startable_service.referee.jobs.expiry import ExpiredSessions
from startable_service.sessions.model.refusal import Refusal
from startable_service.store.protocol import Claim

_log = structlog.get_logger()


class LeasedWorker(ABC):
    capacity: int  # how many sessions are processed at once
    poll_seconds: float
    failure_event: str  # what is logged when `process` raises

    def __init__(self, expired: ExpiredSessions) -> None:
        self._expired = expired
        self._tasks: dict[str, asyncio.Task[bool]] = {}

    @abstractmethod
    async def claim(self, now: int, limit: int) -> Claim: ...

    @abstractmethod
    async def process(self, id: str) -> bool:
        """Do a session's work. Return false if it is left due, so that polling slows down."""

    def pause_seconds(self) -> float:
        return self.poll_seconds

    def is_processing(self, id: str) -> bool:
        return id in self._tasks

    def start(self, id: str) -> asyncio.Task[bool] | None:
        """Return the task that is processing a session, starting one if there is room."""
        if id not in self._tasks and self._free_slots() > 0:
            self._tasks[id] = asyncio.create_task(self._process_safely(id))
        return self._tasks.get(id)

    async def step(self) -> None:
        if not await self._poll():
            await asyncio.sleep(self.pause_seconds())

    async def close(self) -> None:
        """Give the running tasks a moment to finish, so that no other replica must repeat them."""
        self.capacity = 0
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=1)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _free_slots(self) -> int:
        return self.capacity - len(self._tasks)

    async def _poll(self) -> bool:
        """Start on what is due. Return whether to poll again at once."""
        if (free := self._free_slots()) <= 0:
            return False
        claim = await self.claim(now_ms(), free)
        tasks = [task for id in claim.ids if (task := self.start(id))]
        if not (tasks and claim.more):
            return False
        done, _ = await asyncio.wait(tasks, timeout=self.poll_seconds)
        return all(task.result() for task in done)

    async def _process_safely(self, id: str) -> bool:
        """Catch every error, so that one session's failure affects no other."""
        try:
            try:
                return await self.process(id)
            except Refusal as refusal:
                if refusal.code != "not_found":
                    raise
                await self._expired.remove(id)
                return True
        except Exception as error:
            _report_once(self.failure_event, id, repr(error))
            return False
        finally:
            del self._tasks[id]


@lru_cache(maxsize=1024)
def _report_once(event: str, id: str, reason: str) -> None:
    _log.error(event, session=short_id(id), reason=reason)
