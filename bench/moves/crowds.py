"""What one table costs when a crowd is watching it."""

import asyncio
from statistics import median
from time import perf_counter

from bench.moves import games, stacks
from bench.moves.driver import Connection, Table, close_streams
from bench.moves.rows import Row, Rows, alternate, ratio
from bench.moves.stacks import Ours

SPECTATORS = 2000
_MOVES = 8  # in each run


async def crowd() -> Rows:
    with stacks.ours() as ours, stacks.ours(release="1.1") as earlier:
        now, then = [await _watched_table(each) for each in (ours, earlier)]
        present, past = await alternate(lambda: _cost(ours, now), lambda: _cost(earlier, then))
        waits, past_waits = await alternate(
            lambda: _longest_wait(ours, now), lambda: _longest_wait(earlier, then)
        )
        close_streams([now, then])
    measure = f"CPU a move with {SPECTATORS:,} spectators against release 1.1"
    yield ratio(measure, present, past, 0.7, unit="ms")
    measure = f"The longest wait of another request, while a move goes to {SPECTATORS:,} spectators"
    yield Row(measure, median(waits), "ms", f"{median(past_waits):.0f} ms in release 1.1", 20)


async def _watched_table(ours: Ours) -> Table:
    [table] = await ours.driver.create([games.stalling_game(0)])
    await ours.driver.open_streams([table], spectators=SPECTATORS)
    return table


async def _cost(ours: Ours, table: Table) -> float:
    return await ours.cost(ours.driver.play([table], _MOVES)) / 1000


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
