"""Each measure yields rows of the table. A ratio is the median of runs made in alternation."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from statistics import median, quantiles
from time import perf_counter

import psutil
import redis

from bench.moves import games, stacks
from bench.moves.driver import IN_FLIGHT, close_streams
from bench.moves.games import Script
from bench.moves.stacks import Ours
from startable_engine import startups

PAIRS = 9  # odd, so that the median is one of them
TABLES = 2 * IN_FLIGHT

Run = Callable[[], Awaitable[float]]


@dataclass(frozen=True)
class Row:
    measure: str
    figure: float
    unit: str
    detail: str = ""
    at_most: float | None = None


Rows = AsyncIterator[Row]


async def against_the_peer() -> Rows:
    for sockets, label, target in ((1, "one client", 0.8), (4, "four seats on streams", 1.0)):
        with (
            stacks.ours() as ours,
            stacks.peer(sockets, on_redis=True) as on_redis,
            stacks.peer(sockets, on_redis=False) as in_memory,
        ):
            run = partial(_whole_games, ours, streams=sockets > 1)
            # Node's compiler needs two batches to reach its speed.
            us, redis_peer, memory_peer = await _alternate(
                run, on_redis.cost, in_memory.cost, warm_ups=2
            )
        yield _ratio(f"CPU a move, {label}, against the peer on Redis", us, redis_peer, target)
        yield _ratio(f"CPU a move, {label}, against the peer in memory", us, memory_peer)


async def latency() -> Rows:
    with stacks.ours() as ours:
        runs = []
        for _ in range(PAIRS + 1):
            await _whole_games(ours)
            runs.append(quantiles([seconds * 1e3 for seconds in ours.driver.latencies], n=100))
    p99, p50 = [run[98] for run in runs[1:]], [run[49] for run in runs[1:]]
    yield _ratio(f"p99 over p50 at {IN_FLIGHT} connections", p99, p50, 2.5, unit="ms")


async def long_round() -> Rows:
    with stacks.ours() as ours:
        script = games.stalling_game(0)
        early, late = [await ours.driver.create(repeat(script, TABLES)) for _ in range(2)]
        each = 12
        await ours.driver.play(late, len(script.moves) - each * PAIRS)
        last, first = await _alternate(
            lambda: ours.cost(ours.driver.play(late, each)),
            lambda: ours.cost(ours.driver.play(early, each)),
            warm_ups=0,
        )
    yield _ratio("The last moves of a 300-turn round against the first", last, first, 1.3)


async def custom_deck() -> Rows:
    with stacks.ours() as ours:
        custom, built_in = await _alternate(
            partial(_whole_games, ours, partial(games.stella_game, custom=True)),
            partial(_whole_games, ours, partial(games.stella_game, custom=False)),
        )
    yield _ratio("A 200-card custom deck against the built-in one", custom, built_in, 1.3)


async def stored_sessions() -> Rows:
    with stacks.ours() as full, stacks.ours() as light:
        for ours, count in ((full, 100_000), (light, 1_000)):
            await ours.driver.create(repeat(games.startups_game(0), count))
        many, few = await _alternate(partial(_whole_games, full), partial(_whole_games, light))
    yield _ratio("CPU a move with 100,000 stored sessions against 1,000", many, few, 1.1)


async def idle_streams() -> Rows:
    with stacks.ours() as ours:
        tables = await ours.driver.create(repeat(games.startups_game(0), 10_000 // games.SEATS))
        memory = psutil.Process(ours.server.pid).memory_info
        before = memory().rss
        await ours.driver.open_streams(tables)
        moves = await ours.driver.play(tables, 2)
        each = (memory().rss - before) / 10_000 / 1000
        close_streams(tables)
    detail = f"after {moves:,} moves, each on four streams"
    yield Row("An idle stream, with 10,000 open on one worker", each, "KB", detail, 30)


async def redis_memory() -> Rows:
    with stacks.ours() as ours, redis.Redis(port=ours.redis.port) as client:
        await _whole_games(ours)  # Redis's own buffers grow first
        before = client.info("memory")["used_memory"]
        tables = await ours.driver.create(map(games.startups_game, range(1000)))
        moves = await ours.driver.play(tables) / len(tables)
        each = (client.info("memory")["used_memory"] - before) / len(tables) / 1000
    detail = f"{moves:.0f} keyed moves on average"
    yield Row("Redis memory for a finished four-player game", each, "KB", detail, 12)


async def redis_cpu() -> Rows:
    with stacks.ours() as ours:
        ours.metered = [ours.redis]
        [runs] = await _alternate(partial(_whole_games, ours, streams=True))
    yield Row("Redis's part of a move, four seats on streams", median(runs), "µs")


async def throughput() -> Rows:
    async def rate(ours: Ours) -> float:
        tables = await ours.driver.create(map(games.startups_game, range(TABLES)))
        began = perf_counter()
        return await ours.driver.play(tables) / (perf_counter() - began)

    with stacks.ours() as one, stacks.ours(workers=2, pinned=False) as two:
        rates = await _alternate(partial(rate, one), partial(rate, two))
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


async def _whole_games(
    ours: Ours, script: Callable[[int], Script] = games.startups_game, *, streams: bool = False
) -> float:
    """The cost of a move. Creating and connecting are left out, as they are for the peer."""
    tables = await ours.driver.create(map(script, range(TABLES)))
    if streams:
        await ours.driver.open_streams(tables)
    cost = await ours.cost(ours.driver.play(tables))
    close_streams(tables)
    return cost


async def _alternate(*runs: Run, warm_ups: int = 1) -> list[Sequence[float]]:
    """Take turns, since a machine's speed drifts. Return each run's figures."""
    rounds = [[await run() for run in runs] for _ in range(warm_ups + PAIRS)]
    return list(zip(*rounds[warm_ups:], strict=True))


def _ratio(
    measure: str,
    ours: Sequence[float],
    theirs: Sequence[float],
    at_most: float | None = None,
    unit: str = "µs",
) -> Row:
    pairs = sorted((a / b, a, b) for a, b in zip(ours, theirs, strict=True))
    (lowest, *_), (ratio, a, b), (highest, *_) = pairs[0], pairs[PAIRS // 2], pairs[-1]
    detail = f"{a:.0f} {unit} against {b:.0f}; pairs from {lowest:.2f} to {highest:.2f}"
    return Row(measure, ratio, "x", detail, at_most)


MEASURES = (
    against_the_peer,
    latency,
    long_round,
    custom_deck,
    stored_sessions,
    idle_streams,
    redis_memory,
    redis_cpu,
    throughput,
    engine_alone,
)
