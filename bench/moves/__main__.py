"""Print the table, in Markdown. Linux only: it pins processes to cores."""

import argparse
import gc
import os
import platform
import sys
from collections import defaultdict
from time import monotonic

import uvloop

from bench.moves import apps, backups, bodies, bots, costs, crowds, overload, peer, rows, turns
from bench.moves.rows import Row
from bench.moves.stacks import OTHER_CORES
from startable_service.server.listener import allow_many_connections

MEASURES = (
    peer.redis_store,
    peer.embedded_store,
    costs.waiting_for_a_replica,
    costs.latency,
    costs.long_round,
    costs.custom_deck,
    apps.stored_sessions,
    apps.webhooks,
    costs.idle_streams,
    crowds.crowd,
    costs.redis_memory,
    costs.redis_cpu,
    costs.throughput,
    costs.engine_alone,
    turns.longest_turn,
    bodies.costliest_body,
    overload.overload,
    bots.bot_decisions,
    backups.backups,
)
_FIGURES = {
    "": "{:.3f}",
    "x": "{:.2f}x",
    "KB": "{:.1f} KB",
    "µs": "{:.0f} µs",
    "ms": "{:.0f} ms",
    "/s": "{:,.0f}",
}


def main() -> None:
    by_name = {measure.__name__: measure for measure in MEASURES}
    parser = argparse.ArgumentParser("python -m bench.moves", description=__doc__)
    parser.add_argument("--only", action="append", choices=by_name, help="may be repeated")
    parser.add_argument("--runs", type=int, default=1, help="give each row's median of this many")
    parser.add_argument(
        "--pairs",
        type=int,
        default=rows.pairs,
        choices=range(1, 50, 2),
        metavar="ODD",
        help=f"how many pairs of runs make a ratio (default {rows.pairs})",
    )
    arguments = parser.parse_args()
    rows.pairs = arguments.pairs
    chosen = [by_name[name] for name in arguments.only or by_name]
    os.sched_setaffinity(0, OTHER_CORES)
    allow_many_connections()
    gc.disable()  # the driver's own pauses would be blamed on the server
    found: dict[str, list[Row]] = defaultdict(list)

    async def run() -> None:
        for measure in chosen:
            began = monotonic()
            async for row in measure():
                found[row.measure].append(row)
                print(f"{_figure(row)}: {row.measure} ({row.detail})", file=sys.stderr, flush=True)
            print(f"{measure.__name__} took {monotonic() - began:.0f} s", file=sys.stderr)
            gc.collect()

    for _ in range(arguments.runs):
        uvloop.run(run())
    print(f"| Measure, on Python {platform.python_version()} | Figure | Target | Detail |")
    print("|---|---|---|---|", *map(_line, found.values()), sep="\n")


def _figure(row: Row) -> str:
    return _FIGURES[row.unit].format(row.figure)


def _line(runs: list[Row]) -> str:
    runs = sorted(runs, key=lambda row: row.figure)
    row, target = runs[len(runs) // 2], ""
    if row.at_most is not None:
        verdict = "met" if row.figure <= row.at_most else "**missed**"
        unit = row.unit if row.unit in ("", "x") else f" {row.unit}"
        target = f"at most {row.at_most}{unit}: {verdict}"
    spread = f" ({_figure(runs[0])} to {_figure(runs[-1])})" if len(runs) > 1 else ""
    return f"| {row.measure} | {_figure(row)}{spread} | {target} | {row.detail} |"


main()
