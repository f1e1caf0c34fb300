"""Sends the commands of concurrent requests to Redis together, in one pipeline."""

import asyncio
from collections.abc import Callable
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio import RedisCluster
from redis.asyncio.connection import AbstractConnection

from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.clients import Client

TIMEOUT_SECONDS = 2

Command = tuple[bytes | str | int, ...]
_pack: Callable[[Any], bytes] = hiredis.pack_command


class Batcher:
    """One task owns the connection and reads every reply.

    So a request that is abandoned midway cannot leave its reply for another to pick up.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self._connection: AbstractConnection | None = None
        self._queue: list[tuple[Command, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, command: Command) -> asyncio.Future[Any]:
        """Queue a command that is safe to run twice. Redis's error replies come back as values."""
        reply = asyncio.get_running_loop().create_future()
        self._queue.append((command, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())
        return reply

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    replies = await self._send([command for command, _ in batch])
            except Exception as error:
                # Those who queued meanwhile fail now too, not after a second wait of their own.
                batch, self._queue = batch + self._queue, []
                reason = str(error) or f"no answer in {TIMEOUT_SECONDS} s"
                replies = [StoreUnavailable(reason) for _ in batch]
            for (_, future), reply in zip(batch, replies, strict=True):
                if not future.cancelled():
                    future.set_result(reply)
        self._sender = None

    async def _send(self, commands: list[Command]) -> list[Any]:
        try:
            return await self._pipeline(commands)
        except exceptions.ConnectionError:
            # The connection died, before or after Redis ran the batch. Try a new one, once.
            return await self._pipeline(commands)

    async def _pipeline(self, commands: list[Command]) -> list[Any]:
        if isinstance(self._client, RedisCluster):
            pipeline = self._client.pipeline()
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute(raise_on_error=False)

        # `pipeline()` would do here too, but its layers cost a tenth of a move.
        if self._connection is None:
            pool = self._client.connection_pool
            self._connection = await pool.get_connection()  # type: ignore[no-untyped-call]
        connection = self._connection
        try:
            if not connection.is_connected:
                await connection.connect()  # a Sentinel's connection looks its master up here
            await connection.send_packed_command(b"".join(map(_pack, commands)))
            return [await _reply(connection) for _ in commands]
        except BaseException:
            await connection.disconnect(nowait=True)  # it may still have replies to give
            raise


async def _reply(connection: AbstractConnection) -> Any:
    try:
        return await connection.read_response()
    except exceptions.ReadOnlyError as error:
        # Its master has become a replica. The same address may lead to the new one.
        raise exceptions.ConnectionError(str(error)) from None
    except exceptions.ResponseError as error:
        return error
