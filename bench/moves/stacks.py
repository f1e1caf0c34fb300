"""The two systems, each as processes whose CPU can be read."""

import asyncio
import json
import os
import subprocess
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from bench.moves.driver import API_KEY, Driver
from harness.processes import Process, Redis, Server, free_port
from harness.replication import Node

_PEER = Path(__file__).parents[1] / "peer"

# The disk's speed would hide the differences between servers, so no Redis here writes to it.
NO_DISK = ("--appendonly", "no")

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, OTHER_CORES = CORES[:1], CORES[1:] or CORES


@dataclass
class Ours:
    server: Server
    stores: list[Process]
    driver: Driver
    metered: list[Process]

    async def cost(self, moves: Awaitable[int]) -> float:
        return await _cost(self.metered, moves)

    def syncs(self) -> float:
        """How often the embedded store has synced a commit to the disk."""
        page = httpx.get(f"{self.server.url}/metrics", trust_env=False).text
        samples = (it for family in text_string_to_metric_families(page) for it in family.samples)
        return {it.name: it.value for it in samples}["startable_store_syncs_total"]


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
    workers: int = 1, *, replicas: int = 1, pinned: bool = True, app: Any = None
) -> Iterator[Ours]:
    """The service on one Redis."""
    settings: dict[str, object] = {"workers": workers}
    if app:
        settings |= {"apps": json.dumps({"bench": app}), "api_keys": API_KEY}
    with (
        _folder() as folder,
        Redis(folder, *NO_DISK) as redis,
        _serving(folder, [redis], settings, replicas, pinned) as served,
    ):
        yield served


@contextmanager
def replicated(wait_replicas: int | str) -> Iterator[Ours]:
    """The service on a Redis master that has one replica."""
    with (
        _folder() as folder,
        Node(folder / "master", *NO_DISK) as master,
        Node(folder / "replica", *NO_DISK) as replica,
    ):
        replica.ask("REPLICAOF", "127.0.0.1", master.port)
        replica.wait_for_copy(master)
        with _serving(folder, [master, replica], {"redis_wait_replicas": wait_replicas}) as served:
            yield served


@contextmanager
def embedded() -> Iterator[Ours]:
    with _folder() as folder, _serving(folder, [], {}) as served:
        yield served


@contextmanager
def _serving(
    folder: Path,
    stores: Sequence[Redis],
    settings: dict[str, object],
    replicas: int = 1,
    pinned: bool = True,
) -> Iterator[Ours]:
    """The other settings are the defaults, request log included, but for the create limit."""
    settings = settings | {"creates_per_minute": 0}
    if stores:
        settings |= {"redis_url": stores[0].url, "redis_allow_loss": True}
    with ExitStack() as stack:
        with _on(SERVER_CORE if pinned else CORES):
            servers = [
                stack.enter_context(Server(folder, None, **settings)) for _ in range(replicas)
            ]
        driver = Driver(*(server.port for server in servers))
        yield Ours(servers[0], [*stores], driver, [*servers, *stores])


@contextmanager
def peer(sockets: int, store: Literal["memory", "redis", "files"]) -> Iterator[Peer]:
    _install_peer()
    with ExitStack() as stack:
        folder, port = stack.enter_context(_folder()), free_port()
        stores = [stack.enter_context(Redis(folder, *NO_DISK))] if store == "redis" else []
        command = ["node", str(_PEER / "server.js"), str(port), store, *(it.url for it in stores)]
        with _on(SERVER_CORE):
            server = stack.enter_context(Process(command, port, folder, {"NODE_ENV": "production"}))
        moves_each = 2 if store == "files" else 12  # so that each batch takes about as long
        command = ["node", str(_PEER / "driver.js"), str(port), str(sockets), str(moves_each)]
        driver = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        stack.enter_context(driver)
        stack.callback(driver.kill)
        yield Peer([server, *stores], driver)


@cache
def _install_peer() -> None:
    subprocess.run(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=_PEER, check=True)


@contextmanager
def _folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="startable-bench-") as folder:
        yield Path(folder)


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
