"""Responses, as small ASGI apps. They cost less to build than litestar's `Response`."""

from collections.abc import Iterable

from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec import json

Header = tuple[bytes, bytes]

encode = json.Encoder().encode

NO_STORE = (b"cache-control", b"no-store")
NO_SNIFFING = (b"x-content-type-options", b"nosniff")


def content(
    body: bytes, media_type: str, headers: Iterable[Header] = (), status: int = 200
) -> ASGIApp:
    described = [(b"content-type", media_type.encode()), (b"content-length", b"%d" % len(body))]
    return _response(status, [*described, *headers], body)


def no_content(status: int = 204, headers: Iterable[Header] = ()) -> ASGIApp:
    return _response(status, list(headers), b"")


def _response(status: int, headers: list[Header], body: bytes) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": False})

    return respond
