"""Reading a request, strictly. The OpenAPI document is written from the same parameters."""

import re
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Annotated, Any, Literal

import litestar
import msgspec
from msgspec import Meta, Struct

from startable_service.decoding import BadInput, accepted, decode
from startable_service.referee.referee import Referee
from startable_service.sessions.refusal import Refusal

Request = litestar.Request[Any, Any, Any]

MAX_BODY_BYTES = 1024 * 1024


class Parameter(Struct, frozen=True):
    """An optional value in the query or a header."""

    name: str
    place: Literal["query", "header"]
    type: Any
    description: str
    accepts: str | None = None  # where the type alone would not tell a person

    def read(self, request: Request) -> Any:
        source = request.query_params if self.place == "query" else request.headers
        match source.getall(self.name, []):
            case []:
                return None
            case [text]:
                try:
                    return msgspec.convert(text, self.type, strict=False)
                except msgspec.ValidationError:
                    wanted = self.accepts or accepted(self.type)
                    raise BadInput(f"`{self.name}` must be {wanted}.") from None
        raise BadInput(f"`{self.name}` may be given only once.")


def _key_parameter(shortest: int, description: str) -> Parameter:
    bare = rf"(?=.{{{shortest},255}}$)[!#-~](?:[ -~]*[!-~])?"
    pattern = rf'^(?:{bare}|"[ -~]{{{shortest},255}}")$'
    accepts = f"{shortest} to 255 printable ASCII characters, bare or in quotes"
    key = Annotated[str, Meta(pattern=pattern)]
    return Parameter("Idempotency-Key", "header", key, f"{description} It is {accepts}.", accepts)


_Version = Annotated[int, Meta(ge=0)]

SEEN = Parameter(
    "seen",
    "query",
    _Version,
    "The last version that you have. `events` then holds all that came after it.",
)
WAIT = Parameter(
    "wait",
    "query",
    Annotated[float, Meta(ge=0, le=30)],
    "With `seen`, wait up to this many seconds for another version.",
)
LAST_EVENT_ID = Parameter(
    "Last-Event-ID", "header", _Version, "Overrides `seen`. An `EventSource` sends it by itself."
)
ACCESS_TOKEN = Parameter(
    "access_token", "query", str, "A seat's token, for an `EventSource`, which cannot set headers."
)
KEY = _key_parameter(1, "A repeat with the same key and body changes nothing, and succeeds.")
SECRET_KEY = _key_parameter(
    16, "A repeat with the same key and body gets the same tokens, so make it random and secret."
)

_BEARER = re.compile(r"bearer +(\S+)", re.IGNORECASE)


def referee_of(request: Request) -> Referee:
    referee: Referee = request.app.state["referee"]
    return referee


def bearer(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    if match := _BEARER.fullmatch(header.strip()):
        return match[1]
    raise Refusal("invalid_token", "`Authorization` must be `Bearer`, a space, and the token.")


def idempotency_key(request: Request, parameter: Parameter) -> str | None:
    key: str | None = parameter.read(request)
    return key[1:-1] if key and key.startswith('"') else key


def client_address(request: Request) -> str:
    """Whom the create limit counts. One IPv6 customer has a whole /64."""
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host


async def read_body(request: Request, expected: Any) -> Any:
    """Read JSON, whatever the `Content-Type` says. No body is the same as `{}`."""
    return decode(await receive_body(request) or b"{}", expected)


async def receive_body(request: Request) -> bytes:
    """Routes that change something call this even if they take no body, for its size limit."""
    size = request.content_length or 0
    body = bytearray()
    more = True
    while more and size <= MAX_BODY_BYTES:
        message = await request.receive()
        if message["type"] != "http.request":
            raise BadInput("The connection closed before the body ended.")
        body += message["body"]
        size, more = len(body), message["more_body"]
    if more or size > MAX_BODY_BYTES:
        raise Refusal("too_large", f"A body may have {MAX_BODY_BYTES} bytes at most.")
    return bytes(body)
