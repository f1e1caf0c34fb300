"""A real server in which something has been changed."""

import sys

from harness.processes import Process, free_port


def patched(folder, code, *flags):
    """A server that runs this code first."""
    port = free_port()
    script = f"import sys\n{code}\nfrom startable_service.cli import main\nmain()"
    command = [sys.executable, "-c", script, "serve", "--port", str(port), *flags]
    server = Process(command, port, folder)
    server.url = f"http://127.0.0.1:{port}"
    return server


_MOVABLE_CLOCK = """
import pathlib, time
from startable_service import now
now.correct = lambda *bounds: 0  # or else Redis's clock would undo each skip
real, ahead = time.time_ns, pathlib.Path("seconds-ahead")
time.time_ns = lambda: real() + int(float(ahead.read_text()) * 10**9)
"""
_NO_GRACE = """
from startable_service.referee.jobs import grace
grace.LONGEST_GRACE_SECONDS = 0
"""


def with_movable_clock(folder, *flags, code="", grace=False):
    """A server whose wall clock `skip(seconds)` puts forward. Give it a store of its own.

    To the server a skip looks like a sleep, but clocks get no grace period unless it is asked for.
    """
    ahead, draft = folder / "seconds-ahead", folder / "seconds-ahead.new"
    ahead.write_text("0")

    def skip(seconds):
        draft.write_text(str(float(ahead.read_text()) + seconds))
        draft.replace(ahead)

    server = patched(folder, _MOVABLE_CLOCK + ("" if grace else _NO_GRACE) + code, *flags)
    server.skip = skip
    return server
