"""What webhooks and listing cost."""

import asyncio
import time
from functools import partial
from itertools import repeat
from statistics import quantiles

from bench.moves import games, stacks
from bench.moves.costs import whole_games
from bench.moves.driver import APP_KEY, Connection, Table
from bench.moves.rows import Row, Rows, alternate, ratio
from bench.moves.stacks import Ours
from harness.receiver import Receiver

_RATE = 200  # moves a second
_TABLES = 50
_MANY, _FEW = 100_000, 1_000  # stored sessions


async def webhooks() -> Rows:
    """Each move has a message of its own, as at tables of people."""
    with Receiver() as receiver, stacks.ours(app=receiver.app(APP_KEY)) as ours:
        delays: list[float] = []

        async def run(*, for_app: bool) -> float:
            scripts = [games.startups_game(seed) for seed in range(_TABLES)]
            tables = await ours.driver.create(map(games.for_app, scripts) if for_app else scripts)
            await asyncio.sleep(0.3)  # the creates' own messages
            receiver.attempts.clear()
            sent: dict[tuple[str, int], float] = {}

            async def play() -> int:
                await _play_steadily(ours, tables, sent)
                async with asyncio.timeout(60):
                    while for_app and sent.keys() - _arrivals(receiver):
                        await asyncio.sleep(0.02)
                return len(sent)

            cost = await ours.cost(play())
            if for_app:
                arrived = _arrivals(receiver)
                delays.extend((arrived[move] - began) * 1e3 for move, began in sent.items())
            return cost

        hooked, plain = await alternate(partial(run, for_app=True), partial(run, for_app=False))
    percentiles = quantiles(delays, n=100)
    detail = f"p50 {percentiles[49]:.0f} ms, over {len(delays):,} moves"
    measure = f"From sending a move to its webhook, p99 at {_RATE} moves a second"
    yield Row(measure, percentiles[98], "ms", detail, 250)
    yield ratio("CPU a move with its webhook against one without", hooked, plain, 2.5)


async def _play_steadily(
    ours: Ours, tables: list[Table], sent: dict[tuple[str, int], float]
) -> None:
    async def play(number: int, table: Table) -> None:
        connection = await Connection.open(ours.server.port)
        for turn, (seat, action) in enumerate(table.script.moves[:8]):
            await asyncio.sleep(began + (turn * len(tables) + number) / _RATE - time.time())
            sent[table.path.rpartition("/")[2], turn + 2] = time.time()
            await connection.post(
                f"{table.path}/actions?seen={turn + 1}", table.tokens[seat], action
            )
        connection.close()

    began = time.time()
    await asyncio.gather(*(play(number, table) for number, table in enumerate(tables)))


def _arrivals(receiver: Receiver) -> dict[tuple[str, int], float]:
    """When each session's versions were first told."""
    attempts = reversed(receiver.attempts)
    return {(a.session["id"], event["version"]): a.at for a in attempts for event in a.events}


async def stored_sessions() -> Rows:
    """The stored sessions are all one app's, and ten of them are the listed player's."""
    app = {"keys": [APP_KEY]}
    with stacks.ours(app=app) as full, stacks.ours(app=app) as light:
        script = games.startups_game(0)
        for ours, count in ((full, _MANY), (light, _FEW)):
            await ours.driver.create(repeat(games.for_app(script, "listed"), 10))
            await ours.driver.create(
                games.for_app(script, f"{n % 5000}") for n in range(count - 10)
            )

        async def listing(ours: Ours) -> float:
            pages = ours.driver.get(repeat("/v1/sessions?player=listed-0", 500), APP_KEY)
            return await ours.cost(pages)

        listings = await alternate(partial(listing, full), partial(listing, light))
        moves = await alternate(partial(whole_games, full), partial(whole_games, light))
    against = f"with {_MANY:,} stored sessions against {_FEW:,}"
    yield ratio(f"CPU a move {against}", moves[0], moves[1], 1.1)
    yield ratio(f"CPU to list one player's games {against}", listings[0], listings[1], 1.3)
