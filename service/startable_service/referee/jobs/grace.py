"""The grace period after an outage, in which no clock fires, since nobody could move during it.

A time in which the process did not run, as while a laptop sleeps, is an outage too.
"""

import asyncio
import math
import time

from startable_service.now import now_ms
from startable_service.store.protocol import Uptime

LONGEST_GRACE_SECONDS = 30
# A store that fails again and again must not stop the clocks for good.
_SECONDS_BETWEEN_GRANTS = 60
# The wall clock is read this often. A much longer gap means that the process was asleep.
_LOOK_SECONDS = 0.5
_ASLEEP_SECONDS = 3


class GracePeriods:
    """Its times are from `time.monotonic()`, which stands still while a machine sleeps."""

    def __init__(self) -> None:
        self._granted_at: dict[int, float] = {}  # for each part of the store
        self._wall_clock_ms = now_ms()
        self._woke_at = -math.inf

    def seconds_left(self, uptime: Uptime, move_seconds: int, now: float) -> float:
        """How much longer an overdue clock must wait.

        A period counts as granted only once it holds a clock back. So a process's start, or a blip
        that nobody noticed, does not use up the period that a real outage will need.
        """
        self._notice_sleep(now)  # on waking, a clock may get here before `watch_for_sleep` runs
        available_since = max(uptime.since, self._woke_at)
        start = self._granted_at.get(uptime.part, -math.inf)
        if available_since >= start + _SECONDS_BETWEEN_GRANTS:
            start = available_since
        left = max(0, start + min(move_seconds, LONGEST_GRACE_SECONDS) - now)
        if left:
            self._granted_at[uptime.part] = start
        return left

    async def watch_for_sleep(self) -> None:
        """One step of a job."""
        self._notice_sleep(time.monotonic())
        await asyncio.sleep(_LOOK_SECONDS)

    def _notice_sleep(self, now: float) -> None:
        before, self._wall_clock_ms = self._wall_clock_ms, now_ms()
        gap = (self._wall_clock_ms - before) / 1000
        if gap > _ASLEEP_SECONDS:
            self._woke_at = now
        if gap > _SECONDS_BETWEEN_GRANTS:  # the earlier grants are older than they seem
            self._granted_at.clear()
