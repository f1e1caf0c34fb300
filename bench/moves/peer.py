"""What a move costs, against the peer: boardgame.io, in `bench/peer`."""

from contextlib import ExitStack
from functools import partial
from statistics import median

from bench.moves import games, stacks
from bench.moves.costs import TABLES, whole_games
from bench.moves.driver import IN_FLIGHT
from bench.moves.rows import Row, Rows, alternate, ratio

_ONE, _FOUR = "one client", "four seats on streams"
_SPREAD = "four seats on streams over two replicas"
_TARGETS = {_ONE: 0.7, _FOUR: 0.75, _SPREAD: 1.0}
_WARM_UPS = 2  # Node's compiler needs two batches to reach its speed


async def redis_store() -> Rows:
    for sockets, replicas in ((1, {_ONE: 1}), (4, {_FOUR: 1, _SPREAD: 2})):
        with ExitStack() as stack:
            ours = [stack.enter_context(stacks.ours(replicas=count)) for count in replicas.values()]
            peers = [stack.enter_context(stacks.peer(sockets, on)) for on in ("redis", "memory")]
            runs = [partial(whole_games, each, streams=sockets > 1) for each in ours]
            *us, on_redis, in_memory = await alternate(
                *runs, *(peer.cost for peer in peers), warm_ups=_WARM_UPS
            )
        for label, costs in zip(replicas, us, strict=True):
            measure = f"CPU a move on Redis, {label}, against the peer"
            yield ratio(f"{measure} on Redis", costs, on_redis, _TARGETS[label])
            yield ratio(f"{measure} in memory", costs, in_memory)


async def embedded_store() -> Rows:
    with (
        stacks.embedded() as ours,
        stacks.peer(1, "memory") as memory,
        stacks.peer(1, "files") as files,
    ):
        syncs_a_move = []

        async def cost() -> float:
            tables = await ours.driver.create(map(games.startups_game, range(TABLES)))
            before = ours.syncs()
            cost = await ours.cost(ours.driver.play(tables))
            syncs_a_move.append((ours.syncs() - before) / len(ours.driver.latencies))
            return cost

        us, in_memory, in_files = await alternate(cost, memory.cost, files.cost, warm_ups=_WARM_UPS)
    measure = "CPU a move on the embedded store, one client, against the peer"
    yield ratio(f"{measure} in memory", us, in_memory, 0.9)
    yield ratio(f"{measure}'s FlatFile store, which never syncs", us, in_files)
    measure = f"Syncs a move on the embedded store, with {IN_FLIGHT} moves in flight"
    yield Row(measure, median(syncs_a_move[_WARM_UPS:]), "", at_most=0.1)
