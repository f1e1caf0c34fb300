"""Starts the processes for a soak test, runs it, and prints its report."""

import json
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from platform import python_version
from tempfile import mkdtemp
from time import monotonic

import uvloop

from bench.soak.faults import FAILOVERS
from bench.soak.plan import Plan, read_plan
from bench.soak.run import Soak
from bench.soak.table import API_KEY, APP_KEY
from harness.cluster import cluster_redis
from harness.processes import Redis, Server, free_port
from harness.receiver import new_secret
from harness.replication import ReplicatedRedis
from harness.sentinel import sentinel_redis

# A small file, often rewritten, keeps each reload short.
_SMALL_FILE = ("--auto-aof-rewrite-min-size", "16mb")
_DOWN_AFTER_MS = 3000


def _start_redis(plan: Plan, folder: Path) -> AbstractContextManager[Redis | ReplicatedRedis]:
    """The least that `serve` accepts: only a lone Redis syncs every write."""
    if plan.redis == "one":
        return Redis(folder, *_SMALL_FILE)
    start = sentinel_redis if plan.redis == "sentinel" else cluster_redis
    return start(folder, *_SMALL_FILE, "--appendfsync", "everysec", down_after_ms=_DOWN_AFTER_MS)


def _report(plan: Plan, n: Counter[str], seconds: float) -> str:
    return f"""\
{n["moves"]:,} moves in {seconds:,.0f} s, with seed {plan.seed}, on Python {python_version()}
Kills: {n["server kills"]} of a server, {n["Redis kills"]} of a lone Redis, \
and {n["replica kills"]} of a Redis replica
Failovers: {", ".join(f"{n[kind]} {kind}" for kind in FAILOVERS)}
Requests sent again: {n["repeated"]:,}, of which {n["replayed"]:,} had already been applied
Records checked: {n["records"]:,}
Streams checked: {n["streams"]:,}, with {n["reconnected"]:,} attempts to reconnect \
and {n["rewound"]:,} rewinds
Webhooks checked: {n["webhooks"]:,} in {n["app tables"]:,} games, and {n["redelivered"]} repeats"""


def main(arguments: Sequence[str] | None = None) -> int:
    plan, port = read_plan(arguments), free_port()
    folder = Path(mkdtemp(prefix="startable-soak-"))
    webhook = {"url": f"http://127.0.0.1:{port}", "secrets": [new_secret()]}
    apps = json.dumps({"soak": {"keys": [APP_KEY], "webhook": webhook}})
    settings = {"api_keys": API_KEY, "apps": apps, "log_level": "warning"}
    if plan.wait_replicas is not None:
        settings["redis_wait_replicas"] = str(plan.wait_replicas)
    print(f"The logs and Redis's files are in {folder}, and stay there if the run fails.")
    with (
        _start_redis(plan, folder) as redis,
        Server(folder, None, redis_url=redis.url, **settings) as first,
        Server(folder, None, redis_url=redis.url, **settings) as second,
    ):
        soak, began = Soak(plan, redis, [first, second]), monotonic()
        uvloop.run(soak.run(port))
    print(_report(plan, soak.counts, monotonic() - began))
    if soak.findings:
        lost = soak.counts["lost"]
        print(f"FAILED, with {len(soak.findings)} findings. Acknowledged moves lost: {lost:,}")
        return 1
    print("Nothing was lost, and nothing was doubled.")
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers go too
    sys.exit(main())
