"""The process's one subscription, which only wakes readers: the log is the truth."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import structlog
from redis.asyncio import RedisCluster
from redis.asyncio.client import PubSub

from startable_service.store.redis import keys
from startable_service.store.redis.clients import Client

_PING_SECONDS = 0.4
_RECONNECT_SECONDS = 0.2
# Never published to. It keeps the connection a subscriber's while no session is watched.
_IDLE_CHANNEL = "startable:idle"

_log = structlog.get_logger()


class Subscriber:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._watched: set[str] = set()
        self._changed: set[str] = set()  # watched or unwatched since Redis was last told
        self._has_changes = asyncio.Event()
        self._unanswered_pings = 0
        self._healthy = True

    def watch(self, id: str) -> None:
        self._watched.add(id)
        self._note(id)

    def unwatch(self, id: str) -> None:
        self._watched.discard(id)
        self._note(id)

    def _note(self, id: str) -> None:
        self._changed.add(id)
        self._has_changes.set()

    async def listen(self, wake: Callable[[str], None]) -> None:
        while True:
            try:
                await self._stay_subscribed(wake)
            except* Exception as errors:
                if self._healthy:
                    _log.warning("subscriber_lost", reason=str(errors.exceptions[0]))
                self._healthy = False
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _stay_subscribed(self, wake: Callable[[str], None]) -> None:
        self._changed = set(self._watched)
        self._has_changes.set()
        self._unanswered_pings = 0
        pubsub = self._new_pubsub()
        try:
            async with asyncio.timeout(2):
                await pubsub.subscribe(_IDLE_CHANNEL)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read(pubsub, wake))
                tasks.create_task(self._send_changes(pubsub))
                tasks.create_task(self._ping(pubsub))
        finally:
            with suppress(Exception):
                await pubsub.aclose()

    def _new_pubsub(self) -> PubSub:
        if isinstance(self._client, RedisCluster):
            # Every node hears every message, and a random one soon gets round a dead one.
            return self._client.pubsub(node=self._client.get_random_node())
        return self._client.pubsub()

    async def _read(self, pubsub: PubSub, wake: Callable[[str], None]) -> None:
        async for message in pubsub.listen():
            self._unanswered_pings, self._healthy = 0, True
            # A confirmation wakes too: whatever was published before it went unheard.
            if message["type"] in ("message", "subscribe"):
                wake(keys.id_in(message["channel"]))

    async def _send_changes(self, pubsub: PubSub) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            joined, left = changed & self._watched, changed - self._watched
            if joined:
                await pubsub.subscribe(*map(keys.session, joined))
            if left:
                await pubsub.unsubscribe(*map(keys.session, left))

    async def _ping(self, pubsub: PubSub) -> None:
        # Pings are counted, not timed, so that a pause of this process is not blamed on Redis.
        while self._unanswered_pings < 3:
            self._unanswered_pings += 1
            async with asyncio.timeout(2):
                await pubsub.ping()
            await asyncio.sleep(_PING_SECONDS)
        raise TimeoutError("Redis stopped answering")
