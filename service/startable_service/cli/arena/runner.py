"""Playing many deals, on many cores."""

import os
import signal
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread

from rich.console import Console
from rich.progress import track

from startable_service.cli.arena.contest import Contest, Tallies
from startable_service.failure import Failure

MOST_BATCHES = 2000  # enough for a smooth progress bar


def play_all(contest: Contest, seeds: Sequence[str], jobs: int) -> list[Tallies]:
    """The tallies of each deal, in order. One job runs in this process, where a debugger works."""
    jobs = min(jobs, len(seeds))
    if jobs == 1:
        return _watched(map(contest.play_deal, seeds), len(seeds))
    # A fork would break a bot whose library has started threads, or opened a GPU.
    with ProcessPoolExecutor(jobs, get_context("spawn"), _end_with_the_command) as pool:
        size = 1 + len(seeds) // MOST_BATCHES
        try:
            # Not `pool.map`: at Ctrl-C it cancels behind the pool's back, and Python 3.11 trips.
            starts = range(0, len(seeds), size)
            batches = [pool.submit(_play_batch, contest, seeds[i : i + size]) for i in starts]
            return _watched((deal for batch in batches for deal in batch.result()), len(seeds))
        except BrokenProcessPool:
            raise Failure("a bot's process died. Run with --jobs 1 to see why.") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _play_batch(contest: Contest, seeds: Sequence[str]) -> list[Tallies]:
    return list(map(contest.play_deal, seeds))


def _watched(deals: Iterable[Tallies], total: int) -> list[Tallies]:
    if total > 1 and sys.stderr.isatty():
        deals = track(deals, "Playing", total, console=Console(stderr=True), transient=True)
    return list(deals)


def _end_with_the_command() -> None:
    """Make a worker stop silently at Ctrl-C, and never outlive a command that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def wait() -> None:
        if command := parent_process():
            command.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()
