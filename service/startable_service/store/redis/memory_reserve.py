"""Keeps the last fifth of a Redis node's memory for the games in progress."""

import asyncio
import re
import time

from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import Batcher

_SHARE_FOR_NEW = 0.8
# Until it reads the memory again, a process admits one session for each 16 MiB that were free. The
# largest takes about 1 MiB, so many processes can do so at once.
_BYTES_FOR_EACH = 16 * 2**20
_FRESH_SECONDS = 1
_SHUT_SECONDS = 60


class Room:
    def __init__(self, batcher: Batcher) -> None:
        self._batcher = batcher
        self._places: float = 0
        self._fresh_until = self._shut_until = 0.0
        self._reading: asyncio.Task[bool] | None = None

    async def admit(self) -> bool:
        """Take a place for one new session, whose commit must be sent next."""
        if time.monotonic() > self._fresh_until:
            self._places = 0
        while self._places < 1:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._read())
            if not await asyncio.shield(self._reading):
                return False
        self._places -= 1
        return True

    def overflowed(self) -> None:
        """Redis has refused a write, being full. Where INFO is forbidden, that is the only sign."""
        self._places, self._shut_until = 0, time.monotonic() + _SHUT_SECONDS

    async def _read(self) -> bool:
        # It follows the commits of those already admitted down the same pipeline, so counts them.
        memory = await read_memory(self._batcher)
        now = time.monotonic()
        if not memory:
            self._places = float("inf") if now > self._shut_until else 0
        elif (free := free_for_new(memory)) > 0:
            self._places = max(1, free / _BYTES_FOR_EACH)
        self._fresh_until = now + _FRESH_SECONDS
        return self._places >= 1


async def read_memory(batcher: Batcher) -> dict[str, str]:
    """The fields of `INFO memory`, or none where it is forbidden or does not tell the limit."""
    reply = await batcher.call(("INFO", "memory"))
    if errors.refusal(reply):
        return {}
    if isinstance(reply, Exception):
        raise errors.explained(reply)
    fields = dict(re.findall(r"(\w+):(\S+)", reply.decode()))
    return fields if fields.keys() >= {"maxmemory", "used_memory"} else {}


def free_for_new(memory: dict[str, str]) -> float:
    """The bytes that new sessions may still take."""
    # Redis does not hold its buffers for replicas and for the append-only file against the limit.
    used = int(memory["used_memory"]) - int(memory.get("mem_not_counted_for_evict", 0))
    return (int(memory["maxmemory"]) or float("inf")) * _SHARE_FOR_NEW - used
