"""The time that deadlines and expiry go by: Redis's, or with the embedded store, this machine's."""

import time

_correction_ms = 0


def now_ms() -> int:
    return machine_ms() + _correction_ms


def machine_ms() -> int:
    return time.time_ns() // 1_000_000


def correct(at_least_ms: int, at_most_ms: int) -> int:
    """Record that the store's clock is between so far ahead of this machine's, and so far.

    The time moves only as much as it must. Returns how much that was.
    """
    global _correction_ms
    before, _correction_ms = _correction_ms, min(max(_correction_ms, at_least_ms), at_most_ms)
    return _correction_ms - before
