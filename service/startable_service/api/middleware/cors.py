"""Which requests need litestar's CORS middleware."""

from collections.abc import Awaitable
from typing import Any

from litestar import Litestar
from litestar.types import Message, Receive, Send

from startable_service.api.http.responses import no_content

_PREFLIGHT = no_content(
    headers=[
        (b"access-control-allow-methods", b"GET, HEAD"),
        (b"access-control-allow-headers", b"*, Authorization"),
    ]
)


class Cors:
    """Stands in front of the middleware, which parses all the headers of every request.

    Some paths are open to every origin, whatever the operator allows for the rest. A browser caches
    what an `<img>` fetched with no `Origin`, and offers it later to a canvas that needs permission.
    So those answers must be the same whoever asks.
    """

    def __init__(self, app: Litestar, open_paths: tuple[str, ...]) -> None:
        middleware: Any = app.asgi_handler
        self._middleware, self._routes = middleware, middleware.app
        self._open_paths = open_paths

    def __call__(self, scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        app = self._routes
        if scope["path"].startswith(self._open_paths):
            app, send = _PREFLIGHT if scope["method"] == "OPTIONS" else app, _allowing_all(send)
        elif b"origin" in dict(scope["headers"]):
            app = self._middleware
        answering: Awaitable[None] = app(scope, receive, send)
        return answering


def _allowing_all(send: Send) -> Send:
    async def allow(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"access-control-allow-origin", b"*")]
        await send(message)

    return allow
