"""Reading a request's body."""

from typing import Any

from litestar.datastructures import Headers
from litestar.types import Receive

from startable_service.decoding import BadInput, decode
from startable_service.sessions.commands.posted_move import PostedMove
from startable_service.sessions.model.refusal import Refusal

MAX_BODY_BYTES = 1024 * 1024


async def receive_body(receive: Receive, headers: Headers) -> bytes:
    size = int(headers.get("content-length", 0))
    body = bytearray()
    more = True
    while more and size <= MAX_BODY_BYTES:
        message = await receive()
        if message["type"] != "http.request":
            raise BadInput("The connection closed before the body ended.")
        body += message["body"]
        size, more = len(body), message["more_body"]
    if more or size > MAX_BODY_BYTES:
        raise Refusal("too_large", f"A body may have {MAX_BODY_BYTES} bytes at most.")
    return bytes(body)


def parse_body(data: bytes, expected: Any) -> Any:
    """Read JSON, whatever the `Content-Type` says. No body is the same as `{}`."""
    data = data or b"{}"
    return PostedMove.read(data) if expected is PostedMove else decode(data, expected)
