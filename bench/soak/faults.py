"""What goes wrong while the tables play: processes are killed, and masters fail over."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from random import Random

from bench.soak.plan import Plan
from harness.processes import Process, Redis, Server, wait_until
from harness.replication import FAILOVER_SECONDS, ReplicatedRedis

FAILOVERS = ("killed masters", "partitions", "planned failovers")


class Faults:
    def __init__(
        self,
        plan: Plan,
        redis: Redis | ReplicatedRedis,
        replicas: Sequence[Server],
        counts: Counter[str],
    ) -> None:
        self._plan, self._redis, self._replicas, self._counts = plan, redis, replicas, counts
        self.stopped = False

    @property
    def failovers_made(self) -> int:
        return sum(self._counts[kind] for kind in FAILOVERS)

    async def kill_processes(self) -> None:
        """At random moves, kill a replica, a lone Redis or everything, and soon start it again."""
        plan, rng = self._plan, Random(f"kills {self._plan.seed}")
        choices: list[Sequence[Process]] = [[replica] for replica in self._replicas]
        weights = [3] * len(choices)
        if isinstance(self._redis, Redis):
            choices += [[self._redis], [self._redis, *self._replicas]]
            weights += [4, 1]
        for move in sorted(rng.choices(range(plan.moves), k=plan.kills)):
            [victims] = rng.choices(choices, weights)
            if not await self._reach(move):
                return
            for victim in victims:
                await asyncio.to_thread(victim.kill)
                self._counts["Redis kills" if victim is self._redis else "replica kills"] += 1
            await asyncio.sleep(rng.random())
            await asyncio.gather(*(asyncio.to_thread(_restart, victim) for victim in victims))

    async def fail_over(self) -> None:
        """At even intervals, make a master fail over in each of the ways in turn."""
        if isinstance(self._redis, Redis):
            return
        plan, rng = self._plan, Random(f"failovers {self._plan.seed}")
        for number, kind in zip(range(1, plan.failovers + 1), cycle(FAILOVERS), strict=False):
            # Whatever the last one held up must be in full play again.
            resumed = self._counts["moves"] + 10 * plan.tables
            if not await self._reach(max(resumed, plan.moves * number // (plan.failovers + 1))):
                return
            await asyncio.to_thread(_fail_over, self._redis, kind, rng)
            self._counts[kind] += 1

    async def _reach(self, move: int) -> bool:
        """Wait until so many moves have been made. Returns false if play stops first."""
        while self._counts["moves"] < move and not self.stopped:
            await asyncio.sleep(0.005)
        return not self.stopped


def _restart(process: Process) -> None:
    """A server exits if it starts while there is no master. Try again, as a supervisor would."""

    def starts() -> bool:
        with suppress(RuntimeError):
            process.start()
            return True
        return False

    wait_until(starts, FAILOVER_SECONDS)


def _fail_over(redis: ReplicatedRedis, kind: str, rng: Random) -> None:
    master = rng.choice(redis.masters())
    if kind == "planned failovers":
        redis.hand_over(master)
        return
    with redis.killed(master) if kind == "killed masters" else redis.cut_off(master):
        redis.wait_for_successor(master)
        time.sleep(2 * rng.random())
