"""What each worker process does as it starts, and when it is told to stop."""

import asyncio
import gc
import multiprocessing
import signal
from types import FrameType

from litestar import Litestar
from litestar.types import ASGIApp

from startable_service.api.app import create_app
from startable_service.logs import configure_logs
from startable_service.settings import Settings


def worker_app(settings: Settings) -> ASGIApp:
    configure_logs(settings.log_level)
    return create_app(
        settings,
        on_startup=[_end_streams_on_stop_signal, _stop_with_parent, _tune_garbage_collector],
    )


def _end_streams_on_stop_signal(app: Litestar) -> None:
    """uvicorn waits for open requests before it shuts the app down, and a stream never ends."""
    loop = asyncio.get_running_loop()
    uvicorn_handlers = {n: signal.getsignal(n) for n in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(app.state["referee"].feeds.stop)
        if callable(handler := uvicorn_handlers[signal.Signals(number)]):
            handler(number, frame)

    for number in uvicorn_handlers:
        signal.signal(number, handle)


def _stop_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would go on holding the port."""
    if parent := multiprocessing.parent_process():
        loop = asyncio.get_running_loop()

        def stop() -> None:
            loop.remove_reader(parent.sentinel)
            signal.raise_signal(signal.SIGTERM)

        loop.add_reader(parent.sentinel, stop)


def _tune_garbage_collector() -> None:
    """Full collections cause the slowest requests, so run fewer, and skip what start-up made."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
