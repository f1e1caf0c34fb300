"""Print the table, in Markdown. Linux only: it pins processes to cores."""

import argparse
import gc
import resource
import subprocess

import uvloop

from bench.moves.measures import MEASURES, Row, against_the_peer
from bench.moves.stacks import PEER

_FIGURES = {"x": "{:.2f}x", "KB": "{:.1f} KB", "µs": "{:.0f} µs", "/s": "{:,.0f}"}


def main() -> None:
    by_name = {measure.__name__: measure for measure in MEASURES}
    parser = argparse.ArgumentParser("python -m bench.moves", description=__doc__)
    parser.add_argument("--only", action="append", choices=by_name)
    chosen = [by_name[name] for name in parser.parse_args().only or by_name]
    if against_the_peer in chosen:
        subprocess.run(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=PEER, check=True)
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.disable()  # the driver's own pauses would be blamed on the server

    async def report() -> None:
        print("| Measure | Figure | Target | Detail |\n|---|---|---|---|")
        for measure in chosen:
            async for row in measure():
                print(_line(row), flush=True)
            gc.collect()

    uvloop.run(report())


def _line(row: Row) -> str:
    figure = _FIGURES[row.unit].format(row.figure)
    target = ""
    if row.at_most is not None:
        verdict = "met" if row.figure <= row.at_most else "**missed**"
        target = f"at most {row.at_most}{'' if row.unit == 'x' else ' '}{row.unit}: {verdict}"
    return f"| {row.measure} | {figure} | {target} | {row.detail} |"


main()
