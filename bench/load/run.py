"""Runs Locust in a process of its own, since importing it patches the standard library."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from harness.proxy import Stack

ROOT = Path(__file__).parents[2]


def aimed_at(stack: Stack) -> list[str]:
    """The options that make Locust play against this stack, and watch its servers."""
    metrics = [f"--metrics={replica.url}/metrics" for replica in stack.replicas]
    return ["--host", stack.proxy.url, "--redis", stack.redis.url, *metrics]


def run_locust(options: Sequence[str], **variables: str) -> int:
    """Return Locust's exit code."""
    command = [sys.executable, "-m", "locust", "--config", "bench/load/locust.conf"]
    command += ["--headless", "--loglevel", "WARNING", *options]
    # It gets a process group of its own, so that Ctrl-C stops it once, and before the servers.
    locust = subprocess.Popen(
        command, cwd=ROOT, env=os.environ | variables, stdin=subprocess.DEVNULL, process_group=0
    )
    try:
        return locust.wait()
    except KeyboardInterrupt:
        locust.terminate()
        return locust.wait() or 1
