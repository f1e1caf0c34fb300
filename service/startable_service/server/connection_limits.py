"""Connection limits: how much a client may send, how slowly, and how much it may leave unread.

This extends uvicorn's HTTP protocol class, and so depends on its internals. Each connection has one
deadline and one timer. A request changes only the deadline, and a timer that fires too early sets
itself again. That costs less than setting and cancelling a timer for every request.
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

from startable_service.api.http.early_refusals import early_refusal

CLIENT_TIMEOUT_SECONDS = 25  # to send a whole request, or to read more of a response
_CLOSING_TIMEOUT_SECONDS = 1  # the same, once the connection or the server is about to close

_MAX_HEAD_BYTES = 64 * 1024
_SLICE_BYTES = 4096  # input is parsed in slices, and the limits are checked after each
_MAX_CHUNKS = 20_000  # each chunk of a body costs a Python call, however small it is
_MAX_PIPELINED = 128


class _BadRequest(Exception):
    """Stops the parser. The message is for the client."""


class Connection(HttpToolsProtocol):
    _answering: RequestResponseCycle | None = None  # uvicorn's `cycle` is the newest request
    _receiving = False  # a request has begun, and is not whole yet
    _ignoring_input = False  # set once a request has been refused
    _head_bytes = 0
    _chunks = 0
    _deadline = inf  # by which the client must send a request, or the rest of one
    _timer: asyncio.TimerHandle | None = None
    _timer_due = inf
    _reading_check: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._limit_wait(CLIENT_TIMEOUT_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._abandon_answer()
        for timer in filter(None, (self._timer, self._reading_check)):
            timer.cancel()

    def shutdown(self) -> None:
        super().shutdown()
        self._drop_if_not_reading(_CLOSING_TIMEOUT_SECONDS)

    # Reading requests

    def data_received(self, data: bytes) -> None:
        if self._ignoring_input:
            return
        try:
            for start in range(0, len(data), _SLICE_BYTES):
                self._parse(data[start : start + _SLICE_BYTES])
        except _BadRequest as refusal:
            self._refuse(str(refusal))
        if self.pipeline:
            self._deadline = inf  # we stop reading while a request is queued, so the delay is ours
        elif self._receiving or not self._is_answering():
            self._limit_wait(CLIENT_TIMEOUT_SECONDS)

    def _parse(self, data: bytes) -> None:
        self._head_bytes += len(data)
        while data:
            try:
                self.parser.feed_data(data)
                break
            except HttpParserUpgrade as upgrade:
                data = self._without_upgrade() + data[upgrade.args[0] :]
            except HttpParserError:
                raise _BadRequest("This is not a well-formed HTTP/1.1 request.") from None
        if self._head_bytes > _MAX_HEAD_BYTES:
            raise _BadRequest(f"The URL and the headers may have {_MAX_HEAD_BYTES} bytes at most.")
        if self._chunks > _MAX_CHUNKS:
            raise _BadRequest(f"A body may come in {_MAX_CHUNKS} pieces at most.")
        if len(self.pipeline) > _MAX_PIPELINED:
            raise _BadRequest("Too many requests were sent ahead of their answers.")

    def _without_upgrade(self) -> bytes:
        """Replace the parser, and return the request's head without its `Upgrade` header.

        We do not change protocols, and the parser would skip the body of a request that asks to.
        """
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            raise _BadRequest("This server is not a proxy.")
        self.parser = HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
        headers = (b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(headers))

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._receiving, self._chunks, self._deadline = True, 0, inf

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
            self._receiving, self._deadline = False, inf

    def _limit_wait(self, seconds: float) -> None:
        """This can only bring the deadline forward, so trickling bytes cannot delay it."""
        self._deadline = min(self._deadline, self.loop.time() + seconds)
        if self._deadline < self._timer_due:
            if self._timer:
                self._timer.cancel()
            self._timer_due = self._deadline
            self._timer = self.loop.call_at(self._deadline, self._on_timer)

    def _on_timer(self) -> None:
        due = self._deadline <= self._timer_due
        self._timer, self._timer_due = None, inf
        if not due:
            self._limit_wait(inf)
        elif self._receiving and not self._ignoring_input:
            self._refuse("The request did not arrive in time.")
        else:
            self.transport.close()

    def _refuse(self, detail: str) -> None:
        """Close the connection, with a 400 unless an earlier request is still being answered."""
        self._ignoring_input, self._deadline = True, inf
        cycle, answering = self.cycle, self._answering
        begun = self._receiving and cycle is not None and cycle.scope is self.scope
        if answering and not answering.response_complete and not (begun and cycle is answering):
            # An earlier request keeps its answer. The close tells the client to repeat the rest.
            self.pipeline.clear()
            answering.keep_alive = self._receiving = False
            return
        self._abandon_answer()
        if self.transport.is_closing():
            return
        if not (begun and cycle.response_started):
            status, headers, body = early_refusal("invalid_request", detail)
            headers += [*self.server_state.default_headers, (b"connection", b"close")]
            head = b"".join(b"%b: %b\r\n" % header for header in headers)
            self.transport.write(b"%b%b\r\n%b" % (STATUS_LINE[status], head, body))
        # Closing with input unread would reset the connection, and could wipe out the answer.
        with suppress(OSError):
            self.transport.write_eof()
        self.flow.resume_reading()
        self._limit_wait(_CLOSING_TIMEOUT_SECONDS)

    # Writing responses

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        if self.pipeline:
            super().on_response_complete()
            if self._receiving and not self.pipeline:
                self._limit_wait(CLIENT_TIMEOUT_SECONDS)
        elif not self.transport.is_closing():
            self.flow.resume_reading()
            self._limit_wait(self.timeout_keep_alive)

    def _is_answering(self) -> bool:
        return self._answering is not None and not self._answering.response_complete

    def _abandon_answer(self) -> None:
        if cycle := self._answering:
            cycle.disconnected, cycle.waiting_for_100_continue = True, False
            cycle.message_event.set()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._drop_if_not_reading(CLIENT_TIMEOUT_SECONDS)

    def _drop_if_not_reading(self, seconds: float, unsent_before: int = 0) -> None:
        """Check every `seconds` that the client has read some of what is waiting to be sent."""
        if self._reading_check:
            self._reading_check.cancel()
        unsent = self.transport.get_write_buffer_size()
        if unsent and unsent == unsent_before:
            self.transport.abort()
        else:
            self._reading_check = self.loop.call_later(
                seconds, self._drop_if_not_reading, seconds, unsent
            )
