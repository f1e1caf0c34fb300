"""Sends the commands of concurrent requests to one Redis node together, in one pipeline."""

import asyncio
from collections.abc import Callable
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from startable_service.store.redis.client.timeout import LoopAwareTimeout

TIMEOUT_SECONDS = 2

Command = tuple[bytes | str | int, ...]
pack: Callable[[Any], bytes] = hiredis.pack_command


class Batcher:
    """One task owns the connection and reads every reply.

    So a request that is abandoned midway cannot leave its reply for another to pick up.
    """

    def __init__(self, connection: AbstractConnection, fail_fast: bool = False) -> None:
        """With `fail_fast`, no command waits for a node that is known to be silent."""
        self._connection, self._fail_fast = connection, fail_fast
        self._silence: exceptions.TimeoutError | None = None
        self._queue: list[tuple[Command, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, command: Command) -> asyncio.Future[Any]:
        """Queue a command that is safe to run twice. Errors come back as values."""
        reply = asyncio.get_running_loop().create_future()
        if self._silence is None:
            self._queue.append((command, reply))
        else:
            reply.set_result(self._silence)
            if self._sender is None:
                self._queue.append((("PING",), asyncio.get_running_loop().create_future()))
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())
        return reply

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
        await self._connection.disconnect(nowait=True)

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            silence = None
            try:
                with LoopAwareTimeout(TIMEOUT_SECONDS):
                    replies = await self._send([command for command, _ in batch])
            except Exception as error:
                # Those who queued meanwhile fail now too, not after a second wait of their own.
                batch, self._queue = batch + self._queue, []
                replies = [error] * len(batch)
                if self._fail_fast and isinstance(error, exceptions.TimeoutError):
                    silence = error
            self._silence = silence
            for (_, future), reply in zip(batch, replies, strict=True):
                if not future.cancelled():
                    future.set_result(reply)
        self._sender = None

    async def _send(self, commands: list[Command]) -> list[Any]:
        try:
            return await self._pipeline(commands, exceptions.ReadOnlyError)
        except (exceptions.ConnectionError, exceptions.ReadOnlyError):
            # The connection died, before or after Redis ran the batch. Or its master has become a
            # replica, and the same address may lead to the new one. Try a new connection, once.
            return await self._pipeline(commands)

    async def _pipeline(self, commands: list[Command], *fatal: type[Exception]) -> list[Any]:
        # redis-py's `pipeline()` would do, but its layers cost a tenth of a move.
        connection, replies = self._connection, []
        try:
            if not connection.is_connected:
                await connection.connect()  # type: ignore[no-untyped-call]
            await connection.send_packed_command(b"".join(map(pack, commands)))
            for _ in commands:
                try:
                    replies.append(await connection.read_response(disconnect_on_error=False))
                except fatal:
                    raise
                except exceptions.ResponseError as error:
                    replies.append(error)
        except BaseException:
            await connection.disconnect(nowait=True)  # it may still have replies to give
            raise
        return replies
