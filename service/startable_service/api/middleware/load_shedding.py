"""Refuses some requests when the server is overloaded, so that the rest are answered in time.

An overloaded event loop has no visible queue: requests wait in sockets, and each turn of the loop
grows longer. So only a few requests may start in each turn. Turns then stay short, all input is
read promptly, and the waiting happens in a queue here, where its length and age are known.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable
from math import inf
from time import monotonic, perf_counter
from typing import Any

from litestar.types import ASGIApp, Receive, Send

from startable_service.api.http.early_refusals import early_refusal

PROBE_PATHS = {"/healthz", "/readyz", "/metrics"}

_STARTS_PER_TURN = 32
_STARTS_WHEN_OVERLOADED = 4  # a request takes several turns, and shorter turns finish it sooner

# The server is overloaded once its queue is both this long and this old. Neither a short burst nor
# a pause of the process is enough alone.
_OVERLOAD_QUEUE_LENGTH = 500
_OVERLOAD_QUEUE_SECONDS = 0.5
# While it is overloaded, a request that has waited this long is refused.
_MAX_WAIT_SECONDS = 0.1
# The overload ends once no request has been refused for this long.
_RECOVERY_SECONDS = 1


class LoadShedding:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._queue = AdmissionQueue()

    def __call__(self, scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        scope["state"] = {"arrived_at": perf_counter()}  # so that latency includes the wait here
        if scope["type"] != "http" or self._queue.try_admit() or _skips_the_queue(scope):
            return self._app(scope, receive, send)
        return self._after_waiting(scope, receive, send)

    async def _after_waiting(self, scope: Any, receive: Receive, send: Send) -> None:
        if await self._queue.wait():
            return await self._app(scope, receive, send)
        detail = "This server has more requests than it can answer in time. Nothing was changed."
        status, headers, body = early_refusal("overloaded", detail)
        headers.append((b"retry-after", b"1"))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": body, "more_body": False})


def _skips_the_queue(scope: Any) -> bool:
    """A browser whose preflight is refused could not even read that the server is overloaded."""
    return scope["path"] in PROBE_PATHS or scope["method"] == "OPTIONS"


class AdmissionQueue:
    def __init__(self) -> None:
        self._starts_left = _STARTS_PER_TURN
        self._waiting: deque[tuple[float, asyncio.Future[bool]]] = deque()
        self._overloaded_until = -inf

    def try_admit(self) -> bool:
        """Whether a request may start at once. If not, it must `wait`."""
        if not self._starts_left:
            return False
        self._starts_left -= 1
        if not self._starts_left:
            asyncio.get_running_loop().call_soon(self._next_turn)
        return True

    def wait(self) -> asyncio.Future[bool]:
        """Resolves to true when the request may start, and to false if it must be refused."""
        admitted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((monotonic(), admitted))
        return admitted

    def _next_turn(self) -> None:
        waiting, now = self._waiting, monotonic()
        if len(waiting) > _OVERLOAD_QUEUE_LENGTH and now - waiting[0][0] > _OVERLOAD_QUEUE_SECONDS:
            self._overloaded_until = now + _RECOVERY_SECONDS
        overloaded = now < self._overloaded_until
        self._starts_left = _STARTS_WHEN_OVERLOADED if overloaded else _STARTS_PER_TURN
        while waiting:
            since, admitted = waiting[0]
            if too_late := overloaded and now - since > _MAX_WAIT_SECONDS:
                self._overloaded_until = now + _RECOVERY_SECONDS
            elif not self.try_admit():
                break
            waiting.popleft()
            if not admitted.cancelled():
                admitted.set_result(not too_late)
