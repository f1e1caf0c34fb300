"""Gives each request an id, a log line and its metrics."""

import asyncio
import re
from collections.abc import Awaitable
from functools import cache
from itertools import starmap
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
        log_together(filter(None, starmap(_record, responses)))


def _request_id(scope: Any) -> bytes:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return bytes(value)
    return b"%016x" % getrandbits(64)


def _record(scope: Any, status: int, seconds: float) -> tuple[str, dict[str, Any]] | None:
    """Count a response. Return its log line's level and fields, unless it is not logged."""
    method = scope["method"] if scope["method"] in _METHODS else "other"
    route = scope.get("path_template", "unmatched") or "/"
    state = scope["state"]
    count, latency = _series(method, route, status)
    count.inc()
    if "long_poll" not in state:
        latency.observe(seconds)
    if status == 200 and route in PROBE_PATHS:
        return None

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
    return "info" if status < 500 else "warning", line


@cache
def _series(method: str, route: str, status: int) -> tuple[Any, Any]:
    return metrics.REQUESTS.labels(method, route, status), metrics.LATENCY.labels(method, route)
