"""Heavy work, done a slice at a time so that other tables never wait long for the event loop."""

import asyncio
from collections.abc import Iterable
from time import perf_counter
from typing import TypeVar

from startable_service.sessions.model.refusal import Overloaded

T = TypeVar("T")

_SLICE_SECONDS = 0.002
_PLACES = 64
# So that a burst of creates leaves most of the queue to the games in progress.
_PLACES_FOR_CREATES = 16


async def in_slices(steps: Iterable[T]) -> list[T]:
    done, pause_at = [], perf_counter() + _SLICE_SECONDS
    for step in steps:
        done.append(step)
        if perf_counter() > pause_at:
            await asyncio.sleep(0)
            pause_at = perf_counter() + _SLICE_SECONDS
    return done


class HeavyWorkQueue:
    """A bounded queue. One job runs at a time, so a turn of the loop holds one slice at most."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._jobs = 0

    async def do(self, steps: Iterable[T], *, creating: bool = False) -> list[T]:
        if self._jobs >= (_PLACES_FOR_CREATES if creating else _PLACES):
            raise Overloaded("This server has as much heavy work waiting as it allows.")
        self._jobs += 1
        try:
            async with self._turn:
                await asyncio.sleep(0)  # or short jobs would never wait, and so never be counted
                return await in_slices(steps)
        finally:
            self._jobs -= 1
