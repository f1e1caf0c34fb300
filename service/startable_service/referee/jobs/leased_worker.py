"""The one kind of background work: claim the sessions that are due, and attend to each apart.

Every replica does this. A claim only spares the others some effort: whatever is then done is a
compare-and-set, so doing it twice is harmless, and a claim that comes to nothing soon lapses.
"""

import asyncio
from abc import ABC, abstractmethod
from functools import lru_cache

import structlog

from startable_service.logs import short_id
from startable_service.now import now_ms
from startable_service.referee.repository.repository import SessionRepository
from startable_service.sessions.model.refusal import Refusal
from startable_service.store.protocol import Claim, StoreUnavailable

_log = structlog.get_logger()


class LeasedWorker(ABC):
    capacity: int  # sessions attended to at once
    poll_seconds: float
    failure: str  # the log's name for one

    def __init__(self, repository: SessionRepository) -> None:
        self.repository = repository
        self._tasks: dict[str, asyncio.Task[bool]] = {}

    @abstractmethod
    async def claim(self, now: int, limit: int) -> Claim: ...

    @abstractmethod
    async def attend(self, id: str) -> None: ...

    def room(self) -> int:
        return self.capacity - len(self._tasks)

    def start(self, id: str) -> asyncio.Task[bool] | None:
        """The task that attends to a session, if it has one or there is room for one."""
        if id not in self._tasks and self.room() > 0:
            self._tasks[id] = asyncio.create_task(self._attend(id))
        return self._tasks.get(id)

    async def run(self) -> None:
        try:
            while True:
                if not await self._round():
                    await asyncio.sleep(self.poll_seconds)
        finally:
            await self._finish()

    async def _round(self) -> bool:
        """Start on what is due. Return whether to look for more at once."""
        if (room := self.room()) <= 0:
            return False
        try:
            claim = await self.claim(now_ms(), room)
        except StoreUnavailable:
            return False
        tasks = [task for id in claim.ids if (task := self.start(id))]
        if not (tasks and claim.more):
            return False
        done, _ = await asyncio.wait(tasks, timeout=self.poll_seconds)
        return all(task.result() for task in done)

    async def _attend(self, id: str) -> bool:
        """Return whether it went well. One session's failure is its own."""
        try:
            try:
                await self.attend(id)
            except Refusal as refusal:
                if refusal.code != "not_found":
                    raise
                await self.repository.store.delete(id)  # it expired, and left its entries behind
        except Exception as error:
            _report_once(self.failure, id, repr(error))
            return False
        finally:
            del self._tasks[id]
        return True

    async def _finish(self) -> None:
        """Give what has begun a moment to end, so that no other replica must repeat it."""
        self.capacity = 0
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=1)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


@lru_cache(maxsize=1024)
def _report_once(failure: str, id: str, reason: str) -> None:
    _log.error(failure, session=short_id(id), reason=reason)
