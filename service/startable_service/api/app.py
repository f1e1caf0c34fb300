"""The application factory."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.datastructures import State
from litestar.types import ASGIApp, LifespanHook

from startable_service.api.http.problems import problem_response
from startable_service.api.middleware.cors import OpenToAllOrigins, cors_config
from startable_service.api.middleware.load_shedding import LoadShedding
from startable_service.api.middleware.request_log import RequestLog
from startable_service.api.routes import ROUTES
from startable_service.api.routes.pages import SCRIPT_PATHS
from startable_service.api.routes.stella_deck import PICTURE_PATHS
from startable_service.referee.referee import running
from startable_service.settings import Settings


def create_app(settings: Settings, on_startup: Sequence[LifespanHook] = ()) -> ASGIApp:
    """Guards, hooks and middleware that are added to this `Litestar` apply to every route."""
    app = Litestar(
        ROUTES,
        state=State({"settings": settings}),
        lifespan=[_referee],
        on_startup=on_startup,
        cors_config=cors_config(settings.cors_origins),
        exception_handlers={Exception: problem_response},
        logging_config=None,
        openapi_config=None,  # `openapi/` writes the document from the routes' contracts
    )
    # These wrap the whole app, because litestar's own middleware runs only once a route matches.
    return LoadShedding(RequestLog(OpenToAllOrigins(app, (*PICTURE_PATHS, *SCRIPT_PATHS))))


@asynccontextmanager
async def _referee(app: Litestar) -> AsyncIterator[None]:
    async with running(app.state["settings"]) as referee:
        app.state["referee"] = referee
        yield
