"""A client that repeats each request until it is answered. It must cost far less than a server."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Sequence
from contextlib import closing, suppress
from random import Random
from uuid import uuid4

_BROKEN = (OSError, asyncio.IncompleteReadError)
_LONGEST_MESSAGE = 2**22
_PAUSE = 0.1

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class BrokenPromise(Exception):
    """The service lost or doubled something, or gave an answer that it never should."""


class Client:
    def __init__(self, ports: Sequence[int], rng: Random, counts: Counter[str]) -> None:
        self._ports, self._rng, self.counts = ports, rng, counts
        self._idle: dict[int, list[Connection]] = {port: [] for port in ports}

    async def ask(self, line: str, token: str, body: bytes = b"") -> bytes:
        """Send a request to any server, and again under the same key if its fate is unknown."""
        request, first = _request(line, token, body), self._rng.randrange(len(self._ports))
        attempt = 0
        while True:
            with suppress(*_BROKEN):
                port = self._ports[(first + attempt) % len(self._ports)]
                head, answer = await self._exchange(port, request)
                status = int(head[9:12])
                if status < 300 or (attempt and status == 404 and line.startswith("DELETE")):
                    self.counts["replayed"] += b"idempotent-replayed" in head
                    return answer
                if status != 503:
                    raise BrokenPromise(f"{line} got {answer.decode()}")
            attempt += 1
            self.counts["repeated"] += attempt == 1
            if attempt % len(self._ports) == 0:
                await asyncio.sleep(_PAUSE)

    async def stream(self, path: str, token: str, seen: int) -> AsyncGenerator[bytes]:
        """The Views of one connection to any server, until it breaks."""
        with suppress(*_BROKEN):
            reader, writer = await _connect(self._rng.choice(self._ports))
            with closing(writer):
                writer.write(_request(f"GET {path}/stream?seen={seen}", token))
                status = int((await reader.readuntil(b"\r\n\r\n"))[9:12])
                if status not in (200, 503):
                    raise BrokenPromise(f"its stream got {status}")
                while status == 200:
                    # A chunk holds whole messages, so its framing comes before `data`.
                    if view := (await reader.readuntil(b"\n\n")).partition(b"\ndata: ")[2]:
                        yield view
        self.counts["reconnected"] += 1
        await asyncio.sleep(_PAUSE)

    async def _exchange(self, port: int, request: bytes) -> tuple[bytes, bytes]:
        idle = self._idle[port]
        while idle and idle[-1][0].at_eof():
            idle.pop()[1].close()
        reader, writer = idle.pop() if idle else await _connect(port)
        try:
            if writer.is_closing():
                raise ConnectionResetError
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
            answer = await reader.readexactly(int(length or 0))
        except BaseException:
            writer.close()
            raise
        idle.append((reader, writer))
        return head, answer

    def close(self) -> None:
        for idle in self._idle.values():
            for _, writer in idle:
                writer.close()


async def _connect(port: int) -> Connection:
    return await asyncio.open_connection("127.0.0.1", port, limit=_LONGEST_MESSAGE)


def _request(line: str, token: str, body: bytes = b"") -> bytes:
    head = (
        f"{line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        f"Idempotency-Key: {uuid4()}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body
