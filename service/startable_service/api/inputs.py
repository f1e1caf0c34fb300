"""Reading a request, strictly. The OpenAPI document is written from the same parameters."""

import re
from collections.abc import Sequence
from functools import cached_property
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Annotated, Any, Generic, Literal, TypeVar

import litestar
import msgspec
from litestar.types import Receive
from msgspec import Meta, Struct

from startable_engine.hosting import Language
from startable_service.decoding import BadInput, accepted, decode
from startable_service.sessions.attempt import Attempt
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.requests import AppsOwnId, Rematch

Request = litestar.Request[Any, Any, Any]
T = TypeVar("T")

MAX_BODY_BYTES = 1024 * 1024


class Parameter(Struct, Generic[T], frozen=True, eq=False, dict=True):
    """A value in the query or a header."""

    name: str
    place: Literal["query", "header"]
    type: Any
    description: str
    accepts: str | None = None  # where the type alone would not tell a person
    required: bool = False

    def parse(self, texts: Sequence[str]) -> T:
        if len(texts) > 1:
            raise BadInput(f"`{self.name}` may be given only once.")
        try:
            value: T = msgspec.convert(texts, self._holder, strict=False).value
        except msgspec.ValidationError:
            wanted = self.accepts or accepted(self.type)
            raise BadInput(f"`{self.name}` must be {wanted}.") from None
        return value

    @cached_property
    def _holder(self) -> Any:
        """msgspec analyses a struct once, but any other type at each use."""
        return msgspec.defstruct("Holder", [("value", self.type)], array_like=True)


def _key_parameter(shortest: int, description: str) -> Parameter[str]:
    bare = rf"[!#-~](?:[ -~]{{{max(shortest - 2, 0)},253}}[!-~]){'?' if shortest == 1 else ''}"
    pattern = rf'^(?:{bare}|"[ -~]{{{shortest},255}}")$'
    accepts = f"{shortest} to 255 printable ASCII characters, bare or in quotes"
    key = Annotated[str, Meta(pattern=pattern)]
    return Parameter("Idempotency-Key", "header", key, f"{description} It is {accepts}.", accepts)


Version = Annotated[int, Meta(ge=0)]

SEEN = Parameter[int](
    "seen",
    "query",
    Version,
    "The last version that you have. `events` then holds all that came after it.",
)
LANGUAGE = Parameter[Language](
    "language",
    "query",
    Language,
    "The language of events, labels and players' refusals. With it, a View has `text`.",
)
PLAYER = Parameter[str](
    "player", "query", AppsOwnId, "With an app's key: act as this player's seat token."
)
ACCESS_TOKEN = Parameter[str](
    "access_token", "query", str, "A seat's token, for an `EventSource`, which cannot set headers."
)
KEY = _key_parameter(1, "A repeat with the same key and body changes nothing, and succeeds.")
SECRET_KEY = _key_parameter(
    16, "A repeat with the same key and body gets the same tokens, so make it random and secret."
)

_BEARER = re.compile(r"bearer +(\S+)", re.IGNORECASE)


def bearer(headers: Sequence[str]) -> str | None:
    """The token in the `Authorization` header."""
    if not headers:
        return None
    if match := _BEARER.fullmatch(headers[0].strip()):
        return match[1]
    raise Refusal("invalid_token", "`Authorization` must be `Bearer`, a space, and the token.")


def client_address(host: str) -> str:
    """Whom the create limit counts. One IPv6 customer has a whole /64."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host


async def receive_body(receive: Receive, declared: Sequence[str]) -> bytes:
    size = int(declared[0]) if declared else 0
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


def parse_body(data: bytes, expected: Any, encodings: Sequence[str]) -> Any:
    """Read JSON, whatever the `Content-Type` says. No body is the same as `{}`."""
    try:
        return _parse(data or b"{}", expected)
    except BadInput:
        if any(encoding.lower() != "identity" for encoding in encodings):
            detail = "The body has a `Content-Encoding`. Send plain JSON, not gzip or br."
            raise BadInput(detail) from None
        raise


def _parse(data: bytes, expected: Any) -> Any:
    if expected is Attempt:
        return Attempt.read(data)
    # Release 1.0 took any body for a rematch, so one that names no field of ours is still ignored.
    if expected is Rematch and b"return_seats" not in data.replace(b"\0", b""):
        return Rematch()
    return decode(data, expected)
