"""Questions for all the shards at once."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from startable_service.store.ids import SHARDS
from startable_service.store.protocol import Claim, StoreUnavailable
from startable_service.store.redis import keys, scripts
from startable_service.store.redis.client.batcher import Command
from startable_service.store.redis.link import Link

# How long a claim waits for the slowest Cluster master, once another has answered.
_STRAGGLER_SECONDS = 0.05


class Shards:
    def __init__(self, link: Link) -> None:
        self._link = link
        # A Cluster runs a script on one shard at a time.
        every = tuple(range(SHARDS))
        self._groups = [(shard,) for shard in every] if link.clustered else [every]
        # By outbox, then by group.
        self._claims: dict[bytes | None, dict[int, asyncio.Task[Claim]]] = defaultdict(dict)

    async def ask(
        self, script: scripts.Script, key: Callable[[int], str], arguments: Command
    ) -> list[Any]:
        """A script's replies, which between them cover one key of every shard."""
        calls = (self._link.run(script, [*map(key, group)], arguments) for group in self._groups)
        return await asyncio.gather(*calls)

    async def claim(self, now: int, limit: int, outbox: bytes | None) -> Claim:
        """Claim from the masters that answer. A slow one's reply is left for a later call."""
        claims = self._claims[outbox]
        share = -(-limit // len(self._groups))
        asked = {
            number: asyncio.create_task(self._claim(group, now, share, outbox))
            for number, group in enumerate(self._groups)
            if number not in claims
        }
        claims |= asked
        answers: list[Claim] = []
        while not answers:
            await asyncio.wait(claims.values(), return_when=asyncio.FIRST_COMPLETED)
            if slower := [task for task in asked.values() if not task.done()]:
                await asyncio.wait(slower, timeout=_STRAGGLER_SECONDS)
            done = [claims.pop(number) for number, task in list(claims.items()) if task.done()]
            answers = [task.result() for task in done if not task.exception()]
            if not answers and not claims:
                raise StoreUnavailable(str(done[0].exception()))
        random.shuffle(answers)  # the caller may have room for only the first few
        return Claim([id for a in answers for id in a.ids], more=any(a.more for a in answers))

    def close(self) -> None:
        for claims in self._claims.values():
            for task in claims.values():
                if not task.cancel():
                    task.exception()  # or asyncio would log it as overlooked

    async def _claim(
        self, shards: tuple[int, ...], now: int, limit: int, outbox: bytes | None
    ) -> Claim:
        if outbox:
            names = [keys.outbox(shard, outbox) for shard in shards]
        else:
            names = [key(shard) for shard in shards for key in (keys.clocks, keys.timers)]
        random.shuffle(names)  # so that a backlog in the first cannot starve the last
        ids = await self._link.run(scripts.CLAIM, names, (now, limit))
        return Claim([id.decode() for id in ids], more=len(ids) == limit)
