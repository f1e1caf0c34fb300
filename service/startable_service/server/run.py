"""Starting the server and its workers."""

import asyncio
import os
import socket
import sys
from functools import partial
from tempfile import TemporaryDirectory

import structlog
import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess
from uvicorn.supervisors.multiprocess import Process

from startable_service import metrics
from startable_service.configured_store import open_configured_store
from startable_service.decks import read_decks
from startable_service.failure import Failure
from startable_service.logs import configure_logs
from startable_service.server.lifecycle import worker_app
from startable_service.server.listener import BACKLOG, accept, allow_many_connections, listen
from startable_service.settings import Settings, startup_warnings
from startable_service.store.protocol import StoreRefused, StoreUnavailable

_WINDOWS = sys.platform == "win32"

_log = structlog.get_logger()


def serve(settings: Settings) -> None:
    _check_combinations(settings)
    # The decks, port and store are tried here, where a failure can still be one plain line.
    read_decks(settings.decks)
    with listen(settings.host, settings.port) as listener:
        store, warnings = asyncio.run(_check_store(settings))
        allow_many_connections()
        configure_logs(settings.log_level)
        print(f"Startable keeps its sessions in {store}.\nOpen {_address(listener)}", flush=True)
        for warning in warnings:
            _log.warning("store_warning", detail=warning)
        for warning in startup_warnings(settings, os.environ):
            _log.warning("setting_warning", detail=warning)

        config = uvicorn.Config(
            partial(worker_app, settings),
            factory=True,
            interface="asgi3",
            workers=settings.workers,
            lifespan="on",
            http=partial(accept, listener),  # type: ignore[arg-type]
            ws="none",
            log_config=None,
            access_log=False,  # it would log query strings, and so tokens
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=list(settings.trusted_proxies),
            backlog=BACKLOG,
            timeout_keep_alive=75,  # longer than a proxy's, so that the proxy closes first
            timeout_graceful_shutdown=6,
        )
        if settings.workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            with TemporaryDirectory(prefix="startable-metrics-") as shared:
                os.environ[metrics.SHARED_DIR] = shared
                _Workers(config, [listener]).run()


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """Replace dead workers. uvicorn's own check would also kill one that is slow to start."""
        for index, worker in enumerate(self.processes):
            if worker.exitcode is None or self.should_exit.is_set():
                continue
            _log.error("worker_died", pid=worker.pid, exit_code=worker.exitcode)
            if worker.exitcode == STARTUP_FAILURE:  # another would fail in the same way
                self.should_exit.set()
            else:
                self.processes[index] = Process(self.config, self.sockets)
                self.processes[index].start()


def _check_combinations(settings: Settings) -> None:
    if settings.workers > 1 and _WINDOWS:
        raise Failure("more than 1 worker cannot work on Windows: start several servers instead")
    if settings.redis_url:
        return
    if settings.workers > 1:
        raise Failure(
            "more than 1 worker needs --redis-url: with the embedded store, one process cannot "
            "tell another that a session changed"
        )
    if settings.redis_password or settings.redis_wait_replicas not in ("auto", 0):
        raise Failure(
            "Redis's password or replicas are set, but STARTABLE_REDIS_URL is not, so the games "
            "would go in a local file"
        )


async def _check_store(settings: Settings) -> tuple[str, list[str]]:
    try:
        store = open_configured_store(settings)
    except StoreUnavailable as error:
        raise Failure(str(error)) from None
    try:
        return store.description, await store.check()
    except StoreUnavailable as error:
        trouble = "use" if isinstance(error, StoreRefused) else "reach"
        raise Failure(f"cannot {trouble} {store.description}: {error}") from None
    finally:
        await store.close()


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
