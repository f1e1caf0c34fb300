"""Limits on how often one address may make the requests that give out tokens.

Repeats count too. A repeat with the right idempotency key gets the tokens of the first request, so
the limit is also what stops a caller from guessing keys.
"""

import math

from msgspec import msgpack

from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.tokens import digest
from startable_service.store.protocol import Store

# A large Setup counts towards the limit once more for each of this many bytes.
_BYTES_PER_EXTRA_CREATE = 16 * 1024
# A full table behind one address, all retrying through an outage, stays well below this.
_KEYED_JOINS_PER_MINUTE = 600


class RateLimits:
    def __init__(self, store: Store, creates_per_minute: int) -> None:
        """A limit of 0 on creates turns every limit off."""
        self._store, self._creates_per_minute = store, creates_per_minute

    async def count_create(self, client: str, contents: object) -> None:
        if most := self._creates_per_minute:
            weight = 1 + len(msgpack.encode(contents)) // _BYTES_PER_EXTRA_CREATE
            rule = f"create {most} sessions a minute, and a large one counts as several"
            await self._count(client, most, rule, weight)

    async def count_keyed_join(self, client: str, id: str) -> None:
        if self._creates_per_minute:
            rule = f"try to join a session {_KEYED_JOINS_PER_MINUTE} times a minute"
            await self._count(f"join {id} {client}", _KEYED_JOINS_PER_MINUTE, rule)

    async def _count(self, name: str, most: int, rule: str, weight: int = 1) -> None:
        hits, left_ms = await self._store.count(digest(name), 60_000, weight)
        # Any allowance that is left will do, or a low limit would forbid large Setups altogether.
        if hits - weight >= most:
            seconds = max(1, math.ceil(left_ms / 1000))
            raise Refusal("rate_limited", f"One address may {rule}.", retry_after=seconds)
