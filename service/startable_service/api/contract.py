"""What each route promises. The OpenAPI document is written from this and the route's docstring."""

from typing import Any

from msgspec import Struct

from startable_service.api.inputs import Parameter


class Contract(Struct, frozen=True, kw_only=True):
    tag: str
    answer: Any = None  # the type of a successful answer, if it has a body
    status: int = 200
    media_types: tuple[str, ...] = ("application/json",)
    body: Any = None
    tokens: tuple[str | None, ...] = ()  # any one of these; `None` is no token at all
    parameters: tuple[Parameter, ...] = ()
    # The error codes of this route alone. Those that follow from the fields above are added.
    refusals: tuple[str, ...] = ()


def contract(**promises: Any) -> dict[str, Contract]:
    """For a route's `opt`."""
    return {"contract": Contract(**promises)}
