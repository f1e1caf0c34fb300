"""Many tables at once, played and checked while the faults go on."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from time import monotonic

from aiohttp import web
from redis import Redis as RedisClient
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from bench.moves.games import SEATS, startups_game, stella_game
from bench.soak.client import BrokenPromise, Client
from bench.soak.faults import Faults
from bench.soak.observers import Receiver
from bench.soak.plan import Plan
from bench.soak.table import Table
from harness.processes import Redis, Server
from harness.replication import ReplicatedRedis

_DEALS = 100  # different games of each kind
_MOST_FINDINGS = 20
_PROGRESS_SECONDS = 10


class Soak:
    def __init__(
        self, plan: Plan, redis: Redis | ReplicatedRedis, servers: Sequence[Server]
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.findings: list[str] = []
        self._plan, self._redis = plan, redis
        self._faults = Faults(plan, redis, servers, self.counts)
        self._client = Client([s.port for s in servers], Random(plan.seed), self.counts)
        self._receiver = Receiver(self.counts)
        self._failed: set[str] = set()  # their sessions are left as they are

    async def run(self, webhook_port: int) -> None:
        runner = web.ServerRunner(web.Server(self._receiver.receive, access_log=None))
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", webhook_port, backlog=1024).start()
        progress, tables = asyncio.create_task(self._show_progress()), self._tables()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._faults.kill_processes())
            tasks.create_task(self._faults.fail_over())
            await asyncio.gather(*(self._play(tables, tasks) for _ in range(self._plan.tables)))
            self._faults.stopped = True
        progress.cancel()
        self._client.close()
        await runner.cleanup()
        self._check_nothing_is_left()

    def _tables(self) -> Iterator[Table]:
        plan, rng, dealt = self._plan, Random(f"tables {self._plan.seed}"), 0
        while len(self.findings) < _MOST_FINDINGS:
            if dealt >= plan.moves and self._faults.failovers_made >= plan.failovers:
                return
            seed = plan.seed * _DEALS + rng.randrange(_DEALS)
            script = startups_game(seed) if rng.random() < 0.5 else stella_game(seed, custom=False)
            seat = rng.randrange(SEATS) if rng.random() < plan.streams else None
            dealt += len(script.moves)
            yield Table(script, seat, of_app=rng.random() < plan.webhooks)

    async def _play(self, tables: Iterator[Table], tasks: asyncio.TaskGroup) -> None:
        for table in tables:
            with self._noting_findings(table):
                await table.play(self._client, self.counts)
                # In a task of its own, since a webhook whose server died comes much later.
                tasks.create_task(self._check(table))

    async def _check(self, table: Table) -> None:
        with self._noting_findings(table):
            await table.check(self._client, self._receiver, self.counts)

    @contextmanager
    def _noting_findings(self, table: Table) -> Iterator[None]:
        try:
            yield
        except BrokenPromise as broken:
            table.abandon()
            self._failed.add(table.id)
            self._note(table.id, str(broken))

    def _note(self, session: str, finding: str) -> None:
        self.findings.append(f"Session {session}: {finding}")
        print(self.findings[-1], flush=True)

    def _check_nothing_is_left(self) -> None:
        """Each checked session was deleted, so any other was made twice, or has come back."""
        while_it_loads = Retry(ConstantBackoff(0.1), 600)
        stored = set()
        for master in [self._redis] if isinstance(self._redis, Redis) else self._redis.masters():
            with RedisClient(port=master.port, retry=while_it_loads) as redis:
                stored |= {key.decode().split(":")[2] for key in redis.scan_iter("startable:*:log")}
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
                f"{counts['server kills'] + counts['Redis kills']} processes killed,",
                f"{self._faults.failovers_made} failovers, {len(self.findings)} findings",
                flush=True,
            )
