"""Load shedding.

An overloaded event loop keeps its queue out of sight, in sockets and in ever longer turns. So only
a few requests may start in each turn. Turns stay short, all input is read promptly, and the queue
forms here, where its age is known.
"""

import asyncio
from collections import deque
from math import inf
from time import monotonic

from litestar.types import Send

from startable_service.api.http.rejection import turn_away

_STARTS_PER_TURN = 32
_STARTS_WHEN_OVERLOADED = 4  # an answer takes several turns, so this makes each one sooner

# A queue is only a burst until it is both this long and this old, so a pause alone refuses nobody.
_BURST_REQUESTS = 500
_BURST_SECONDS = 0.5
# From then on no request waits longer than this, until none has been shed for a while.
_OVERLOAD_SECONDS = 0.1
_CALM_SECONDS = 1


class LoadShedder:
    def __init__(self) -> None:
        self._room = _STARTS_PER_TURN
        self._queue: deque[tuple[float, asyncio.Future[bool]]] = deque()
        self._overloaded_until = -inf

    def enter(self) -> bool:
        """Whether a request may start at once. If not, it must `wait`."""
        if not self._room:
            return False
        self._room -= 1
        if not self._room:
            asyncio.get_running_loop().call_soon(self._next_turn)
        return True

    def wait(self) -> asyncio.Future[bool]:
        """Whether the request may start after all, or must be shed."""
        verdict: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queue.append((monotonic(), verdict))
        return verdict

    def _next_turn(self) -> None:
        queue, now = self._queue, monotonic()
        if len(queue) > _BURST_REQUESTS and now - queue[0][0] > _BURST_SECONDS:
            self._overloaded_until = now + _CALM_SECONDS
        overloaded = now < self._overloaded_until
        self._room = _STARTS_WHEN_OVERLOADED if overloaded else _STARTS_PER_TURN
        while queue:
            since, verdict = queue[0]
            if late := overloaded and now - since > _OVERLOAD_SECONDS:
                self._overloaded_until = now + _CALM_SECONDS
            elif not self.enter():
                break
            queue.popleft()
            if not verdict.cancelled():
                verdict.set_result(not late)


async def shed(send: Send) -> None:
    detail = "This server has more requests than it can answer in time. Nothing was changed."
    status, headers, body = turn_away("overloaded", detail)
    headers.append((b"retry-after", b"1"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": False})
