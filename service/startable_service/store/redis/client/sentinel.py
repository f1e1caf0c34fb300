"""Following the master that the sentinels name.

An old master can go on taking writes after a failover, and every one of them is lost. So the
sentinels are asked all the time, and not only when a connection fails, as redis-py would.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from redis.asyncio.connection import AbstractConnection, Connection
from redis.asyncio.sentinel import MasterNotFoundError

from startable_service.store.redis.client.batcher import Batcher
from startable_service.store.redis.client.errors import ConnectionClosed
from startable_service.store.redis.client.topology import REFRESH_SECONDS, Topology
from startable_service.store.redis.client.urls import RedisUrl

_TIMEOUT_SECONDS = 1
# A new master is left unused for this long, so that the other processes hear of it first. One that
# still read the old master would not find the changes that this one had acknowledged.
_SWITCH_SECONDS = 2 * REFRESH_SECONDS


class _Answer(NamedTuple):
    epoch: int  # grows with each failover
    master: str


class SentinelTopology(Topology):
    """Believes the sentinel with the highest epoch, since one that is cut off misses failovers."""

    def __init__(self, url: RedisUrl, tracked_keys: Sequence[str]) -> None:
        super().__init__(url, tracked_keys)
        connections = (
            url.connection(host=host, port=port, db=0, **url.sentinel_login)
            for host, port in url.nodes
        )
        self._sentinels = [
            Batcher(connection, fail_fast=True, timeout=_TIMEOUT_SECONDS)
            for connection in connections
        ]
        self._epoch = 0  # of the present master
        self._usable_from = 0.0
        self._following: asyncio.Task[None] | None = None

    def connection(self, node: str) -> AbstractConnection:
        connection = super().connection(node)
        connection.register_connect_callback(self._before_first_use)  # type: ignore[no-untyped-call]
        return connection

    async def discover(self) -> None:
        self._keep_following()
        replies = await asyncio.gather(*map(self._ask, self._sentinels))
        answers = [reply for reply in replies if isinstance(reply, _Answer)]
        if not answers:
            raise MasterNotFoundError(f"No master found: {'; '.join(map(str, replies))}")
        newest = max(answers, key=lambda answer: answer.epoch)
        # If the sentinel that knew best has gone silent, the others must not take us back.
        if newest.epoch >= self._epoch or len(answers) == len(replies):
            self._epoch = newest.epoch
            if self.masters and newest.master not in self.masters.values():
                self._usable_from = time.monotonic() + _SWITCH_SECONDS
            await self._set_masters(dict.fromkeys(self._tracked_keys, newest.master))

    def refresh_soon(self, failed_node: str | None = None) -> None:
        self._keep_following()
        if failed_node in self.masters.values():
            self._epoch = 0  # sentinels that were set up anew count from zero again

    async def close(self) -> None:
        if self._following:
            self._following.cancel()
        for sentinel in self._sentinels:
            await sentinel.close()

    def _keep_following(self) -> None:
        if self._following is None:
            self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            await self._refresh()

    async def _refresh(self) -> None:
        with suppress(MasterNotFoundError):  # stay with the master that we know
            await self.discover()

    async def _before_first_use(self, connection: Connection) -> None:
        """Check that a new connection leads to the master, and wait until that may be used.

        A master that died and was replaced comes back as a master, with old data or with none. If
        we waited for the next regular refresh, it could meanwhile say that sessions do not exist.
        """
        # In a task of its own, because a change of master cancels the task that is connecting.
        await asyncio.shield(self._refresh())
        if f"{connection.host}:{connection.port}" not in self.masters.values():
            raise ConnectionClosed
        await asyncio.sleep(self._usable_from - time.monotonic())

    async def _ask(self, sentinel: Batcher) -> _Answer | Exception:
        name = self._url.master_name.encode()
        masters, address = await asyncio.gather(
            sentinel.call(("SENTINEL", "MASTERS")),
            sentinel.call(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)),
        )
        if isinstance(masters, Exception):
            return masters
        for fields in masters:
            state = dict(zip(fields[::2], fields[1::2], strict=True))
            if state[b"name"] == name:
                # While it leads a failover, a sentinel gives the new address only to the second
                # command. Its ACL may allow only the first.
                host, port = (
                    address if isinstance(address, list) else (state[b"ip"], state[b"port"])
                )
                epoch = int(state.get(b"config-epoch", 0))
                return _Answer(epoch, f"{host.decode()}:{int(port)}")
        return LookupError("the sentinel does not know that name")
