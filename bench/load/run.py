"""Runs Locust against a stack on this machine, and watches the stack's memory meanwhile."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from harness.processes import Process
from harness.proxy import Stack

ROOT = Path(__file__).parents[2]
_SAMPLE_SECONDS = 15


def run_locust(stack: Stack, api_key: str, options: Sequence[str], apps: str = "") -> int:
    """`options` are Locust's and the locustfile's. Return Locust's exit code."""
    command = [sys.executable, "-m", "locust", "--config", "bench/load/locust.conf", "--headless"]
    command += ["--host", stack.proxy.url, *options]
    servers: dict[str, Process] = {
        **{f"replica {number}": server for number, server in enumerate(stack.replicas, 1)},
        "redis": stack.redis,
        "nginx": stack.proxy,
    }
    _print_row("Resident MiB", list(servers))
    began = time.monotonic()
    environment = {**os.environ, "STARTABLE_API_KEYS": api_key, "STARTABLE_APPS": apps}
    # In a group of its own, so that Ctrl-C stops it once, and before the servers.
    locust = subprocess.Popen(
        command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, process_group=0
    )
    try:
        while locust.returncode is None:
            sizes = [_resident_mib(server) for server in servers.values()]
            _print_row(f"after {time.monotonic() - began:.0f} s", sizes)
            with suppress(subprocess.TimeoutExpired):
                locust.wait(_SAMPLE_SECONDS)
    finally:
        locust.terminate()
        locust.wait()
    return locust.returncode


def _resident_mib(server: Process) -> str:
    """With its workers."""
    try:
        parent = psutil.Process(server.pid)
        return f"{sum(p.memory_info().rss for p in [parent, *parent.children()]) / 2**20:.1f}"
    except psutil.NoSuchProcess:
        return "-"


def _print_row(label: str, cells: Sequence[str]) -> None:
    print(f"{label:<14}", *(f"{cell:>10}" for cell in cells), flush=True)
