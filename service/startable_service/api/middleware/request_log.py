"""Gives each request an id, a log line and its metrics."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable
from functools import cache
from random import getrandbits
from time import perf_counter
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Send

from startable_service import metrics
from startable_service.api.middleware.load_shedding import PROBE_PATHS
from startable_service.logs import log_together, short_id
from startable_service.store.ids import is_id

# Every token has an underscore, so one that is sent as a request id by mistake is not logged.
_REQUEST_ID = re.compile(rb"[A-Za-z0-9-]{1,64}")
_METHODS = {"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"}

_requests, _latency = cache(metrics.REQUESTS.labels), cache(metrics.LATENCY.labels)


class RequestLog:
    """A request is named by its route's template, because its URL may hold a token."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._unrecorded: list[tuple[Any, int, float]] = []

    def __call__(self, scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "http":
            return self._app(scope, receive, send)
        request_id, state = _request_id(scope), scope["state"]
        state["request_id"] = request_id.decode()

        def send_and_record(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                added = (b"x-request-id", request_id), (b"x-content-type-options", b"nosniff")
                message["headers"] = [*message["headers"], *added]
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
        lines: list[dict[str, Any]] = []
        failures: list[dict[str, Any]] = []
        for scope, status, seconds in responses:
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = scope.get("path_template", "unmatched") or "/"
            counts[method, route, status] += 1
            if "long_poll" not in scope["state"]:
                _latency(method, route).observe(seconds)
            if status != 200 or route not in PROBE_PATHS:
                line = _log_line(scope, method, route, status, seconds)
                (lines if status < 500 else failures).append(line)
        for labels, count in counts.items():
            _requests(*labels).inc(count)
        log_together("info", lines)
        log_together("warning", failures)


def _request_id(scope: Any) -> bytes:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return bytes(value)
    return b"%016x" % getrandbits(64)


def _log_line(scope: Any, method: str, route: str, status: int, seconds: float) -> dict[str, Any]:
    state = scope["state"]
    line = {
        "event": "request",
        "method": method,
        "route": route,
        "status": status,
        "ms": round(seconds * 10_000) / 10,
        "request_id": state["request_id"],
    }
    if is_id(id := scope.get("path_params", {}).get("id", "")):
        line["session"] = short_id(id)
    if "code" in state:
        line["code"] = state["code"]
    return line
