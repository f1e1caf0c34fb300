"""What one table costs when a crowd is watching it."""

import asyncio
from statistics import median
from time import perf_counter

from bench.moves import games, stacks
from bench.moves.driver import Connection, Table, close_streams
from bench.moves.rows import Row, Rows, alternate
from bench.moves.stacks import Ours

SPECTATORS = 2000
_MOVES = 8  # in each run


async def crowd() -> Rows:
    with stacks.ours() as ours:
        [table] = await ours.driver.create([games.stalling_game(0)])
        await ours.driver.open_streams([table], spectators=SPECTATORS)
        [costs] = await alternate(lambda: ours.cost(ours.driver.play([table], _MOVES)))
        [waits] = await alternate(lambda: _longest_wait(ours, table))
        close_streams([table])
    yield Row(f"CPU a move for each of {SPECTATORS:,} spectators", median(costs) / SPECTATORS, "µs")
    measure = f"The longest wait of another request, while a move goes to {SPECTATORS:,} spectators"
    yield Row(measure, median(waits), "ms", at_most=20)


async def _longest_wait(ours: Ours, table: Table) -> float:
    """The slowest answer to a probe during one move, in ms. No hold of the loop is longer."""
    probe, longest = await Connection.open(ours.server.port), 0.0
    move = asyncio.create_task(ours.driver.play([table], 1))
    while not move.done():
        began = perf_counter()
        probe.send("GET /healthz", "")
        await probe.answer()
        longest = max(longest, perf_counter() - began)
    await move
    probe.close()
    return longest * 1000
