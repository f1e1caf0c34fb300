"""Play keyed moves on two replicas, while they and Redis are killed. Exit with 1 if a record, a
stream or a webhook has lost or doubled anything that was acknowledged."""

import json
import shutil
import signal
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from platform import python_version
from tempfile import mkdtemp
from time import monotonic

import uvloop

from bench.soak.run import Plan, Soak
from bench.soak.table import API_KEY, APP_KEY
from harness.processes import Redis, Server, free_port
from harness.receiver import new_secret

# A small file, often rewritten, keeps each reload short.
_REDIS = "--appendonly yes --appendfsync always --auto-aof-rewrite-min-size 16mb"


def _plan(arguments: Sequence[str] | None) -> Plan:
    parser = ArgumentParser(
        "python -m bench.soak", description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--moves", type=int, default=1_000_000, help="at least this many")
    parser.add_argument("--kills", type=int, default=100, help="of a replica, Redis or everything")
    parser.add_argument("--seed", type=int, default=1, help="chooses the games and the kills")
    parser.add_argument("--tables", type=int, default=64, help="in play at once")
    parser.add_argument("--streams", type=float, default=0.25, help="share of tables with a stream")
    parser.add_argument("--webhooks", type=float, default=0.25, help="share that are an app's")
    plan = Plan(**vars(parser.parse_args(arguments)))
    if min(plan.moves, plan.tables) < 1:
        parser.error("--moves and --tables must be 1 or more")
    return plan


def _report(plan: Plan, n: Counter[str], seconds: float) -> str:
    return f"""\
{n["moves"]:,} moves in {seconds:,.0f} s, with seed {plan.seed}, on Python {python_version()}
Kills: {n["replica kills"]} of a replica, and {n["Redis kills"]} of Redis
Requests sent again: {n["repeated"]:,}, of which {n["replayed"]:,} had already been applied
Records checked: {n["records"]:,}
Streams checked: {n["streams"]:,}, with {n["reconnected"]:,} attempts to reconnect
Webhooks checked: {n["webhooks"]:,} in {n["app tables"]:,} games, and {n["redelivered"]} repeats"""


def main(arguments: Sequence[str] | None = None) -> int:
    plan, port, folder = _plan(arguments), free_port(), Path(mkdtemp(prefix="startable-soak-"))
    webhook = {"url": f"http://127.0.0.1:{port}", "secrets": [new_secret()]}
    apps = json.dumps({"soak": {"keys": [APP_KEY], "webhook": webhook}})
    settings = {"api_keys": API_KEY, "apps": apps, "log_level": "warning"}
    print(f"The logs and Redis's files are in {folder}, and stay there if the run fails.")
    with (
        Redis(folder, *_REDIS.split()) as redis,
        Server(folder, None, redis_url=redis.url, **settings) as first,
        Server(folder, None, redis_url=redis.url, **settings) as second,
    ):
        soak, began = Soak(plan, redis, [first, second]), monotonic()
        uvloop.run(soak.run(port))
    print(_report(plan, soak.counts, monotonic() - began))
    if soak.faults:
        print(f"FAILED, with {len(soak.faults)} faults.")
        return 1
    print("Nothing was lost, and nothing was doubled.")
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers go too
    sys.exit(main())
