"""The application factory."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType

from litestar import Litestar
from litestar.config.cors import CORSConfig

from startable_service.api.http.problems import answer_error
from startable_service.api.middleware.cors import Cors
from startable_service.api.middleware.request_log import RequestLog
from startable_service.api.routes import ROUTES
from startable_service.api.routes.stella import PICTURE_PATHS
from startable_service.logs import configure_logs
from startable_service.referee.referee import running
from startable_service.settings import Settings


def create_app(settings: Settings) -> RequestLog:
    configure_logs(settings.log_level)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with running(settings) as referee:
            app.state["referee"] = referee
            # uvicorn waits for open requests before it ends the lifespan, and streams never end.
            _on_stop_signal(referee.feeds.stop)
            _calm_the_collector()
            yield

    cors = CORSConfig(
        allow_origins=list(settings.cors_origins),
        allow_methods=["GET", "HEAD", "POST", "PUT", "DELETE"],
        expose_headers=["Location", "Retry-After", "Idempotent-Replayed", "Date", "X-Request-Id"],
    )
    app = Litestar(
        ROUTES,
        lifespan=[lifespan],
        cors_config=cors,
        exception_handlers={Exception: answer_error},
        logging_config=None,
        openapi_config=None,  # see `openapi/`
    )
    app.asgi_handler = Cors(app, PICTURE_PATHS)
    return RequestLog(app)


def _on_stop_signal(callback: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(handler := uvicorns[signal.Signals(number)]):
            handler(number, frame)

    for number in uvicorns:
        signal.signal(number, handle)


def _calm_the_collector() -> None:
    """Full collections are the slowest requests. Skip what start-up made, and run them rarely."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
