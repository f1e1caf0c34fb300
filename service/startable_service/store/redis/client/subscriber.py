"""The process's subscriptions, which only spare readers a wait or a read: the log is the truth.

Each session is heard from its own master, so a master in trouble silences no other's sessions.
"""

import asyncio

import structlog
from redis.exceptions import ResponseError

from startable_service.store.ids import shard_of
from startable_service.store.protocol import ChangeListener
from startable_service.store.redis import keys, notifications
from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import pack
from startable_service.store.redis.client.timeout import LoopAwareTimeout
from startable_service.store.redis.client.topology import Topology

_PING_SECONDS = 0.4
_SILENCE_SECONDS = 1
_CONNECT_SECONDS = 2
_RECONNECT_SECONDS = 0.2

_log = structlog.get_logger()


class Subscriber:
    def __init__(self, topology: Topology, sharded: bool) -> None:
        self._topology, self._sharded = topology, sharded
        self._subscriptions: dict[str, _Subscription] = {}  # by master
        self._watched: dict[str, _Subscription | None] = {}

    def watch(self, id: str) -> None:
        master = self._topology.masters.get(shard_of(id))
        home = None if master is None else self._subscriptions.get(master)
        if home is not self._watched.get(id):
            self.unwatch(id)
            if home:
                home.add(id)
        self._watched[id] = home

    def unwatch(self, id: str) -> None:
        if home := self._watched.pop(id, None):
            home.remove(id)

    async def listen(self, wake: ChangeListener) -> None:
        running: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._topology.changed.clear()
                masters = {node: shard for shard, node in self._topology.masters.items()}
                for node in running.keys() - masters:
                    running.pop(node).cancel()
                    del self._subscriptions[node]
                for node in masters.keys() - running.keys():
                    self._subscriptions[node] = _Subscription(self._topology, node, self._sharded)
                    running[node] = tasks.create_task(self._subscriptions[node].keep(wake))
                    # Never published to. The connection is a subscriber's even while it is idle.
                    self.watch(f"{masters[node]:02x}-idle")
                for id in list(self._watched):
                    self.watch(id)
                if not masters:
                    self._topology.doubt()
                await self._topology.changed.wait()


class _Subscription:
    """One connection, to one master."""

    def __init__(self, topology: Topology, node: str, sharded: bool) -> None:
        self._topology, self._node = topology, node
        self._connection = topology.connection(node)
        self._prefix = "S" if sharded else ""
        self._wanted: set[str] = set()
        self._confirmed: set[str] = set()
        self._changed: set[str] = set()  # added or removed since Redis was last told
        self._has_changes = asyncio.Event()
        self._heard = asyncio.Event()
        self._turned_away = False
        self._trouble: str | None = None

    def add(self, id: str) -> None:
        self._wanted.add(id)
        self._note({id})

    def remove(self, id: str) -> None:
        self._wanted.discard(id)
        self._note({id})

    async def keep(self, wake: ChangeListener) -> None:
        while True:
            try:
                await self._stay_subscribed(wake)
            except* Exception as failures:
                self._report(failures.exceptions[0])
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _note(self, ids: set[str]) -> None:
        if ids:
            self._changed |= ids
            self._has_changes.set()

    def _report(self, error: Exception) -> None:
        if self._trouble is None:
            self._trouble = str(errors.explained(error))
            _log.warning("subscriber_lost", reason=self._trouble, node=self._node or None)
        self._topology.doubt()

    async def _stay_subscribed(self, wake: ChangeListener) -> None:
        self._confirmed, self._changed = set(), set()
        self._has_changes.clear()
        self._note(self._wanted)
        try:
            with LoopAwareTimeout(_CONNECT_SECONDS):
                await self._connection.connect()  # type: ignore[no-untyped-call]
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read(wake))
                tasks.create_task(self._send_changes())
                tasks.create_task(self._ping())
        finally:
            await self._connection.disconnect(nowait=True)

    async def _read(self, wake: ChangeListener) -> None:
        while True:
            try:
                reply = await self._connection.read_response(disconnect_on_error=False)
            except ResponseError as error:
                # Its slot has moved, or the user has lost a right. Other channels are still heard.
                self._turned_away = True
                self._report(error)
                reply = None
            self._heard.set()
            match reply:
                case [b"message" | b"smessage", channel, message]:
                    wake(keys.id_in(channel), notifications.read(message))
                case [b"subscribe" | b"ssubscribe", channel, _]:
                    self._confirmed.add(id := keys.id_in(channel))
                    self._trouble = None
                    wake(id)  # whatever was published before now went unheard
                case [b"unsubscribe" | b"sunsubscribe", channel, _]:
                    self._confirmed.discard(id := keys.id_in(channel))
                    # A master ends the subscriptions to a slot that it gives up.
                    self._turned_away |= id in self._wanted

    async def _send_changes(self) -> None:
        join, leave = f"{self._prefix}SUBSCRIBE", f"{self._prefix}UNSUBSCRIBE"
        while await self._has_changes.wait():
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            # One command for each, since a sharded one takes only channels of one slot.
            commands = ((join if id in self._wanted else leave, keys.session(id)) for id in changed)
            await self._connection.send_packed_command(b"".join(map(pack, commands)))

    async def _ping(self) -> None:
        while True:
            self._heard.clear()
            with LoopAwareTimeout(_SILENCE_SECONDS):
                await self._connection.send_command("PING")
                await self._heard.wait()
            await asyncio.sleep(_PING_SECONDS)
            if self._turned_away:
                self._turned_away = False
                self._note(self._wanted - self._confirmed)
