"""Keeps this process's time in step with Redis's.

Going by its own clock, a server that is fast would time players out at once, and one that is slow
would write sessions that have already expired.
"""

import asyncio
import math
import time

import structlog

from startable_service import now
from startable_service.store.protocol import StoreRefused, StoreUnavailable
from startable_service.store.redis import keys, scripts
from startable_service.store.redis.gateway import RedisGateway

_READING_LIFETIME_SECONDS = 15
_HARMLESS_MS = 1000
# After a larger correction, changes that were decided by the wrong time may still be on their way.
_SETTLING_SECONDS = 2

_log = structlog.get_logger()


class RedisClock:
    def __init__(self, gateway: RedisGateway) -> None:
        self._gateway = gateway
        self._boot_time_ms = math.inf  # as it was at the last reading
        self._reading: asyncio.Task[StoreUnavailable | None] | None = None
        self._next_reading_at = 0.0
        self.settled_at = 0.0  # by `time.monotonic()`: when the last large correction was over

    async def require_right(self) -> None:
        """Raise unless the times that the caller has taken from `now_ms` are fit to be stored.

        It waits for Redis only at first, and after this machine's clock has jumped.
        """
        if abs(_boot_time_ms() - self._boot_time_ms) > _HARMLESS_MS:
            if failure := await asyncio.shield(self._start_reading()):
                raise failure
        elif time.monotonic() > self._next_reading_at:
            self._start_reading()
        if time.monotonic() < self.settled_at:
            raise StoreRefused("this server's clock was wrong, and has only just been corrected")

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()

    def _start_reading(self) -> asyncio.Task[StoreUnavailable | None]:
        if self._reading is None or self._reading.done():
            self._next_reading_at = time.monotonic() + _READING_LIFETIME_SECONDS
            self._reading = asyncio.create_task(self._read())
        return self._reading

    async def _read(self) -> StoreUnavailable | None:
        boot_time_ms = _boot_time_ms()
        try:
            correction_ms = now.correct(*await self._lead_of_most_masters())
        except StoreUnavailable as error:
            return error
        self._boot_time_ms = boot_time_ms
        if abs(correction_ms) > _HARMLESS_MS:
            _log.warning("clock_corrected", seconds=correction_ms / 1000)
            self.settled_at = time.monotonic() + _SETTLING_SECONDS
        return None

    async def _lead_of_most_masters(self) -> tuple[int, int]:
        """In a Cluster, one master may be down, or have a wrong clock itself."""
        readings = map(self._lead_of, await self._gateway.key_on_each_master())
        replies = await asyncio.gather(*readings, return_exceptions=True)
        if leads := [reply for reply in replies if isinstance(reply, tuple)]:
            return sorted(leads)[len(leads) // 2]
        raise next(reply for reply in replies if isinstance(reply, BaseException))

    async def _lead_of(self, key: str) -> tuple[int, int]:
        """The least and the most by which a master's clock can be ahead of this machine's."""
        asked_at = now.machine_ms()
        redis_ms = await self._gateway.run(scripts.READ_CLOCK, [keys.spare(key)], ())
        return redis_ms - now.machine_ms(), redis_ms - asked_at


def _boot_time_ms() -> float:
    """When this machine started, going by its clock. It moves if that is set, or after a sleep."""
    return now.machine_ms() - time.monotonic() * 1000
