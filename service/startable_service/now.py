"""The wall clock, which deadlines and expiry share between replicas."""

import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000
