"""One client's connection: uvicorn's, with limits on what a client may send, hold and leave unread.

A request only moves a deadline. The timer is left to ring, which saves setting one for each.
"""

import asyncio
from contextlib import suppress
from math import inf
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from startable_service.api.http.rejection import turn_away
from startable_service.server.transport import CoalescingTransport

PATIENCE_SECONDS = 25  # for a request to arrive, and for a client to read on
_PARTING_SECONDS = 1  # the same, once the connection or the server is about to close

_MAX_HEAD_BYTES = 64 * 1024
_SLICE_BYTES = 4096  # the head is measured after each slice
_MAX_CHUNKS = 20_000  # each costs a call, however small it is
_MAX_PIPELINED = 128


class _Refused(Exception):
    """Stops the parser. The message is for the client."""


class Connection(HttpToolsProtocol):
    _answering: RequestResponseCycle | None = None  # `cycle` is the last to arrive
    _arriving = False  # a request has begun, and is not whole yet
    _deaf = False  # the rest of the input is dropped
    _head_bytes = 0
    _chunks = 0
    _deadline = inf  # for the client to send what is next
    _alarm: asyncio.TimerHandle | None = None
    _alarm_at = inf
    _reader_check: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._outlet = CoalescingTransport(transport)
        self._allow(PATIENCE_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._abandon_answer()
        for timer in filter(None, (self._alarm, self._reader_check)):
            timer.cancel()

    def shutdown(self) -> None:
        super().shutdown()
        self._watch_reader(_PARTING_SECONDS)

    # Reading

    def data_received(self, data: bytes) -> None:
        if self._deaf:
            return
        try:
            for start in range(0, len(data), _SLICE_BYTES):
                self._parse(data[start : start + _SLICE_BYTES])
        except _Refused as refusal:
            self._refuse(str(refusal))
        if self._arriving or not self._is_answering():
            self._allow(PATIENCE_SECONDS)

    def _parse(self, data: bytes) -> None:
        self._head_bytes += len(data)
        while data:
            try:
                self.parser.feed_data(data)
                break
            except HttpParserUpgrade as upgrade:
                data = self._without_upgrade() + data[upgrade.args[0] :]
            except HttpParserError:
                raise _Refused("This is not a well-formed HTTP/1.1 request.") from None
        if self._head_bytes > _MAX_HEAD_BYTES:
            raise _Refused(f"The URL and the headers may have {_MAX_HEAD_BYTES} bytes at most.")
        if self._chunks > _MAX_CHUNKS:
            raise _Refused(f"A body may come in {_MAX_CHUNKS} pieces at most.")
        if len(self.pipeline) > _MAX_PIPELINED:
            raise _Refused("Too many requests were sent ahead of their answers.")

    def _without_upgrade(self) -> bytes:
        """The parser skips the body of a request to change protocols. Give a new one the rest."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            raise _Refused("This server is not a proxy.")
        self.parser = HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
        headers = (b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(headers))

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._arriving, self._chunks, self._deadline = True, 0, inf

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._head_bytes = 0  # so a chunk's extensions and the trailers have the same limit
        self._chunks += 1

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()
            self._arriving, self._deadline = False, inf

    def _allow(self, seconds: float) -> None:
        """Bring the deadline forward. A client cannot put it off by sending a little."""
        self._deadline = min(self._deadline, self.loop.time() + seconds)
        if self._deadline < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = self._deadline
            self._alarm = self.loop.call_at(self._deadline, self._ring)

    def _ring(self) -> None:
        due = self._deadline <= self._alarm_at
        self._alarm, self._alarm_at = None, inf
        if not due:
            self._allow(inf)
        elif self._arriving and not self._deaf:
            self._refuse("The request did not arrive in time.")
        else:
            self.transport.close()

    def _refuse(self, detail: str) -> None:
        """Answer the request that is arriving, if it is its turn, and hang up."""
        self._deaf, self._deadline = True, inf
        cycle, answering = self.cycle, self._answering
        begun = self._arriving and cycle is not None and cycle.scope is self.scope
        if answering and not answering.response_complete and not (begun and cycle is answering):
            # An earlier request keeps its answer. The close tells the client to repeat the rest.
            self.pipeline.clear()
            answering.keep_alive = self._arriving = False
            return
        self._abandon_answer()
        if self.transport.is_closing():
            return
        if not (begun and cycle.response_started):
            status, headers, body = turn_away("invalid_request", detail)
            headers += [*self.server_state.default_headers, (b"connection", b"close")]
            head = b"".join(b"%b: %b\r\n" % header for header in headers)
            self.transport.write(b"%b%b\r\n%b" % (STATUS_LINE[status], head, body))
        # Closing with input unread would reset the connection, and could wipe out the answer.
        with suppress(OSError):
            self.transport.write_eof()
        self.flow.resume_reading()
        self._allow(_PARTING_SECONDS)

    # Answering

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        cycle.transport = self._outlet  # type: ignore[assignment]
        self._outlet.head_is_next = not cycle.waiting_for_100_continue
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        self._outlet.flush()
        if self.pipeline:
            super().on_response_complete()
        elif not self.transport.is_closing():
            self.flow.resume_reading()
            self._allow(self.timeout_keep_alive)

    def _is_answering(self) -> bool:
        return self._answering is not None and not self._answering.response_complete

    def _abandon_answer(self) -> None:
        if cycle := self._answering:
            cycle.disconnected, cycle.waiting_for_100_continue = True, False
            cycle.message_event.set()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_reader(PATIENCE_SECONDS)

    def _watch_reader(self, seconds: float, unsent_before: int = 0) -> None:
        """Drop a client that takes nothing of what waits for it in that time."""
        if self._reader_check:
            self._reader_check.cancel()
        unsent = self.transport.get_write_buffer_size()
        if unsent and unsent == unsent_before:
            self.transport.abort()
        else:
            self._reader_check = self.loop.call_later(seconds, self._watch_reader, seconds, unsent)
