"""The listening socket, and taking connections from it."""

import asyncio
import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any

from startable_service.failure import Failure
from startable_service.server import connection_limits

BACKLOG = 4096
_MANY_FILES = 2**20

_opening: set[asyncio.Task[Any]] = set()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise Failure(f"cannot listen on {host} port {port}: {reason}") from None

    # Each connection inherits these.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # The kernel would hold megabytes for a client that does not read, and so hide it from us.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 128 * 1024)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux then drops stalled and vanished clients itself
        milliseconds = int(connection_limits.CLIENT_TIMEOUT_SECONDS * 1000)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
    return listener


def allow_many_connections() -> None:
    """Each stream is a file descriptor, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS says that there is no hard limit, yet refuses a soft one that it finds too high.
        wanted = _MANY_FILES if hard == resource.RLIM_INFINITY else hard
        while soft != resource.RLIM_INFINITY and wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                break
            wanted = wanted * 3 // 4


def accept(listener: socket.socket, **for_connection: Any) -> connection_limits.Connection:
    """Make the protocol for a new connection, and accept all the others that are waiting.

    uvloop accepts only one in each turn of the loop. Under load the rest, probes among them, would
    wait in the kernel, where load shedding can neither see nor refuse them.
    """
    protocol = partial(connection_limits.Connection, **for_connection)
    loop = asyncio.get_running_loop()
    if not isinstance(loop, asyncio.BaseEventLoop):  # Python's own loops take them all
        with suppress(OSError):  # no more are waiting
            for _ in range(BACKLOG):
                task = loop.create_task(
                    loop.connect_accepted_socket(protocol, listener.accept()[0])
                )
                task.add_done_callback(_opening.discard)
                _opening.add(task)
    return protocol()
