"""Reading a request's body."""

import re
from typing import Any

from litestar.datastructures import Headers
from litestar.types import Receive

from startable_service.decoding import BadInput, decode
from startable_service.sessions.commands.posted_move import PostedMove
from startable_service.sessions.commands.requests import Rematch
from startable_service.sessions.model.refusal import Refusal

MAX_BODY_BYTES = 1024 * 1024
_REMATCH_FIELD = re.compile(rb"""return_seats|\bfresh["']?\s*[:=]""")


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


def parse_body(data: bytes, expected: Any, headers: Headers) -> Any:
    """Read JSON, whatever the `Content-Type` says. No body is the same as `{}`."""
    try:
        return _parse(data or b"{}", expected)
    except BadInput:
        if any(each.lower() != "identity" for each in headers.getall("content-encoding", ())):
            detail = "The body has a `Content-Encoding`. Send plain JSON, not gzip or br."
            raise BadInput(detail) from None
        raise


def _parse(data: bytes, expected: Any) -> Any:
    if expected is PostedMove:
        return PostedMove.read(data)
    # Release 1.0 took any body for a rematch, so one that names no field of ours is still ignored.
    if expected is Rematch and not _REMATCH_FIELD.search(data.replace(b"\0", b"")):
        return Rematch()
    return decode(data, expected)
