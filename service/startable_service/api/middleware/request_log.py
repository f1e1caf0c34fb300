"""A turn, a request id, a log line and the metrics for each request."""

import asyncio
import re
from functools import cache
from itertools import starmap
from random import getrandbits
from time import perf_counter
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Send

from startable_service import metrics
from startable_service.api.middleware.load_shedding import LoadShedder, shed
from startable_service.logs import log_together, short_id
from startable_service.store.ids import is_id

# No underscore, so a token sent here by mistake is not logged.
_REQUEST_ID = re.compile(rb"[A-Za-z0-9-]{1,64}")
_METHODS = {"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"}
_PROBES = {"/healthz", "/readyz", "/metrics"}


class RequestLog:
    """Wraps the whole app, to see stray URLs too. Routes are named by template, never by URL."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._gate = LoadShedder()
        self._answered: list[tuple[Any, int, float]] = []

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began = perf_counter()
        if not (self._gate.enter() or _is_urgent(scope) or await self._gate.wait()):
            return await shed(send)
        request_id = _request_id(scope)
        scope["state"] = {"request_id": request_id.decode()}

        async def observe(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = (b"x-request-id", request_id), (b"x-content-type-options", b"nosniff")
                message["headers"] = [*message["headers"], *added]
                if not self._answered:
                    asyncio.get_running_loop().call_soon(self._record_all)
                self._answered.append((scope, message["status"], perf_counter() - began))
            await send(message)

        return await self._app(scope, receive, observe)

    def _record_all(self) -> None:
        """Once for each turn of the event loop, which costs less than once for each answer."""
        answered, self._answered = self._answered, []
        log_together(filter(None, starmap(_record, answered)))


def _is_urgent(scope: Any) -> bool:
    """A browser whose preflight is refused could not even read that the server is overloaded."""
    return scope["path"] in _PROBES or scope["method"] == "OPTIONS"


def _request_id(scope: Any) -> bytes:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return bytes(value)
    return b"%016x" % getrandbits(64)


def _record(scope: Any, status: int, seconds: float) -> tuple[str, dict[str, Any]] | None:
    """Count an answer, and give its log line's level and fields if it has one."""
    method = scope["method"] if scope["method"] in _METHODS else "other"
    route = scope.get("path_template", "unmatched") or "/"
    state = scope["state"]
    count, latency = _series(method, route, status)
    count.inc()
    if "long_poll" not in state:
        latency.observe(seconds)
    if status == 200 and route in _PROBES:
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
