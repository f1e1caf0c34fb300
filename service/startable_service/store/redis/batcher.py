"""Sends the commands of concurrent requests to Redis together, in one pipeline."""

import asyncio
from collections.abc import Sequence
from typing import Any

from redis import exceptions

from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.clients import Client

TIMEOUT_SECONDS = 2

Command = Sequence[bytes | str | int]


class Batcher:
    """One task owns the connection and reads every reply.

    So a request that is abandoned midway cannot leave its reply for another to pick up.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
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
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies: list[Any] = await pipeline.execute(raise_on_error=False)
        return replies
