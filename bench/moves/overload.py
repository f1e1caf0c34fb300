"""What one replica does at several times its capacity.

Requests are sent on schedule whatever became of the earlier ones, each on an idle connection or
else a new one, and are timed from when they were due.
"""

import asyncio
from collections import defaultdict
from time import perf_counter
from typing import cast

from bench.moves import stacks
from bench.moves.rows import Row, Rows

_FACTOR = 4  # times the measured capacity
_SECONDS = 10
_MAX_CONNECTIONS = 8000
_PROBE = b"GET /readyz HTTP/1.1\r\nHost: localhost\r\n\r\n"
_SETUP = b'{"game": "stella", "seats": [{"name": "Aya"}, {"bot": "standard"}, {"bot": "standard"}]}'
_HEAD = b"POST /v1/sessions HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
_CREATE = _HEAD % len(_SETUP) + _SETUP

Times = defaultdict[str, list[float]]  # by status


class _Caller(asyncio.Protocol):
    """Reads no more than the status, since it shares the machine with the server."""

    def __init__(self, pool: "_Pool", due: float) -> None:
        self._pool, self._due = pool, due

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self.send(self._due)

    def send(self, due: float) -> None:
        self._due = due
        self.transport.write(self._pool.request)

    def data_received(self, data: bytes) -> None:
        if data.startswith(b"HTTP/1.1 "):
            self._pool.answered(self, data[9:12].decode(), self._due)


class _Pool:
    def __init__(self, port: int, request: bytes, *, reuse: bool = True) -> None:
        self.request = request
        self.times: Times = defaultdict(list)
        self.waiting = 0
        self._port, self._reuse = port, reuse
        self._idle: list[_Caller] = []
        self._opening: list[asyncio.Task[object]] = []

    def send(self, due: float) -> None:
        if self.waiting >= _MAX_CONNECTIONS:
            self.times["not sent"].append(0)
            return
        self.waiting += 1
        if self._idle:
            self._idle.pop().send(due)
        else:
            loop = asyncio.get_running_loop()
            opening = loop.create_connection(lambda: _Caller(self, due), "127.0.0.1", self._port)
            self._opening.append(loop.create_task(opening))

    def answered(self, caller: _Caller, status: str, due: float) -> None:
        self.times[status].append(perf_counter() - due)
        self.waiting -= 1
        if self._reuse:
            self._idle.append(caller)
        else:
            caller.transport.close()

    async def offer(self, rate: float, seconds: float) -> Times:
        began = perf_counter()
        for number in range(int(rate * seconds)):
            due = began + number / rate
            if due > perf_counter() or number % 64 == 0:
                await asyncio.sleep(max(due - perf_counter(), 0.001))
            self.send(due)
        while self.waiting and perf_counter() < began + seconds + 20:
            await asyncio.sleep(0.01)
        self.times["no answer"] += [20.0] * self.waiting
        for caller in self._idle:
            caller.transport.close()
        return self.times


async def _capacity(port: int) -> float:
    """Answers a second, with 64 requests in flight."""
    pool, began = _Pool(port, _CREATE), perf_counter()
    while perf_counter() < began + 2:
        for _ in range(64 - pool.waiting):
            pool.send(perf_counter())
        await asyncio.sleep(0.001)
    return len(pool.times["201"]) / 2


async def overload() -> Rows:
    with stacks.ours(pinned=False) as ours:
        capacity = await _capacity(ours.server.port)
        began = perf_counter()
        creates, probes = await asyncio.gather(
            _Pool(ours.server.port, _CREATE).offer(capacity * _FACTOR, _SECONDS),
            _Pool(ours.server.port, _PROBE, reuse=False).offer(5, _SECONDS),
        )
        rate = len(creates["201"]) / (perf_counter() - began)
    measure = f"Creates a second when offered {_FACTOR} times its capacity, against that capacity"
    detail = f"capacity {capacity:.0f}; creates {_summary(creates)}; probes {_summary(probes)}"
    yield Row(measure, rate / capacity, "x", detail)


def _summary(by_status: Times) -> str:
    parts = []
    for status, times in sorted(by_status.items()):
        if times := sorted(times):
            p50, p99 = (times[int(len(times) * share)] * 1000 for share in (0.5, 0.99))
            parts.append(f"{status} x {len(times):,} (p50 {p50:.0f} ms, p99 {p99:.0f} ms)")
    return ", ".join(parts)
