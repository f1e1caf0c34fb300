"""The process's pub/sub subscriptions.

Each channel is subscribed to on the master of its hash slot, so a master in trouble silences only
its own channels. Messages are lost while a connection is down, and the listener is told when a
subscription starts again, so that it can catch up.
"""

import asyncio
from collections.abc import Callable

import structlog
from redis.exceptions import ResponseError

from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import pack
from startable_service.store.redis.client.timeout import LoopAwareTimeout
from startable_service.store.redis.client.topology import Topology

_PING_SECONDS = 0.4
_PONG_SECONDS = 1
_CONNECT_SECONDS = 2
_RECONNECT_SECONDS = 0.2

# Called with a channel and its message, or with `None` when a subscription to it has just started.
Listener = Callable[[bytes, bytes | None], None]

_log = structlog.get_logger()


class Subscriber:
    def __init__(self, topology: Topology, sharded: bool) -> None:
        self._topology, self._sharded = topology, sharded
        self._connections: dict[str, _NodeSubscriber] = {}  # by master
        self._channels: dict[str, _NodeSubscriber | None] = {}  # `None` while it has no master

    def subscribe(self, channel: str) -> None:
        master = self._topology.master_of(channel)
        connection = None if master is None else self._connections.get(master)
        if connection is not self._channels.get(channel):
            self.unsubscribe(channel)
            if connection:
                connection.add(channel)
        self._channels[channel] = connection

    def unsubscribe(self, channel: str) -> None:
        if connection := self._channels.pop(channel, None):
            connection.remove(channel)

    async def listen(self, listener: Listener) -> None:
        """Until cancelled, keep a connection to each master, and each channel on the right one."""
        running: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._topology.changed.clear()
                masters = self._topology.key_on_each_master()
                for node in running.keys() - masters:
                    running.pop(node).cancel()
                    del self._connections[node]
                for node in masters.keys() - running.keys():
                    self._connections[node] = _NodeSubscriber(self._topology, node, self._sharded)
                    running[node] = tasks.create_task(self._connections[node].run(listener))
                    # Nothing is published there. It keeps an idle connection in subscriber mode.
                    self.subscribe(f"{masters[node]}-idle")
                for channel in list(self._channels):
                    self.subscribe(channel)
                if not masters:
                    self._topology.refresh_soon()
                await self._topology.changed.wait()


class _NodeSubscriber:
    """The subscriptions on one connection, to one master."""

    def __init__(self, topology: Topology, node: str, sharded: bool) -> None:
        self._topology, self._node = topology, node
        self._connection = topology.connection(node)
        self._prefix = "S" if sharded else ""
        self._wanted: set[str] = set()
        self._confirmed: set[str] = set()
        self._unsent: set[str] = set()  # added or removed since Redis was last told
        self._has_unsent = asyncio.Event()
        self._got_reply = asyncio.Event()
        self._must_resubscribe = False
        self._failure_logged = False

    def add(self, channel: str) -> None:
        self._wanted.add(channel)
        self._send_later({channel})

    def remove(self, channel: str) -> None:
        self._wanted.discard(channel)
        self._send_later({channel})

    async def run(self, listener: Listener) -> None:
        while True:
            try:
                await self._run_until_disconnected(listener)
            except* Exception as failures:
                self._report(failures.exceptions[0])
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _send_later(self, channels: set[str]) -> None:
        if channels:
            self._unsent |= channels
            self._has_unsent.set()

    def _report(self, error: Exception) -> None:
        if not self._failure_logged:
            self._failure_logged = True
            reason = str(errors.to_store_error(error))
            _log.warning("subscriber_lost", reason=reason, node=self._node or None)
        self._topology.refresh_soon(self._node)

    async def _run_until_disconnected(self, listener: Listener) -> None:
        self._confirmed, self._unsent = set(), set()
        self._has_unsent.clear()
        self._send_later(self._wanted)
        try:
            with LoopAwareTimeout(_CONNECT_SECONDS):
                await self._connection.connect()  # type: ignore[no-untyped-call]
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read(listener))
                tasks.create_task(self._send_changes())
                tasks.create_task(self._ping())
        finally:
            await self._connection.disconnect(nowait=True)

    async def _read(self, listener: Listener) -> None:
        while True:
            try:
                reply = await self._connection.read_response(disconnect_on_error=False)
            except ResponseError as error:
                # A slot has moved, or the user has lost a right. The other channels still work.
                self._must_resubscribe = True
                self._report(error)
                reply = None
            self._got_reply.set()
            match reply:
                case [b"message" | b"smessage", channel, message]:
                    listener(channel, message)
                case [b"subscribe" | b"ssubscribe", channel, _]:
                    self._confirmed.add(channel.decode())
                    self._failure_logged = False
                    listener(channel, None)
                case [b"unsubscribe" | b"sunsubscribe", channel, _]:
                    self._confirmed.discard(channel.decode())
                    # A master ends the subscriptions to a slot that it gives up.
                    self._must_resubscribe |= channel.decode() in self._wanted

    async def _send_changes(self) -> None:
        join, leave = f"{self._prefix}SUBSCRIBE", f"{self._prefix}UNSUBSCRIBE"
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            channels, self._unsent = self._unsent, set()
            # One command for each, since a sharded one takes only channels of one slot.
            commands = ((join if each in self._wanted else leave, each) for each in channels)
            await self._connection.send_packed_command(b"".join(map(pack, commands)))

    async def _ping(self) -> None:
        """Notice a connection that has died in silence, and retry the refused subscriptions."""
        while True:
            self._got_reply.clear()
            with LoopAwareTimeout(_PONG_SECONDS):
                await self._connection.send_command("PING")
                await self._got_reply.wait()
            await asyncio.sleep(_PING_SECONDS)
            if self._must_resubscribe:
                self._must_resubscribe = False
                self._send_later(self._wanted - self._confirmed)
