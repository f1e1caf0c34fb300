"""Values in a query or a header, read strictly. The OpenAPI document is written from these too."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from startable_engine.hosting import Language
from startable_service.decoding import BadInput, accepted, primary_language
from startable_service.sessions.commands.requests import AppDefinedId

T = TypeVar("T")


class Parameter(Struct, Generic[T], frozen=True, eq=False, dict=True):
    name: str
    place: Literal["query", "header"]
    type: Any
    description: str
    accepts: str | None = None  # where the type alone would not tell a person
    required: bool = False

    def parse(self, texts: Sequence[str]) -> T:
        if len(texts) > 1:
            raise BadInput(f"`{self.name}` may be given only once.")
        if self.type is Language:
            texts = [*map(primary_language, texts)]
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
    "The language of events, labels and players' refusals. With it, a View has `text`. "
    "Case and region are ignored, so `ja-JP` works too.",
)
PLAYER = Parameter[str](
    "player", "query", AppDefinedId, "With an app's key: act as this player's seat token."
)
ACCESS_TOKEN = Parameter[str](
    "access_token",
    "query",
    str,
    "A token or a ticket, for an `EventSource`, which cannot set headers.",
)
KEY = _key_parameter(1, "A repeat with the same key and body changes nothing, and succeeds.")
SECRET_KEY = _key_parameter(
    16, "A repeat with the same key and body gets the same tokens, so make it random and secret."
)
