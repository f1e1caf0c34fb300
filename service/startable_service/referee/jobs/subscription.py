"""Keeps the process subscribed to the store's changes. Otherwise streams would get them late."""

import asyncio

from startable_service.store.protocol import ChangeListener, Store

_CHECK_SECONDS = 5


class Subscription:
    def __init__(self, store: Store, on_change: ChangeListener) -> None:
        self._store, self._on_change = store, on_change
        self._task: asyncio.Task[None] | None = None

    async def step(self) -> None:
        """Start listening if need be, and watch for a while. Raises if the listening ends."""
        task = self._task = self._task or asyncio.create_task(self._store.listen(self._on_change))
        await asyncio.wait([task], timeout=_CHECK_SECONDS)
        if task.done():
            self._task = None
            raise RuntimeError("the store stopped listening") from task.exception()

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
