"""The two systems, each as processes whose CPU can be read."""

import asyncio
import json
import os
import subprocess
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from bench.moves.driver import API_KEY, Driver
from harness.processes import Process, Redis, Server, free_port
from harness.releases import released_server

PEER = Path(__file__).parents[1] / "peer"

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, OTHER_CORES = CORES[:1], CORES[1:] or CORES


@dataclass
class Ours:
    server: Server
    redis: Redis
    driver: Driver
    metered: list[Process]

    async def cost(self, moves: Awaitable[int]) -> float:
        return await _cost(self.metered, moves)


@dataclass
class Peer:
    processes: list[Process]
    driver: "subprocess.Popen[bytes]"

    async def cost(self) -> float:
        return await _cost(self.processes, asyncio.to_thread(self._play_batch))

    def _play_batch(self) -> int:
        assert self.driver.stdin is not None
        assert self.driver.stdout is not None
        self.driver.stdin.write(b"\n")
        return int(self.driver.stdout.readline())


@contextmanager
def ours(
    workers: int = 1, *, replicas: int = 1, pinned: bool = True, app: Any = None, release: str = ""
) -> Iterator[Ours]:
    """Default settings, request log included, but for the create limit.

    With `release`, it is that earlier release and not this checkout.
    """
    os.sched_setaffinity(0, OTHER_CORES)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder))
        settings = {"redis_url": redis.url, "workers": workers, "creates_per_minute": 0}
        if app:
            settings |= {"apps": json.dumps({"bench": app}), "api_keys": API_KEY}
        start = (
            partial(released_server, release, folder) if release else partial(Server, folder, None)
        )
        with _on(SERVER_CORE if pinned else CORES):
            servers = [stack.enter_context(start(**settings)) for _ in range(replicas)]
        yield Ours(servers[0], redis, Driver(*(s.port for s in servers)), [*servers, redis])


@contextmanager
def peer(sockets: int, *, on_redis: bool) -> Iterator[Peer]:
    with ExitStack() as stack:
        folder, port = Path(stack.enter_context(TemporaryDirectory())), free_port()
        stores = [stack.enter_context(Redis(folder))] if on_redis else []
        command = ["node", str(PEER / "server.js"), str(port), *(store.url for store in stores)]
        with _on(SERVER_CORE):
            server = stack.enter_context(Process(command, port, folder, {"NODE_ENV": "production"}))
        command = ["node", str(PEER / "driver.js"), str(port), str(sockets)]
        driver = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        stack.enter_context(driver)
        stack.callback(driver.kill)
        yield Peer([server, *stores], driver)


@contextmanager
def _on(cores: Sequence[int]) -> Iterator[None]:
    """Processes started here inherit these cores. The drivers and Redis keep off the server's."""
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, OTHER_CORES)


async def _cost(processes: Sequence[Process], moves: Awaitable[int]) -> float:
    """Microseconds of user and system time for each move."""

    def spent() -> float:
        times = [psutil.Process(process.pid).cpu_times() for process in processes]
        return sum(each.user + each.system for each in times)

    before = spent()
    count = await moves
    return (spent() - before) / count * 1e6
