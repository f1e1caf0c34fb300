"""Prometheus metrics. Every label has a small, fixed set of values."""

import asyncio
import os
import re
import time
from pathlib import Path

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
    multiprocess,
)

# When there are several workers, this variable names the folder in which they share their figures.
SHARED_DIR = "PROMETHEUS_MULTIPROC_DIR"

disable_created_metrics()  # type: ignore[no-untyped-call]

REQUESTS = Counter("startable_requests", "Requests answered.", ["method", "route", "status"])
LATENCY = Histogram(
    "startable_request_seconds",
    "Time until an answer began. Long polls are left out.",
    ["method", "route"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5),
)
MOVES = Counter("startable_moves", "Moves committed, by people, bots and clocks.", ["game"])
TIMEOUTS = Counter("startable_timeouts", "Moves made by the clock when time ran out.", ["game"])
CREATED = Counter("startable_sessions_created", "Sessions created.", ["game"])
FINISHED = Counter("startable_sessions_finished", "Games played to their end.", ["game"])
CONFLICTS = Counter("startable_commit_conflicts", "Commits that lost a race, and started over.")
STREAMS = Gauge("startable_open_streams", "Streams and long polls.", multiprocess_mode="livesum")
TASKS = Gauge(
    "startable_tasks",
    "Asyncio tasks in the worker that was scraped.",
    multiprocess_mode="livemostrecent",
)
STORE_SECONDS = Histogram(
    "startable_store_seconds",
    "Time for one round trip to Redis, or for one transaction of the embedded store.",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5),
)
STORE_SYNCS = Counter(
    "startable_store_syncs", "Syncs to disk by the embedded store. Concurrent writes share one."
)
AWAITED_REPLICAS = Gauge(
    "startable_redis_awaited_replicas",
    "Replicas of a Redis master that must have each change before it is acknowledged.",
    ["shard"],  # the first that the master holds, which a failover does not change
    multiprocess_mode="livemin",
)
EVENT_LOOP_LAG = Histogram(
    "startable_event_loop_lag_seconds",
    "How late a worker's event loop ran a timer. Each worker samples it ten times a second.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
JOB_LAST_RUN = Gauge(
    "startable_job_last_run_timestamp_seconds",
    "When a background job last finished a round, in the worker where that is longest ago.",
    ["name"],  # Prometheus keeps `job` for itself
    multiprocess_mode="livemin",
)
CLOCK_LAG = Histogram(
    "startable_clock_lag_seconds",
    "Time from a deadline to the move made for it.",
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 10, 60),
)
WEBHOOK_ATTEMPTS = Counter(
    "startable_webhook_attempts", "Attempts to deliver a message.", ["app", "result"]
)
WEBHOOK_DELAY = Histogram(
    "startable_webhook_delay_seconds",
    "Time from a change, or from a reminder's first attempt, until the receiver took it.",
    ["app"],
    buckets=(0.025, 0.1, 0.25, 1, 5, 30, 300, 3600),
)
WEBHOOK_BACKLOG = Gauge(
    "startable_webhook_backlog",
    "Sessions that have an undelivered message, on all replicas together.",
    ["app"],
    multiprocess_mode="livemostrecent",
)
WEBHOOK_OLDEST = Gauge(
    "startable_webhook_oldest_undelivered_seconds",
    "Age of the oldest undelivered message, on all replicas together, or 0 if there is none.",
    ["app"],
    multiprocess_mode="livemostrecent",
)
WEBHOOK_DROPPED = Counter(
    "startable_webhook_dropped", "Sessions that expired with messages undelivered.", ["app"]
)

_LAG_SAMPLE_SECONDS = 0.1


async def sample_event_loop_lag() -> None:
    expected = time.perf_counter() + _LAG_SAMPLE_SECONDS
    await asyncio.sleep(_LAG_SAMPLE_SECONDS)
    EVENT_LOOP_LAG.observe(max(0, time.perf_counter() - expected))


def exposition() -> bytes:
    TASKS.set(len(asyncio.all_tasks()))
    if SHARED_DIR not in os.environ:
        return generate_latest(REGISTRY)
    _forget_dead_workers(Path(os.environ[SHARED_DIR]))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers(shared: Path) -> None:
    """Delete the gauges of workers that were killed, or their streams would count for ever."""
    if os.name != "posix":  # elsewhere, signal 0 is not a harmless probe
        return
    for file in shared.glob("gauge_live*.db"):
        pid = int(re.findall(r"\d+", file.name)[-1])
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            file.unlink(missing_ok=True)
