"""Finds the sessions that are due, with few commands, since hosted Redis may bill for each.

Due times are spread over a sorted set or two in each of the 64 shards. Rather than read them all at
every poll, a process remembers the earliest time in each set, and claims from a set only once that
time has come. It learns of its own writes at once. It learns of other processes' writes by checking
the sets in turn, at a fixed rate, which takes a few seconds at most. That delay shows only if the
writer dies, because every process acts on what it wrote.
"""

import asyncio
import math
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from startable_service.store.ids import SHARDS
from startable_service.store.protocol import Claim, StoreUnavailable
from startable_service.store.redis import scripts
from startable_service.store.redis.gateway import RedisGateway

_UNKNOWN, _EMPTY = 0, math.inf
# Where shards may be on different masters, a poll waits this long. Later replies go to the next.
_SLOW_MASTER_SECONDS = 0.1


@dataclass(slots=True)
class _Set:
    name: str
    shard: int
    earliest: float = _UNKNOWN
    checked_at: float = 0
    busy: bool = False  # a command about it is awaiting its reply
    noted: float = _EMPTY  # the earliest time written since then, which that reply may lack


_Command = Callable[[list[_Set]], Awaitable[list[float]]]


class Schedule:
    """The sorted sets of one kind of work: all deadlines, or one app's outbox."""

    def __init__(
        self, gateway: RedisGateway, shard_by_name: Mapping[str, int], checks_per_second: float
    ) -> None:
        self._gateway, self._checks_per_second = gateway, checks_per_second
        self._sets = {name: _Set(name, shard) for name, shard in shard_by_name.items()}
        self._can_span = False
        self._polled_at = time.monotonic()
        self._tasks: set[asyncio.Task[None]] = set()
        self._claimed: list[str] = []
        self._more = False
        self._failures: dict[int, StoreUnavailable] = {}  # by group, if its last command failed

    def note(self, name: str, due: int) -> None:
        """Record a due time that this process has written to a set."""
        known = self._sets[name]
        known.earliest, known.noted = min(known.earliest, due), min(known.noted, due)

    def shards_in_use(self) -> set[int]:
        return {s.shard for s in self._sets.values() if s.earliest != _EMPTY}

    async def claim(self, now: int, limit: int, lease_ms: int) -> Claim:
        self._can_span = await self._gateway.can_span_shards()
        await self._run_all((sets, self._check) for sets in self._next_to_check())

        due = [s for s in self._sets.values() if s.earliest <= now and not s.busy]
        random.shuffle(due)  # so that a backlog in one set cannot starve the others
        groups = self._grouped(due)
        self._more |= len(groups) > limit
        del groups[limit:]
        shares = [(limit + n) // len(groups) for n in range(len(groups))]  # they add up to `limit`
        await self._run_all(
            (sets, partial(self._claim, now=now, limit=share, lease_ms=lease_ms))
            for sets, share in zip(groups, shares, strict=True)
        )

        if len(self._failures) == (1 if self._can_span else SHARDS):
            raise StoreUnavailable(str(self._failures[0]))
        claim = Claim(self._claimed, self._more)
        self._claimed, self._more = [], False
        return claim

    async def newly_due(self, after: int, until: int) -> list[str]:
        """List what fell due between two times, in the sets that answer."""
        names = [s.name for s in self._sets.values() if s.earliest <= until and not s.busy]
        span = (f"({after}", until, "WITHSCORES")
        reads = (self._gateway.read(name, ("ZRANGEBYSCORE", name, *span)) for name in names)
        replies = await asyncio.gather(*reads, return_exceptions=True)
        found = [item for reply in replies if isinstance(reply, list) for item in reply]
        by_time = sorted(zip(map(float, found[1::2]), found[::2], strict=True))
        return [id.decode() for _, id in by_time]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _next_to_check(self) -> list[list[_Set]]:
        """Choose the sets for this poll's checks. Each inner list costs one command."""
        polled_at, self._polled_at = self._polled_at, time.monotonic()
        budget = round(min(self._polled_at - polled_at, 1) * self._checks_per_second)
        free = [s for s in self._sets.values() if not s.busy]
        empty = self._grouped(s for s in free if s.earliest == _EMPTY)
        in_use = [[s] for s in free if _UNKNOWN < s.earliest < _EMPTY]
        # Where one command can check all the empty sets, every poll sends it.
        always, in_turn = (empty, in_use) if self._can_span else ([], empty + in_use)
        in_turn.sort(key=lambda sets: sets[0].checked_at)
        return always + in_turn[: max(1, budget - len(always))]

    async def _check(self, sets: list[_Set]) -> list[float]:
        names = [s.name for s in sets]
        if len(sets) > 1 or sets[0].earliest == _EMPTY:
            exist = await self._gateway.read(names[0], ("EXISTS", *names))
            return [_UNKNOWN if exist else _EMPTY] * len(sets)
        command = ("ZRANGEBYSCORE", names[0], 0, "+inf", "WITHSCORES", "LIMIT", 0, 1)
        first = await self._gateway.read(names[0], command)
        return [float(first[1]) if first else _EMPTY]

    async def _claim(self, sets: list[_Set], now: int, limit: int, lease_ms: int) -> list[float]:
        names, arguments = [s.name for s in sets], (now, limit, now + lease_ms)
        # This raises while the master gets no changes. Nobody can move then, so no clock may fire.
        await self._gateway.replicas_for(names[0])
        ids, times = await self._gateway.run(scripts.CLAIM, names, arguments)
        self._claimed += [id.decode() for id in ids]
        self._more |= len(ids) == limit
        return [float(each) for each in times]

    async def _update(self, sets: list[_Set], command: _Command) -> None:
        """Run a command that returns the earliest time in each of some sets, and record them."""
        group = self._group_of(sets[0])
        for each in sets:
            each.busy, each.noted, each.checked_at = True, _EMPTY, time.monotonic()
        try:
            for each, earliest in zip(sets, await command(sets), strict=True):
                each.earliest = min(earliest, each.noted)
            self._failures.pop(group, None)
        except StoreUnavailable as error:
            self._failures[group] = error
        finally:
            for each in sets:
                each.busy = False

    async def _run_all(self, commands: Iterable[tuple[list[_Set], _Command]]) -> None:
        tasks = {asyncio.create_task(self._update(sets, command)) for sets, command in commands}
        self._tasks = {task for task in self._tasks if not task.done()} | tasks
        if tasks:
            await asyncio.wait(tasks, timeout=None if self._can_span else _SLOW_MASTER_SECONDS)

    def _grouped(self, sets: Iterable[_Set]) -> list[list[_Set]]:
        """Split sets into the largest groups that one command may name."""
        groups = defaultdict(list)
        for each in sets:
            groups[self._group_of(each)].append(each)
        return list(groups.values())

    def _group_of(self, each: _Set) -> int:
        return 0 if self._can_span else each.shard
