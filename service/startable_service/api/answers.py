"""Writing an answer."""

from collections.abc import Iterable

from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec import json

Header = tuple[bytes, bytes]

encode = json.Encoder().encode

NO_STORE = (b"cache-control", b"no-store")
_REPLAYED = (b"idempotent-replayed", b"true")


def answer(
    value: object, status: int = 200, *, replayed: bool = False, location: str | None = None
) -> ASGIApp:
    """JSON that no cache may keep, since it may hold a seat's secrets."""
    headers = [NO_STORE]
    if replayed:
        headers.append(_REPLAYED)
    if location:
        headers.append((b"location", location.encode()))
    return content(encode(value), "application/json", headers, status)


def content(
    body: bytes, media_type: str, headers: Iterable[Header] = (), status: int = 200
) -> ASGIApp:
    described = [(b"content-type", media_type.encode()), (b"content-length", b"%d" % len(body))]
    return _answer(status, [*described, *headers], body)


def no_content(status: int = 204, headers: Iterable[Header] = ()) -> ASGIApp:
    return _answer(status, list(headers), b"")


def _answer(status: int, headers: list[Header], body: bytes) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": False})

    return respond
