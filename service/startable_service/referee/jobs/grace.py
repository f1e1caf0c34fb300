"""The grace period after an outage, in which no clock fires, since nobody could move during it."""

import math

from startable_service.store.protocol import Uptime

LONGEST_GRACE_SECONDS = 30
# A store that fails again and again must not stop the clocks for good.
_SECONDS_BETWEEN_GRANTS = 60


class GracePeriods:
    def __init__(self) -> None:
        self._granted_at: dict[int, float] = {}  # for each part of the store

    def seconds_left(self, uptime: Uptime, move_seconds: int, now: float) -> float:
        """How much longer an overdue clock must wait. `now` is from `time.monotonic()`.

        A period counts as granted only once it holds a clock back. So a process's start, or a blip
        that nobody noticed, does not use up the period that a real outage will need.
        """
        start = self._granted_at.get(uptime.part, -math.inf)
        if uptime.since >= start + _SECONDS_BETWEEN_GRANTS:
            start = uptime.since
        left = max(0, start + min(move_seconds, LONGEST_GRACE_SECONDS) - now)
        if left:
            self._granted_at[uptime.part] = start
        return left
