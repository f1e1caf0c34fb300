"""Group commit: the writes that arrive during one sync share the next transaction and its sync.

Statements run on the event loop, which is quicker than handing them to a thread. Only `COMMIT`,
which waits for the disk, runs in a thread.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from startable_service import metrics

T = TypeVar("T")
Statements = Callable[[sqlite3.Connection], T]

# An operator's command and the server take turns to write, and wait this long for each other.
_LOCK_WAIT_SECONDS = 5
_LOCK_RETRY_SECONDS = 0.002


class _Write(NamedTuple):
    statements: Statements[Any]
    then: Callable[[Any], None] | None
    done: asyncio.Future[Any]


class Writer:
    def __init__(self, db: sqlite3.Connection) -> None:
        db.execute("PRAGMA busy_timeout = 0")  # SQLite's own wait would block the event loop
        self._db = db
        self._thread = ThreadPoolExecutor(1, "sync")
        self._queued: list[_Write] = []
        self._task: asyncio.Task[None] | None = None

    def write(
        self, statements: Statements[T], then: Callable[[T], None] | None = None
    ) -> asyncio.Future[T]:
        """Resolve to the statements' result, once what they wrote and read is on the disk.

        They may be run again after a rollback. `then` is called with the result at that same
        moment, even if the caller has stopped waiting.
        """
        done = asyncio.get_running_loop().create_future()
        self._queued.append(_Write(statements, then, done))
        if self._task is None:
            self._task = asyncio.create_task(self._write_queued())
        return done

    async def close(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
        self._thread.shutdown()

    async def _write_queued(self) -> None:
        try:
            while self._queued:
                group, self._queued = self._queued, []
                await self._write_group(group)
        finally:
            self._task = None

    async def _write_group(self, group: list[_Write]) -> None:
        try:
            results = await self._transaction(group)
        except Exception as error:
            if len(group) > 1 and not _is_locked(error):
                for write in group:  # so that a damaged row fails only the request that needs it
                    await self._write_group([write])
                return
            for write in group:
                if not write.done.cancelled():
                    write.done.set_exception(error)
            return
        for write, result in zip(group, results, strict=True):
            if write.then:
                asyncio.get_running_loop().call_soon(write.then, result)
            if not write.done.cancelled():
                write.done.set_result(result)

    async def _transaction(self, group: list[_Write]) -> list[Any]:
        db, began = self._db, time.monotonic()
        await self._begin(give_up_at=began + _LOCK_WAIT_SECONDS)
        try:
            changes_before = db.total_changes
            results = [write.statements(db) for write in group]
            if db.total_changes == changes_before:
                db.rollback()
                return results
            await asyncio.get_running_loop().run_in_executor(self._thread, db.commit)
        except Exception:
            db.rollback()
            raise
        metrics.STORE_SYNCS.inc()
        metrics.STORE_SECONDS.observe(time.monotonic() - began)
        return results

    async def _begin(self, give_up_at: float) -> None:
        while True:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not _is_locked(error) or time.monotonic() > give_up_at:
                    raise
            await asyncio.sleep(_LOCK_RETRY_SECONDS)


def error_name(error: Exception) -> str:
    """SQLite's name for an error. One that Python raised has none."""
    return getattr(error, "sqlite_errorname", "")


def _is_locked(error: Exception) -> bool:
    return error_name(error).startswith("SQLITE_BUSY")
