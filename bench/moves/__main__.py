"""Print the table, in Markdown. Linux only: it pins processes to cores."""

import argparse
import gc
import platform
import subprocess
import sys
from collections import defaultdict

import uvloop

from bench.moves import apps, costs, crowds, rows, turns
from bench.moves.rows import Row
from bench.moves.stacks import PEER
from startable_service.server.listener import allow_many_connections

MEASURES = (
    costs.against_the_peer,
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
)
_FIGURES = {
    "x": "{:.2f}x",
    "KB": "{:.1f} KB",
    "µs": "{:.0f} µs",
    "ms": "{:.0f} ms",
    "/s": "{:,.0f}",
}


def main() -> None:
    by_name = {measure.__name__: measure for measure in MEASURES}
    parser = argparse.ArgumentParser("python -m bench.moves", description=__doc__)
    parser.add_argument("--only", action="append", choices=by_name)
    parser.add_argument("--runs", type=int, default=1, help="give each row's median of this many")
    parser.add_argument(
        "--pairs", type=int, default=rows.pairs, choices=range(1, 50, 2), metavar="ODD"
    )
    arguments = parser.parse_args()
    rows.pairs = arguments.pairs
    chosen = [by_name[name] for name in arguments.only or by_name]
    if costs.against_the_peer in chosen:
        subprocess.run(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=PEER, check=True)
    allow_many_connections()
    gc.disable()  # the driver's own pauses would be blamed on the server
    found: dict[str, list[Row]] = defaultdict(list)

    async def run() -> None:
        for measure in chosen:
            async for row in measure():
                found[row.measure].append(row)
                print(f"{_figure(row)}: {row.measure} ({row.detail})", file=sys.stderr, flush=True)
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
        target = f"at most {row.at_most}{'' if row.unit == 'x' else ' '}{row.unit}: {verdict}"
    spread = f" ({_figure(runs[0])} to {_figure(runs[-1])})" if len(runs) > 1 else ""
    return f"| {row.measure} | {_figure(row)}{spread} | {target} | {row.detail} |"


main()
