"""What goes wrong while the tables play: processes are killed, and masters fail over."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from itertools import cycle
from random import Random

from bench.soak.plan import Plan
from harness.processes import Process, Redis, Server, wait_until
from harness.replication import FAILOVER_SECONDS, Node, ReplicatedRedis

FAILOVERS = ("killed masters", "partitions", "planned failovers", "partitions with a restart")
# Long enough for the servers to count a replica that has returned. A master's fault before then
# would be a second fault.
_COUNTING_SECONDS = 3


class Faults:
    def __init__(
        self,
        plan: Plan,
        redis: Redis | ReplicatedRedis,
        servers: Sequence[Server],
        counts: Counter[str],
    ) -> None:
        self._plan, self._redis, self._servers, self._counts = plan, redis, servers, counts
        self._restarting = asyncio.Lock()
        self.stopped = False

    @property
    def failovers_made(self) -> int:
        return sum(self._counts[kind] for kind in FAILOVERS)

    async def kill_processes(self) -> None:
        """At random moves, kill a server, a lone Redis or everything, and soon start it again."""
        plan, rng = self._plan, Random(f"kills {self._plan.seed}")
        choices: list[Sequence[Process]] = [[server] for server in self._servers]
        weights = [3] * len(choices)
        if isinstance(self._redis, Redis):
            choices += [[self._redis], [self._redis, *self._servers]]
            weights += [4, 1]
        for move in sorted(rng.choices(range(plan.moves), k=plan.kills)):
            [victims] = rng.choices(choices, weights)
            if not await self._reach(move):
                return
            await self._kill_and_restart(victims, rng.random())

    async def fail_over(self) -> None:
        """At even intervals, make a master fail over in each of the ways in turn.

        Before each round of them, a Redis replica dies and returns.
        """
        if isinstance(redis := self._redis, Redis):
            return
        plan, rng = self._plan, Random(f"failovers {self._plan.seed}")
        for number, kind in zip(range(1, plan.failovers + 1), cycle(FAILOVERS), strict=False):
            # Whatever the last one held up must be in full play again.
            resumed = self._counts["moves"] + 10 * plan.tables
            if not await self._reach(max(resumed, plan.moves * number // (plan.failovers + 1))):
                return
            master = rng.choice(redis.masters())
            if kind == FAILOVERS[0]:
                async with _in_thread(redis.without_a_replica(master)):
                    await asyncio.sleep(12 * rng.random())  # the servers give it up after about 6 s
                self._counts["replica kills"] += 1
                await asyncio.sleep(_COUNTING_SECONDS)
            await self._replace(redis, master, kind, rng)
            self._counts[kind] += 1
            await asyncio.sleep(_COUNTING_SECONDS)

    async def _replace(self, redis: ReplicatedRedis, master: Node, kind: str, rng: Random) -> None:
        if kind == "planned failovers":
            await asyncio.to_thread(redis.hand_over, master)
            return
        fault = redis.killed if kind == "killed masters" else redis.cut_off
        async with _in_thread(fault(master)):
            if kind == "partitions with a restart":
                await self._kill_and_restart([rng.choice(self._servers)], seconds_down=0)
            await asyncio.to_thread(redis.wait_for_successor, master)
            await asyncio.sleep(2 * rng.random())

    async def _kill_and_restart(self, victims: Sequence[Process], seconds_down: float) -> None:
        async with self._restarting:
            for victim in victims:
                await asyncio.to_thread(victim.kill)
                self._counts["Redis kills" if victim is self._redis else "server kills"] += 1
            await asyncio.sleep(seconds_down)
            await asyncio.gather(*(asyncio.to_thread(_restart, victim) for victim in victims))

    async def _reach(self, move: int) -> bool:
        """Wait until so many moves have been made. Returns false if play stops first."""
        while self._counts["moves"] < move and not self.stopped:
            await asyncio.sleep(0.005)
        return not self.stopped


@asynccontextmanager
async def _in_thread(fault: AbstractContextManager[None]) -> AsyncIterator[None]:
    """Begin and end a fault without holding up the tables."""
    await asyncio.to_thread(fault.__enter__)
    try:
        yield
    finally:
        await asyncio.to_thread(fault.__exit__, None, None, None)


def _restart(process: Process) -> None:
    """A server exits if it starts while there is no master. Try again, as a supervisor would."""

    def starts() -> bool:
        with suppress(RuntimeError):
            process.start()
            return True
        return False

    wait_until(starts, FAILOVER_SECONDS)
