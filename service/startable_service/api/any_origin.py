"""Some paths are open to every origin, whatever the operator allows for the rest.

A browser caches what an `<img>` fetched with no `Origin`, and offers it later to a canvas that
needs permission. So these answers must be the same whoever asks, which CORS middleware does not do.
"""

from typing import Any

from litestar.types import ASGIApp, Message, Receive, Send

from startable_service.api.answers import no_content

_PREFLIGHT = no_content(
    headers=[
        (b"access-control-allow-methods", b"GET, HEAD"),
        (b"access-control-allow-headers", b"*, Authorization"),
    ]
)


class AnyOrigin:
    def __init__(self, app: ASGIApp, prefixes: tuple[str, ...]) -> None:
        self._app = app
        self._prefixes = prefixes

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(self._prefixes):
            return await self._app(scope, receive, send)

        async def allow(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"access-control-allow-origin", b"*")]
            await send(message)

        # With no `Origin` to see, the middleware within adds nothing.
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"origin"]
        answer = _PREFLIGHT if scope["method"] == "OPTIONS" else self._app
        return await answer(scope, receive, allow)
