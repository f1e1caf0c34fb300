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
API_KEY, APP_KEY = "api-key", "app-key"  # a server with no app asks for neither

T = TypeVar("T")


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=1 << 20))

    def send(self, line: str, token: str, body: bytes = b"") -> None:
        authorization = f"Authorization: Bearer {token}\r\n" if token else ""
        head = (
            f"{line} HTTP/1.1\r\nHost: localhost\r\n{authorization}"
            f"Idempotency-Key: {uuid4()}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        self._writer.write(head.encode() + body)

    async def post(self, path: str, token: str, body: bytes) -> bytes:
        self.send(f"POST {path}", token, body)
        return await self.answer()

    async def answer(self) -> bytes:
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
    """With several replicas, each seat keeps to one, and the seats are spread evenly."""

    def __init__(self, *ports: int) -> None:
        self._ports = ports
        self.latencies: list[float] = []

    async def create(self, scripts: Iterable[Script]) -> list[Table]:
        tables = []

        async def create(connections: list[Connection], script: Script) -> None:
            key = APP_KEY if script.for_app else API_KEY
            made: Any = json.decode(await connections[0].post("/v1/sessions", key, script.setup))
            path = f"/v1/sessions/{made['session']['id']}"
            tables.append(Table(script, path, made["tokens"]["seats"], script.supplied))

        await self._for_each(scripts, create)
        return tables

    async def open_streams(
        self, tables: Iterable[Table], query: str = "", spectators: int = 0
    ) -> None:
        """Open a stream for each seat, or else for this many spectators."""

        async def open_streams(_: list[Connection], table: Table) -> None:
            for seat, token in enumerate([""] * spectators or table.tokens):
                stream = await Connection.open(self._ports[seat % len(self._ports)])
                stream.send(f"GET {table.path}/stream{query}", token)
                await stream.streamed(table.made + 1)
                table.streams.append(stream)

        await self._for_each(tables, open_streams)

    async def play(self, tables: Iterable[Table], moves_each: int | None = None) -> int:
        """Play on, or to the end. A move is done once it is answered and every stream has it."""
        self.latencies = []

        async def play(connections: list[Connection], table: Table) -> None:
            for seat, action in table.script.moves[table.made :][:moves_each]:
                table.made += 1
                path = f"{table.path}/actions?seen={table.made}"
                began = perf_counter()
                await connections[seat % len(connections)].post(path, table.tokens[seat], action)
                self.latencies.append(perf_counter() - began)
                for stream in table.streams:
                    await stream.streamed(table.made + 1)

        await self._for_each(tables, play)
        return len(self.latencies)

    async def get(self, paths: Iterable[str], token: str) -> int:
        answers = []

        async def get(connections: list[Connection], path: str) -> None:
            connections[0].send(f"GET {path}", token)
            answers.append(await connections[0].answer())

        await self._for_each(paths, get)
        return len(answers)

    async def _for_each(
        self, items: Iterable[T], work: Callable[[list[Connection], T], Awaitable[None]]
    ) -> None:
        queue = iter(items)

        async def worker() -> None:
            connections = [await Connection.open(port) for port in self._ports]
            for item in queue:
                await work(connections, item)
            for connection in connections:
                connection.close()

        async with asyncio.timeout(240):
            await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))


def close_streams(tables: Iterable[Table]) -> None:
    for table in tables:
        for stream in table.streams:
            stream.close()
