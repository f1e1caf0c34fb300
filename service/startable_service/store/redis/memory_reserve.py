"""Keeps the last fifth of a Redis node's memory for the games in progress."""

import asyncio
import time

from startable_service.store.redis.client.batcher import Batcher
from startable_service.store.redis.client.info import read_info

_SHARE_FOR_NEW_SESSIONS = 0.8
# Until it reads the memory again, a process admits one session for each 16 MiB that were free. The
# largest session takes about 1 MiB, so many processes can do this at once.
_FREE_BYTES_PER_SESSION = 16 * 2**20
_READING_LIFETIME_SECONDS = 1
_PAUSE_WHEN_FULL_SECONDS = 60


class MemoryReserve:
    """Decides whether one node may take a new session."""

    def __init__(self) -> None:
        self._allowance: float = 0  # how many sessions the last reading still admits
        self._reading_expires_at = self._paused_until = 0.0
        self._reading: asyncio.Task[bool] | None = None

    async def admit(self, batcher: Batcher) -> bool:
        """Whether there is room for one more session. Its commit must go to `batcher` next."""
        if time.monotonic() > self._reading_expires_at:
            self._allowance = 0
        while self._allowance < 1:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._renew_allowance(batcher))
            if not await asyncio.shield(self._reading):
                return False
        self._allowance -= 1
        return True

    def note_full(self) -> None:
        """Redis has refused a write, being full. Where INFO is forbidden, that is the only sign."""
        self._allowance, self._paused_until = 0, time.monotonic() + _PAUSE_WHEN_FULL_SECONDS

    async def _renew_allowance(self, batcher: Batcher) -> bool:
        # INFO is queued behind the commits of the sessions already admitted, so it counts them.
        memory = await read_memory(batcher)
        now = time.monotonic()
        if not memory:
            self._allowance = float("inf") if now > self._paused_until else 0
        elif (free := bytes_for_new_sessions(memory)) > 0:
            self._allowance = max(1, free / _FREE_BYTES_PER_SESSION)
        self._reading_expires_at = now + _READING_LIFETIME_SECONDS
        return self._allowance >= 1


async def read_memory(batcher: Batcher) -> dict[str, str]:
    """The fields of `INFO memory`, or none where it is forbidden or does not tell the limit."""
    fields = await read_info(batcher, "memory")
    return fields if fields.keys() >= {"maxmemory", "used_memory"} else {}


def bytes_for_new_sessions(memory: dict[str, str]) -> float:
    # Redis does not count its buffers for replicas and for the append-only file against the limit.
    used = int(memory["used_memory"]) - int(memory.get("mem_not_counted_for_evict", 0))
    return (int(memory["maxmemory"]) or float("inf")) * _SHARE_FOR_NEW_SESSIONS - used
