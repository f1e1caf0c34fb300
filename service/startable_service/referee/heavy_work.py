"""Long computations, run in short slices so that other requests never wait long for the loop."""

import asyncio
from collections.abc import Iterable
from time import perf_counter
from typing import TypeVar

from startable_service.sessions.model.refusal import Overloaded

T = TypeVar("T")

_SLICE_SECONDS = 0.002
_MAX_JOBS = 64
# Lower, so that a burst of creates leaves most of the queue to the games in progress.
_MAX_JOBS_FOR_CREATES = 16


async def in_slices(steps: Iterable[T]) -> list[T]:
    """Like `list(steps)`, but other tasks get to run between slices."""
    done, pause_at = [], perf_counter() + _SLICE_SECONDS
    for step in steps:
        done.append(step)
        if perf_counter() > pause_at:
            await asyncio.sleep(0)
            pause_at = perf_counter() + _SLICE_SECONDS
    return done


class HeavyWorkQueue:
    """Runs one job at a time, so a turn of the event loop has one slice at most."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._jobs = 0

    async def do(self, steps: Iterable[T], *, creating: bool = False, weight: int = 1) -> list[T]:
        """A job takes `weight` places in the queue. Raises `Overloaded` if the queue is full."""
        if self._jobs >= (_MAX_JOBS_FOR_CREATES if creating else _MAX_JOBS):
            raise Overloaded("This server has as much heavy work waiting as it allows.")
        self._jobs += weight
        try:
            async with self._lock:
                await asyncio.sleep(0)  # or short jobs would never queue, and escape the limit
                return await in_slices(steps)
        finally:
            self._jobs -= weight
