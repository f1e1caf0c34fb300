"""Sends the commands of concurrent requests to one Redis node together, in one pipeline."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from startable_service.store.redis.client import errors
from startable_service.store.redis.client.timeout import LoopAwareTimeout

TIMEOUT_SECONDS = 2
WAIT_MILLISECONDS = 1000

Command = tuple[bytes | str | int, ...]
pack: Callable[[Any], bytes] = hiredis.pack_command

_Call = tuple[Command, asyncio.Future[Any]]


class Batcher:
    """One task owns the connection and reads every reply.

    So a request that is abandoned midway cannot leave its reply for another to pick up.
    """

    def __init__(
        self,
        connection: AbstractConnection,
        *,
        fail_fast: bool = False,
        timeout: float = TIMEOUT_SECONDS,
        observe_seconds: Callable[[float], None] = lambda seconds: None,
    ) -> None:
        """With `fail_fast`, a time-out makes commands fail at once until the node answers again."""
        self._connection, self._fail_fast, self._timeout = connection, fail_fast, timeout
        self._observe_seconds = observe_seconds  # is told how long each batch took
        self._timed_out: exceptions.TimeoutError | None = None
        self._queued: list[_Call] = []
        self._in_flight: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, command: Command) -> asyncio.Future[Any]:
        """Queue a command that is safe to run twice. Errors come back as values."""
        loop = asyncio.get_running_loop()
        reply = loop.create_future()
        if self._timed_out is None:
            self._queued.append((command, reply))
        else:
            reply.set_result(self._timed_out)
            if self._sender is None:  # find out whether the node is back
                self._queued.append((("PING",), loop.create_future()))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_queued())
        return reply

    async def close(self) -> None:
        """Disconnect. Each command that has no reply yet gets `ConnectionClosed`."""
        if self._sender:
            self._sender.cancel()
        _fail([*self._in_flight, *self._queued], errors.ConnectionClosed())
        await self._connection.disconnect(nowait=True)

    async def _send_queued(self) -> None:
        while self._queued:
            await asyncio.sleep(0)  # so that requests which are ready to run can join this batch
            self._in_flight, self._queued = self._queued, []
            started = time.perf_counter()
            try:
                with LoopAwareTimeout(self._timeout):
                    replies = await self._send([command for command, _ in self._in_flight])
            except Exception as error:
                _fail(self._in_flight, error)
                self._fail_queued(error)
                timed_out = error if isinstance(error, exceptions.TimeoutError) else None
                self._timed_out = timed_out if self._fail_fast else None
            else:
                self._timed_out = None
                for (_, future), reply in zip(self._in_flight, replies, strict=True):
                    if not future.done():
                        future.set_result(reply)
            self._observe_seconds(time.perf_counter() - started)
        self._in_flight, self._sender = [], None

    def _fail_queued(self, error: Exception) -> None:
        """Commands that queued behind a failed batch fail with it, and not after a second wait."""
        _fail(self._queued, error)
        self._queued = []

    async def _send(self, commands: list[Command]) -> list[Any]:
        try:
            replies = await self._pipeline(commands)
            if not any(map(errors.is_from_replica, replies)):
                return replies
            # The master has become a replica, and the same address may now lead to the new one.
            await self._connection.disconnect(nowait=True)
        except exceptions.ConnectionError:
            pass  # the connection died, before or after Redis ran the batch
        return await self._pipeline(commands)

    async def _pipeline(self, commands: list[Command]) -> list[Any]:
        # redis-py's `pipeline()` would do, but its layers cost a tenth of a move.
        connection, replies = self._connection, []
        try:
            if not connection.is_connected:
                await connection.connect()  # type: ignore[no-untyped-call]
            await connection.send_packed_command(b"".join(map(pack, commands)))
            for _ in commands:
                try:
                    replies.append(await connection.read_response(disconnect_on_error=False))
                except exceptions.ResponseError as error:
                    replies.append(error)
        except BaseException:
            await connection.disconnect(nowait=True)  # it may still have replies to give
            raise
        return replies


class ReplicatedBatcher(Batcher):
    """Ends each batch with a `WAIT`, and lets a command succeed only if enough replicas have it.

    `WAIT` covers only what its own connection wrote, so it goes in the same pipeline, and is sent
    again with the batch if the connection dies.
    """

    def __init__(self, connection: AbstractConnection, replicas: int, **options: Any) -> None:
        super().__init__(connection, **options)
        self._replicas = replicas

    async def _send(self, commands: list[Command]) -> list[Any]:
        wait = ("WAIT", self._replicas, WAIT_MILLISECONDS)
        *replies, confirmed = await super()._send([*commands, wait])
        if isinstance(confirmed, Exception):
            failure = confirmed
        elif confirmed < self._replicas:
            failure = errors.NotReplicated()
            self._fail_queued(failure)
        else:
            return replies
        # A command's own error, such as a redirection, says more.
        return [reply if isinstance(reply, Exception) else failure for reply in replies]


def _fail(calls: list[_Call], error: Exception) -> None:
    for _, future in calls:
        if not future.done():
            future.set_result(error)
