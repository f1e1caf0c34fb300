"""Following the master that the sentinels name.

An old master can go on taking writes after a failover, and every one of them is lost. So the
sentinels are asked all the time, and not only when a connection fails, as redis-py would.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import structlog
from redis.asyncio.connection import AbstractConnection, Connection
from redis.asyncio.sentinel import MasterNotFoundError

from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.client.batcher import Batcher
from startable_service.store.redis.client.errors import ConnectionClosed
from startable_service.store.redis.client.info import read_info
from startable_service.store.redis.client.topology import (
    FAILOVER_SECONDS,
    REFRESH_SECONDS,
    Shortfall,
    Topology,
)
from startable_service.store.redis.client.urls import RedisUrl

_TIMEOUT_SECONDS = 1
# A new master is left unused for this long, so that the other processes hear of it first. One that
# still read the old master would not find the changes that this one had acknowledged.
_SWITCH_SECONDS = 2 * REFRESH_SECONDS
_SILENCE_MILLISECONDS = 2000  # a sentinel pings the master each second
_VOUCH_SECONDS = 3  # longer than that, and than the sentinels take to tell each other of a failover

_log = structlog.get_logger()


class _Answer(NamedTuple):
    epoch: int  # grows with each failover
    master: str
    hears_master: bool
    is_failing_over: bool
    quorum: int  # how many sentinels must doubt the master, for a failover
    sentinels: int  # how many it knows of, with itself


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
        # When the sentinels last could have begun a failover, and when they last could not.
        self._doubted_at = self._vouched_at = time.monotonic()
        self._vouch_seconds = _VOUCH_SECONDS
        self._following: asyncio.Task[None] | None = None

    def connection(self, node: str) -> AbstractConnection:
        connection = super().connection(node)
        connection.register_connect_callback(self._before_first_use)  # type: ignore[no-untyped-call]
        return connection

    async def discover(self) -> None:
        self._keep_following()
        replies = await asyncio.gather(*map(self._ask, self._sentinels))
        answers = [reply for reply in replies if isinstance(reply, _Answer)]
        self._note_doubts(answers)
        if not answers:
            raise MasterNotFoundError(f"No master found: {'; '.join(map(str, replies))}")
        newest = max(answers, key=lambda answer: answer.epoch)
        if newest.epoch >= self._epoch or await self._has_epoch_lapsed(newest, answers):
            self._epoch = newest.epoch
            if self.masters and newest.master not in self.masters.values():
                self._usable_from = time.monotonic() + _SWITCH_SECONDS
            await self._set_masters(dict.fromkeys(self._tracked_keys, newest.master))

    def refresh_soon(self, failed_node: str | None = None) -> None:
        self._keep_following()

    async def rules_out_failover(self, shortfall: Shortfall) -> bool:
        return self._vouched_at - max(shortfall.since, self._doubted_at) > self._vouch_seconds

    async def close(self) -> None:
        if self._following:
            self._following.cancel()
        for sentinel in self._sentinels:
            await sentinel.close()

    async def _has_epoch_lapsed(self, newest: _Answer, answers: list[_Answer]) -> bool:
        """Whether our epoch, which is higher than any sentinel's, has lost its meaning.

        That the sentinels which knew of it are gone is not enough, since those that are left may
        name a master that has been replaced.
        """
        epoch, ours = self._epoch, self.masters[self._tracked_keys[0]]
        if newest.master == ours:  # sentinels that were set up anew count from zero again
            return [answer.master for answer in answers] == [ours] * len(self._sentinels)
        # The sentinels may have undone the failover, by making our master a replica of theirs.
        batcher = Batcher(super().connection(ours), timeout=_TIMEOUT_SECONDS)
        try:
            info = await read_info(batcher, "replication")
        except StoreUnavailable:
            return False
        finally:
            await batcher.close()
        its_master = f"{info.get('master_host')}:{info.get('master_port')}"
        return its_master == newest.master and self._epoch == epoch

    def _note_doubts(self, answers: list[_Answer]) -> None:
        """Record whether the sentinels that do not vouch for the master could be replacing it."""
        sure = [a for a in answers if a.hears_master and a.master in self.masters.values()]
        unsure = len(self._sentinels) - len(sure)
        could_act_alone = not sure or unsure >= max(sure[0].quorum, len(sure))
        if could_act_alone or any(answer.is_failing_over for answer in answers):
            self._doubted_at = time.monotonic()
            return
        self._vouched_at = time.monotonic()
        # With a low quorum, or with sentinels that the URL leaves out, others could still begin a
        # failover. Those that we can ask would hear of it, but only later.
        could_begin = max(unsure, sure[0].sentinels - len(sure)) >= sure[0].quorum
        self._vouch_seconds = FAILOVER_SECONDS if could_begin else _VOUCH_SECONDS

    def _keep_following(self) -> None:
        if self._following is None:
            self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            try:
                await self._refresh()
            except Exception:  # if this task ended, no failover would be followed again
                _log.exception("sentinels_unreadable")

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
                return _Answer(
                    epoch=int(state.get(b"config-epoch", 0)),
                    master=f"{host.decode()}:{int(port)}",
                    hears_master=int(state.get(b"last-ok-ping-reply", 0)) < _SILENCE_MILLISECONDS,
                    is_failing_over=b"failover_in_progress" in state.get(b"flags", b""),
                    quorum=int(state.get(b"quorum", 1)),
                    sentinels=int(state.get(b"num-other-sentinels", 0)) + 1,
                )
        return LookupError("the sentinel does not know that name")
