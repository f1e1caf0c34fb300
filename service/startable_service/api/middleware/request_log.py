"""Gives each request an id, a log line and its metrics."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable
from datetime import UTC, datetime
from functools import cache
from random import getrandbits
from time import perf_counter
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Send

from startable_service import metrics
from startable_service.api.http.responses import NO_SNIFFING
from startable_service.api.middleware.load_shedding import PROBE_PATHS
from startable_service.logs import Line, log_together, short_id
from startable_service.store.ids import is_id

# Every token has an underscore, so one that is sent as a request id by mistake is not logged.
_REQUEST_ID = re.compile(rb"[A-Za-z0-9-]{1,64}")
_METHODS = {"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"}

_requests, _latency = cache(metrics.REQUESTS.labels), cache(metrics.LATENCY.labels)


class _Request(Line):
    method: str
    route: str  # its template, because the URL may hold a token
    status: int
    ms: float
    request_id: str
    session: str | None = None
    code: str | None = None


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._unrecorded: list[tuple[Any, int, float]] = []

    def __call__(self, scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "http":
            return self._app(scope, receive, send)
        state = scope["state"]
        state["request_id"] = _request_id(scope)

        def send_and_record(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                request_id = (b"x-request-id", state["request_id"].encode())
                message["headers"] = [*message["headers"], request_id, NO_SNIFFING]
                if not self._unrecorded:
                    asyncio.get_running_loop().call_soon(self._record_all)
                seconds = perf_counter() - state["arrived_at"]
                self._unrecorded.append((scope, message["status"], seconds))
            return send(message)

        return self._app(scope, receive, send_and_record)

    def _record_all(self) -> None:
        """Runs once in a turn of the event loop, so that many lines share one write."""
        responses, self._unrecorded = self._unrecorded, []
        counts: dict[tuple[str, str, int], int] = defaultdict(int)
        now, lines = datetime.now(UTC), []
        for scope, status, seconds in responses:
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = scope.get("path_template", "unmatched") or "/"
            state, id = scope["state"], scope.get("path_params", {}).get("id", "")
            counts[method, route, status] += 1
            if "long_poll" not in state:
                _latency(method, route).observe(seconds)
            if status == 200 and route in PROBE_PATHS:
                continue
            line = _Request(
                timestamp=now,
                level="info" if status < 500 else "warning",
                event="request",
                method=method,
                route=route,
                status=status,
                ms=round(seconds * 10_000) / 10,
                request_id=state["request_id"],
                session=short_id(id) if is_id(id) else None,
                code=state.get("code"),
            )
            lines.append(line)
        for labels, count in counts.items():
            _requests(*labels).inc(count)
        log_together(lines)


def _request_id(scope: Any) -> str:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return str(value, "ascii")
    return getrandbits(64).to_bytes(8).hex()
