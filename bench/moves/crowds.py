"""What one table costs when a crowd is watching it."""

from bench.moves import games, stacks
from bench.moves.driver import Table, close_streams
from bench.moves.rows import Rows, alternate, ratio
from bench.moves.stacks import Ours

SPECTATORS = 2000
_MOVES = 8  # in each run


async def crowd() -> Rows:
    with stacks.ours() as ours, stacks.ours(release="1.1") as earlier:
        now, then = [await _watched_table(each) for each in (ours, earlier)]
        present, past = await alternate(lambda: _cost(ours, now), lambda: _cost(earlier, then))
        close_streams([now, then])
    measure = f"CPU a move with {SPECTATORS:,} spectators against release 1.1"
    yield ratio(measure, present, past, 0.7, unit="ms")


async def _watched_table(ours: Ours) -> Table:
    [table] = await ours.driver.create([games.stalling_game(0)])
    await ours.driver.open_streams([table], spectators=SPECTATORS)
    return table


async def _cost(ours: Ours, table: Table) -> float:
    return await ours.cost(ours.driver.play([table], _MOVES)) / 1000
