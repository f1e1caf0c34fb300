"""A small HTTP client. It shares the machine with the server, so it must cost far less."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, TypeVar
from uuid import uuid4

from msgspec import json

from bench.moves.games import Script

IN_FLIGHT = 64

T = TypeVar("T")


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    def send(self, line: str, token: str, body: bytes = b"") -> None:
        head = (
            f"{line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Idempotency-Key: {uuid4()}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        self._writer.write(head.encode() + body)

    async def post(self, path: str, token: str, body: bytes) -> bytes:
        self.send(f"POST {path}", token, body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(answer.decode())
        return answer

    async def streamed(self, version: int) -> None:
        await self._reader.readuntil(b"id: %d\n" % version)
        await self._reader.readuntil(b"\n\n")

    def close(self) -> None:
        self._writer.close()


@dataclass
class Table:
    script: Script
    path: str
    tokens: list[str]
    made: int = 0
    streams: list[Connection] = field(default_factory=list)


class Driver:
    def __init__(self, port: int) -> None:
        self._port = port
        self.latencies: list[float] = []

    async def create(self, scripts: Iterable[Script]) -> list[Table]:
        tables = []

        async def create(connection: Connection, script: Script) -> None:
            made: Any = json.decode(await connection.post("/v1/sessions", "none", script.setup))
            path = f"/v1/sessions/{made['session']['id']}"
            tables.append(Table(script, path, made["tokens"]["seats"]))

        await self._for_each(scripts, create)
        return tables

    async def open_streams(self, tables: Iterable[Table]) -> None:
        async def open_streams(_: Connection, table: Table) -> None:
            for token in table.tokens:
                stream = await Connection.open(self._port)
                stream.send(f"GET {table.path}/stream", token)
                await stream.streamed(1)
                table.streams.append(stream)

        await self._for_each(tables, open_streams)

    async def play(self, tables: Iterable[Table], moves_each: int | None = None) -> int:
        """Play on, or to the end. A move is done once it is answered and every stream has it."""
        self.latencies = []

        async def play(connection: Connection, table: Table) -> None:
            for seat, action in table.script.moves[table.made :][:moves_each]:
                table.made += 1
                path = f"{table.path}/actions?seen={table.made}"
                began = perf_counter()
                await connection.post(path, table.tokens[seat], action)
                self.latencies.append(perf_counter() - began)
                for stream in table.streams:
                    await stream.streamed(table.made + 1)

        await self._for_each(tables, play)
        return len(self.latencies)

    async def _for_each(
        self, items: Iterable[T], work: Callable[[Connection, T], Awaitable[None]]
    ) -> None:
        queue = iter(items)

        async def worker() -> None:
            connection = await Connection.open(self._port)
            for item in queue:
                await work(connection, item)
            connection.close()

        async with asyncio.timeout(240):
            await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))


def close_streams(tables: Iterable[Table]) -> None:
    for table in tables:
        for stream in table.streams:
            stream.close()
