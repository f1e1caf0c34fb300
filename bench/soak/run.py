"""Many tables at once, while processes are killed."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from time import monotonic

from aiohttp import web
from redis import Redis as RedisClient
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from bench.moves.games import SEATS, startups_game, stella_game
from bench.soak.accounts import Receiver
from bench.soak.client import Client, Fault
from bench.soak.table import Table
from harness.processes import Process, Redis, Server

_DEALS = 100  # different games of each kind
_MOST_FAULTS = 20
_PROGRESS_SECONDS = 10


@dataclass(frozen=True)
class Plan:
    moves: int
    kills: int
    seed: int
    tables: int
    streams: float
    webhooks: float


class Soak:
    def __init__(self, plan: Plan, redis: Redis, replicas: Sequence[Server]) -> None:
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []
        self._plan, self._redis, self._replicas = plan, redis, replicas
        self._client = Client([r.port for r in replicas], Random(plan.seed), self.counts)
        self._receiver = Receiver(self.counts)
        self._failed: set[str] = set()  # their sessions are left as they are
        self._played = False

    async def run(self, webhook_port: int) -> None:
        runner = web.ServerRunner(web.Server(self._receiver.receive, access_log=None))
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", webhook_port, backlog=1024).start()
        progress, tables = asyncio.create_task(self._show_progress()), self._tables()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._kill())
            await asyncio.gather(*(self._play(tables, tasks) for _ in range(self._plan.tables)))
            self._played = True
        progress.cancel()
        self._client.close()
        await runner.cleanup()
        self._check_nothing_is_left()

    def _tables(self) -> Iterator[Table]:
        plan, rng, dealt = self._plan, Random(f"tables {self._plan.seed}"), 0
        while dealt < plan.moves and len(self.faults) < _MOST_FAULTS:
            seed = plan.seed * _DEALS + rng.randrange(_DEALS)
            script = startups_game(seed) if rng.random() < 0.5 else stella_game(seed, custom=False)
            seat = rng.randrange(SEATS) if rng.random() < plan.streams else None
            dealt += len(script.moves)
            yield Table(script, seat, of_app=rng.random() < plan.webhooks)

    async def _play(self, tables: Iterator[Table], tasks: asyncio.TaskGroup) -> None:
        for table in tables:
            with self._noting_faults(table):
                await table.play(self._client, self.counts)
                # Apart, since a webhook whose replica died comes many seconds later.
                tasks.create_task(self._check(table))

    async def _check(self, table: Table) -> None:
        with self._noting_faults(table):
            await table.check(self._client, self._receiver, self.counts)

    @contextmanager
    def _noting_faults(self, table: Table) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            table.abandon()
            self._failed.add(table.id)
            self._note(table.id, str(fault))

    def _note(self, session: str, fault: str) -> None:
        self.faults.append(f"Session {session}: {fault}")
        print(self.faults[-1], flush=True)

    async def _kill(self) -> None:
        """At random moves, kill a replica, Redis or everything, and start it again soon after."""
        plan, rng = self._plan, Random(f"kills {self._plan.seed}")
        for move in sorted(rng.choices(range(plan.moves), k=plan.kills)):
            choices: list[Sequence[Process]] = [[replica] for replica in self._replicas]
            choices += [[self._redis], [self._redis, *self._replicas]]
            [victims] = rng.choices(choices, [*(3 for _ in self._replicas), 4, 1])
            while self.counts["moves"] < move and not self._played:
                await asyncio.sleep(0.005)
            if self._played:
                return
            for victim in victims:
                await asyncio.to_thread(victim.kill)
                self.counts["Redis kills" if victim is self._redis else "replica kills"] += 1
            await asyncio.sleep(rng.random())
            await asyncio.gather(*(asyncio.to_thread(victim.start) for victim in victims))

    def _check_nothing_is_left(self) -> None:
        """Each checked session was deleted, so any other was made twice, or has come back."""
        while_it_loads = Retry(ConstantBackoff(0.1), 600)
        with RedisClient(port=self._redis.port, retry=while_it_loads) as redis:
            stored = {key.decode().split(":")[2] for key in redis.scan_iter("startable:*:log")}
        for session in (stored | self._receiver.inboxes.keys()) - self._failed:
            self._note(session, "it was never acknowledged, or it outlived its deletion")
        for session in self._receiver.strays:
            self._note(session, "a new webhook came after its last")

    async def _show_progress(self) -> None:
        began, counts = monotonic(), self.counts
        while True:
            await asyncio.sleep(_PROGRESS_SECONDS)
            seconds = monotonic() - began
            print(
                f"{seconds:5.0f} s {counts['moves']:9,} of {self._plan.moves:,} moves,",
                f"{counts['moves'] / seconds:,.0f} a second; {counts['records']:,} games checked,",
                f"{counts['replica kills'] + counts['Redis kills']} processes killed,",
                f"{len(self.faults)} faults",
                flush=True,
            )
