"""What moves, streams and stored games cost."""

from collections.abc import Callable
from functools import partial
from itertools import repeat
from statistics import median, quantiles
from time import perf_counter

import psutil
import redis

from bench.moves import games, rows, stacks
from bench.moves.driver import IN_FLIGHT, close_streams
from bench.moves.games import Script
from bench.moves.rows import Row, Rows, alternate, ratio
from bench.moves.stacks import Ours
from startable_engine import startups

TABLES = 2 * IN_FLIGHT


async def latency() -> Rows:
    with stacks.ours() as ours:
        runs = []
        for _ in range(rows.pairs + 1):
            await whole_games(ours)
            runs.append(quantiles([seconds * 1e3 for seconds in ours.driver.latencies], n=100))
    p99, p50 = [run[98] for run in runs[1:]], [run[49] for run in runs[1:]]
    yield ratio(f"p99 over p50 at {IN_FLIGHT} connections", p99, p50, 2.5, unit="ms")


async def long_round() -> Rows:
    with stacks.ours() as ours:
        script = games.stalling_game(0)
        early, late = [await ours.driver.create(repeat(script, TABLES)) for _ in range(2)]
        each = 12
        await ours.driver.play(late, len(script.moves) - each * rows.pairs)
        last, first = await alternate(
            lambda: ours.cost(ours.driver.play(late, each)),
            lambda: ours.cost(ours.driver.play(early, each)),
            warm_ups=0,
        )
    yield ratio("The last moves of a 300-turn round against the first", last, first, 1.3)


async def custom_deck() -> Rows:
    with stacks.ours() as ours:
        custom, built_in = await alternate(
            partial(whole_games, ours, partial(games.stella_game, custom=True)),
            partial(whole_games, ours, partial(games.stella_game, custom=False)),
        )
    yield ratio("A 200-card custom deck against the built-in one", custom, built_in, 1.3)


async def idle_streams() -> Rows:
    with stacks.ours() as ours:
        tables = await ours.driver.create(repeat(games.late_in_a_match(), 10_000 // games.SEATS))
        memory = psutil.Process(ours.server.pid).memory_info
        before = memory().rss
        await ours.driver.open_streams(tables, "?seen=0")
        moves = await ours.driver.play(tables, 2)
        each = (memory().rss - before) / 10_000 / 1000
        close_streams(tables)
    detail = f"opened with `seen=0` late in a match, and after {moves:,} moves"
    yield Row("An idle stream, with 10,000 open on one worker", each, "KB", detail, 30)


async def redis_memory() -> Rows:
    with stacks.ours() as ours, redis.Redis(port=ours.stores[0].port) as client:
        await whole_games(ours)  # Redis's own buffers grow first
        before = client.info("memory")["used_memory"]
        tables = await ours.driver.create(map(games.startups_game, range(1000)))
        moves = await ours.driver.play(tables) / len(tables)
        each = (client.info("memory")["used_memory"] - before) / len(tables) / 1000
    detail = f"{moves:.0f} keyed moves on average"
    yield Row("Redis memory for a finished four-player game", each, "KB", detail, 12)


async def redis_cpu() -> Rows:
    with stacks.ours() as ours:
        ours.metered = ours.stores
        [runs] = await alternate(partial(whole_games, ours, streams=True))
    yield Row("Redis's part of a move, four seats on streams", median(runs), "µs")


async def waiting_for_a_replica() -> Rows:
    with stacks.replicated("auto") as waiting, stacks.replicated(0) as not_waiting:
        costs = await alternate(partial(whole_games, waiting), partial(whole_games, not_waiting))
    yield ratio("CPU a move when waiting for a Redis replica against not", costs[0], costs[1])


async def throughput() -> Rows:
    async def rate(ours: Ours) -> float:
        tables = await ours.driver.create(map(games.startups_game, range(TABLES)))
        began = perf_counter()
        return await ours.driver.play(tables) / (perf_counter() - began)

    with stacks.ours() as one, stacks.ours(workers=2, pinned=False) as two:
        rates = await alternate(partial(rate, one), partial(rate, two))
    detail = f"the driver and Redis share the same {len(stacks.CORES)} cores"
    for workers, runs in zip(("one worker", "two workers"), rates, strict=True):
        yield Row(f"Moves a second, {workers}", median(runs), "/s", detail)


async def engine_alone() -> Rows:
    played = [games.moves_of("startups", seed) for seed in range(1000)]
    began = perf_counter()
    for seed, moves in enumerate(played):
        state, _ = startups.start(games.SEATS, games.long_seed(seed))
        for seat, action in moves:
            state, _ = startups.play(state, seat, action)
    rate = sum(map(len, played)) / (perf_counter() - began)
    yield Row("Moves a second, the engine as a library", rate, "/s", "deals included")


async def whole_games(
    ours: Ours, script: Callable[[int], Script] = games.startups_game, *, streams: bool = False
) -> float:
    """The cost of a move. Creating and connecting are left out, as they are for the peer."""
    tables = await ours.driver.create(map(script, range(TABLES)))
    if streams:
        await ours.driver.open_streams(tables)
    cost = await ours.cost(ours.driver.play(tables))
    close_streams(tables)
    return cost
