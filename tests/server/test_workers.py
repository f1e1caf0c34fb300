"""Several worker processes, and the limit on open files that each inherits."""

import resource
import signal
import socket
import time
from contextlib import suppress

import psutil
import pytest

from harness.processes import wait_until
from startable_service.server.listener import allow_many_connections
from tests.support.client import Api, ok
from tests.support.patched import patched
from tests.support.server_log import logged

# With this, uvicorn's own check would kill a worker that did not answer it at once.
HASTY = "import uvicorn; uvicorn.Config.timeout_worker_healthcheck = property(*[lambda *_: 0] * 2)"


def workers_of(server):
    with suppress(psutil.Error):
        children = psutil.Process(server.pid).children()
        return {child for child in children if "--multiprocessing-fork" in child.cmdline()}
    return set()


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_slow_worker_is_left_a_dead_one_is_replaced_and_all_end_with_their_parent(
    owned, redis, tmp_path
):
    server = owned(patched(tmp_path, HASTY, "--workers", "2", "--redis-url", redis.url))
    wait_until(lambda: len(workers_of(server)) == 2)
    first = workers_of(server)
    for worker in first:
        worker.suspend()
    time.sleep(1)  # two of the parent's checks
    assert workers_of(server) == first
    for worker in first:
        worker.resume()
    ok(Api(server.url).get("/healthz"))

    victim = first.pop()
    victim.kill()
    wait_until(lambda: len(workers_of(server) - {victim}) == 2)
    assert [line["pid"] for line in logged(server, "worker_died")] == [victim.pid]

    # One worker is serving a stream, and the other is probably still starting.
    last = workers_of(server)
    try:
        with Api(server.url).create().stream():
            server.signal(signal.SIGKILL)
            wait_until(lambda: all(map(has_ended, last)))
    finally:
        for worker in last:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
    socket.create_server(("127.0.0.1", server.port)).close()


@pytest.mark.parametrize(
    ("soft", "hard", "allowed", "at_least"),
    [
        (1024, 524_288, 524_288, 524_288),
        (256, resource.RLIM_INFINITY, 61_440, 46_000),
        (256, resource.RLIM_INFINITY, 10_240, 7_600),
        (10_240, resource.RLIM_INFINITY, 10_240, 10_240),
    ],
    ids=["Linux", "macOS", "older macOS", "already raised"],
)
def test_the_limit_on_open_files_is_raised(monkeypatch, soft, hard, allowed, at_least):
    limits = [(soft, hard)]

    def setrlimit(_, wanted):
        if not 0 < wanted[0] <= allowed:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    allow_many_connections()
    assert limits[-1][0] >= at_least
    assert limits[-1][1] == hard
