"""Which pages on other origins may call the API."""

from collections.abc import Awaitable, Sequence
from typing import Any

from litestar.config.cors import CORSConfig
from litestar.types import ASGIApp, Message, Receive, Send

from startable_service.api.http.responses import no_content

_PREFLIGHT = no_content(
    headers=[
        (b"access-control-allow-methods", b"GET, HEAD"),
        (b"access-control-allow-headers", b"*, Authorization"),
    ]
)


def cors_config(origins: Sequence[str]) -> CORSConfig:
    return CORSConfig(
        allow_origins=list(origins),
        allow_methods=["GET", "HEAD", "POST", "PUT", "DELETE"],
        expose_headers=["Location", "Retry-After", "Idempotent-Replayed", "Date", "X-Request-Id"],
    )


class OpenToAllOrigins:
    """Lets any origin read some paths, whatever the operator allows for the rest.

    A browser caches what an `<img>` fetched without an `Origin` header, and later offers that copy
    to a canvas, which needs permission. So a picture's response must be the same whoever asks. And
    a site that may not embed the table must still load the script that tells it so.
    """

    def __init__(self, app: ASGIApp, path_prefixes: tuple[str, ...]) -> None:
        self._app = app
        self._path_prefixes = path_prefixes

    def __call__(self, scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        if not scope.get("path", "").startswith(self._path_prefixes):
            return self._app(scope, receive, send)

        async def send_with_permission(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"access-control-allow-origin", b"*")]
            await send(message)

        if scope["method"] == "OPTIONS" and b"origin" in dict(scope["headers"]):
            return _PREFLIGHT(scope, receive, send_with_permission)
        # Litestar's CORS middleware leaves a request alone if it has no `Origin`.
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"origin"]
        return self._app(scope, receive, send_with_permission)
