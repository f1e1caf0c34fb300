"""The time limit for a move.

A bot may be stuck where no exception can reach it, such as in native code. So a move that takes too
long ends its whole worker process, through the watchdog in Python's `faulthandler`. The worker
keeps a description of its current move in a file, and the command reads that file afterwards.
"""

import faulthandler
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

_ARENA = str(Path(__file__).parent)
_STACKS_FOLLOW = "\nTimeout ("  # how the watchdog's output begins


class TimeLimit(Struct, frozen=True):
    seconds: float
    folder: Path  # holds a file for each worker

    @contextmanager
    def enforced(self, description: str) -> Iterator[None]:
        """End this process if the block takes too long, and leave the description behind."""
        with (self.folder / str(os.getpid())).open("a", encoding="utf-8") as file:
            file.truncate(0)
            print(description, file=file, flush=True)
            faulthandler.dump_traceback_later(self.seconds, file=file, exit=True)
            try:
                yield
            finally:
                faulthandler.cancel_dump_traceback_later()

    def overrun(self) -> str | None:
        """The description of a move that took too long, if one did, and where its bot was."""
        for file in self.folder.iterdir():
            description, _, stacks = file.read_text("utf-8").partition(_STACKS_FOLLOW)
            for stack in stacks.split("(most recent call first):\n"):
                if f"{_ARENA}{os.sep}contest.py" in stack:  # the thread that plays the games
                    frames = takewhile(lambda line: _ARENA not in line, stack.splitlines())
                    return "\n".join([description, "The bot was at (latest call first):", *frames])
        return None
