"""Playing many deals, on many cores."""

import os
import signal
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from msgspec.structs import replace
from rich.console import Console
from rich.progress import track

from startable_service.cli.arena.contest import Contest, Tallies
from startable_service.cli.arena.time_limit import TimeLimit
from startable_service.failure import Failure

MAX_BATCHES = 2000  # enough for a smooth progress bar


def play_all(
    contest: Contest, seeds: Sequence[str], jobs: int, move_seconds: float | None
) -> list[Tallies]:
    """The tallies of each deal, in order."""
    jobs = min(jobs, len(seeds))
    if jobs == 1 and move_seconds is None:  # play in this process, where a debugger works
        return _with_progress(map(contest.play_deal, seeds), len(seeds))
    with TemporaryDirectory(prefix="startable-arena-") as folder:
        limit = None if move_seconds is None else TimeLimit(move_seconds, Path(folder))
        try:
            return _play_in_workers(replace(contest, time_limit=limit), seeds, jobs)
        except BrokenProcessPool:
            if limit and (overrun := limit.overrun()):
                raise Failure(overrun) from None
            advice = "Run with --jobs 1 and no time limit to see why."
            raise Failure(f"a bot's process died. {advice}") from None


def _play_in_workers(contest: Contest, seeds: Sequence[str], jobs: int) -> list[Tallies]:
    # Workers are spawned, since a fork breaks a library that has started threads or opened a GPU.
    with ProcessPoolExecutor(jobs, get_context("spawn"), _exit_with_parent) as pool:
        size = 1 + len(seeds) // MAX_BATCHES
        try:
            # `pool.map` cancels its futures at Ctrl-C, which makes Python 3.11's pool crash.
            starts = range(0, len(seeds), size)
            batches = [pool.submit(_play_batch, contest, seeds[i : i + size]) for i in starts]
            deals = (deal for batch in batches for deal in batch.result())
            return _with_progress(deals, len(seeds))
        finally:
            pool.shutdown(cancel_futures=True)


def _play_batch(contest: Contest, seeds: Sequence[str]) -> list[Tallies]:
    return list(map(contest.play_deal, seeds))


def _with_progress(deals: Iterable[Tallies], total: int) -> list[Tallies]:
    if total > 1 and sys.stderr.isatty():
        deals = track(deals, "Playing", total, console=Console(stderr=True), transient=True)
    return list(deals)


def _exit_with_parent() -> None:
    """Make a worker stop silently at Ctrl-C, and never outlive a command that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()
