"""Keeps the gauges of an app's undelivered messages up to date."""

import asyncio
from contextlib import suppress

from startable_service import metrics
from startable_service.now import now_ms
from startable_service.store.protocol import Store

_BUSY_SECONDS = 2
_IDLE_SECONDS = 30
# Measuring reads the whole backlog, so a large one is measured less often.
_SESSIONS_PER_SECOND = 5000


class BacklogGauges:
    def __init__(self, store: Store, app: str, outbox: bytes) -> None:
        self._store, self._app, self._outbox = store, app, outbox
        self._active = asyncio.Event()

    def note_activity(self) -> None:
        self._active.set()

    async def step(self) -> None:
        self._active.clear()
        sessions = await self._measure()
        await asyncio.sleep(max(_BUSY_SECONDS, sessions / _SESSIONS_PER_SECOND))
        if not sessions:
            with suppress(TimeoutError):
                async with asyncio.timeout(_IDLE_SECONDS):
                    await self._active.wait()

    async def _measure(self) -> int:
        backlog = await self._store.backlog(self._outbox)
        age_ms = max(0, now_ms() - backlog.oldest) if backlog.oldest else 0
        metrics.WEBHOOK_BACKLOG.labels(self._app).set(backlog.sessions)
        metrics.WEBHOOK_OLDEST.labels(self._app).set(age_ms / 1000)
        return backlog.sessions
