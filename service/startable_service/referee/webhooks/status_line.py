"""Reads the status line of a receiver's answer before aiohttp parses the rest.

aiohttp reports only an error for an answer that it cannot parse, such as a 204 with a body or a
very long header. But the status line alone says whether the receiver took the message.
"""

import asyncio
import re
from collections.abc import Callable
from contextvars import ContextVar
from typing import Self

from aiohttp import ClientError, ClientResponse
from aiohttp.client_proto import ResponseHandler
from aiohttp.connector import Connection

# aiohttp makes the response object itself, so the task that posts passes its callback this way.
on_status: ContextVar[Callable[[int], None]] = ContextVar("on_status")

# The final status line, after any interim answers such as 100 Continue.
_STATUS_LINE = re.compile(rb"(?>HTTP/1\.[01] 1.*?\n\r?\n)*HTTP/1\.[01] ([2-9]\d\d)\s", re.DOTALL)
_MAX_BYTES = 16_384


class NoStatusLine(ClientError):
    """Interim answers without end would keep the parser busy until the attempt timed out."""


class WatchedResponse(ClientResponse):
    async def start(self, connection: Connection) -> Self:
        if transport := connection.transport:
            transport.set_protocol(_Tap(transport, on_status.get()))
        await super().start(connection)
        # A 204 must have no body. If one is on its way, it would be read as the next answer.
        sized = self.headers.get("Content-Length", "0") != "0"
        if transport and self.status == 204 and (sized or "Transfer-Encoding" in self.headers):
            transport.close()
        return self


class _Tap(asyncio.Protocol):
    """Stands between a transport and its protocol until the status line has passed."""

    def __init__(self, transport: asyncio.Transport, report: Callable[[int], None]) -> None:
        protocol = transport.get_protocol()
        assert isinstance(protocol, ResponseHandler)
        self._transport, self._protocol, self._report = transport, protocol, report
        self._received = b""

    def data_received(self, data: bytes) -> None:
        self._received += data
        if found := _STATUS_LINE.match(self._received, endpos=_MAX_BYTES):
            self._report(int(found[1]))
            self._transport.set_protocol(self._protocol)
        elif len(self._received) > _MAX_BYTES:
            self._protocol.set_exception(NoStatusLine(f"no final status in {_MAX_BYTES} bytes"))
            self._transport.abort()
            return
        self._protocol.data_received(data)

    def eof_received(self) -> None:
        self._protocol.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.connection_lost(exc)

    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._protocol.resume_writing()
