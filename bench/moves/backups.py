"""How the time and the memory of a backup and a restore grow with the store."""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import psutil
from msgspec.structs import replace

from bench.moves.rows import Row, Rows
from harness.processes import Redis, Server
from startable_service.store.ids import new_id
from startable_service.store.protocol import WholeSession
from startable_service.store.sqlite.backups import writing
from startable_service.store.sqlite.store import SqliteStore

FEW, MANY = 2_000, 20_000


class _Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mib: float


async def backups() -> Rows:
    game = await _finished_game()
    few, many = await _costs(game, FEW), await _costs(game, MANY)
    sizes = f"{MANY:,} sessions against {FEW:,}"
    for name, small in few.items():
        large = many[name]
        yield Row(
            f"{name}: CPU for each session, {sizes}",
            (large.cpu_seconds / MANY) / (small.cpu_seconds / FEW),
            "x",
            f"{large.cpu_seconds:.1f} s of CPU against {small.cpu_seconds:.1f}; "
            f"{large.seconds:.1f} s in all against {small.seconds:.1f}",
        )
        yield Row(
            f"{name}: peak memory, {sizes}",
            large.peak_mib / small.peak_mib,
            "x",
            f"{large.peak_mib:.0f} MiB against {small.peak_mib:.0f}",
        )


async def _finished_game() -> WholeSession:
    setup = {"game": "startups", "seats": [{"bot": "random"}] * 4, "seed": "backups"}
    with TemporaryDirectory() as folder:
        with Server(Path(folder), data_dir=folder) as server:
            async with httpx.AsyncClient() as client:
                created = await client.post(f"{server.url}/v1/sessions", json=setup)
        store = SqliteStore(Path(folder))
        game = await store.contents.read_session(created.json()["session"]["id"])
        await store.close()
    assert game
    return game


async def _costs(game: WholeSession, copies: int) -> dict[str, _Cost]:
    with TemporaryDirectory() as folder, Redis(Path(folder, "redis")) as redis:
        await _write_copies(game, copies, backup := Path(folder, "backup"))
        stores = {
            "the embedded store": f"--data-dir={folder}/data",
            "Redis": f"--redis-url={redis.url}",
        }
        return {
            f"`startable {command}` on {store}": _cost_of(command, str(backup), flag)
            for store, flag in stores.items()
            for command in ("restore", "backup")
        }


async def _write_copies(game: WholeSession, copies: int, path: Path) -> None:
    path.touch()
    async with writing(path) as backup:
        for _ in range(copies):
            id = new_id()
            head = game.head.replace(game.id.encode(), id.encode())
            await backup.write_session(replace(game, id=id, head=head), replace=False)


def _cost_of(*arguments: str) -> _Cost:
    began, cpu_before, peak = time.monotonic(), _cpu_of_ended_children(), 0
    command = [sys.executable, "-m", "startable_service", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        # It is sampled, since the peak that Linux reports for a child counts its parent's memory.
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
            time.sleep(0.05)
        if process.returncode:
            raise RuntimeError(process.communicate()[1])
    return _Cost(time.monotonic() - began, _cpu_of_ended_children() - cpu_before, peak / 2**20)


def _cpu_of_ended_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
