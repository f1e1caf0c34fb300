"""One request, read as its route's contract says."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qs

from litestar import Request

from startable_engine.hosting import listed
from startable_service.api.http.parameters import Parameter
from startable_service.api.http.responses import NO_STORE, Header
from startable_service.decoding import BadInput
from startable_service.referee.referee import Referee
from startable_service.referee.repository.repository import SessionRepository
from startable_service.sessions.model.callers import Caller

Body = TypeVar("Body")
T = TypeVar("T")


class Call(Generic[Body]):
    """What a route's function is given. A route with no body takes a `Call[None]`.

    `call[SEEN]` is the value of that parameter, or `None` if the request lacks it.
    """

    body: Body
    caller: Caller

    def __init__(self, request: Request[Any, Any, Any]) -> None:
        self.scope: Any = request.scope
        self.receive = request.receive
        self.headers = request.headers
        self.referee: Referee = request.app.state["referee"]
        self.path: dict[str, Any] = self.scope["path_params"]
        self.response_headers: list[Header] = [NO_STORE]  # a View may hold a seat's secrets
        self._values: dict[Parameter[Any], Any] = {}

    def read(self, parameters: tuple[Parameter[Any], ...]) -> None:
        """Parse these parameters. Raises `BadInput` if one is wrong, or required and missing."""
        from_query, in_headers = _read_query(parameters, self.scope["query_string"])
        self._values |= from_query
        for parameter in in_headers:
            if (texts := self.headers.getall(parameter.name, ())) or parameter.required:
                self._values[parameter] = parameter.parse(texts)

    def refuse_unknown(self, parameters: tuple[Parameter[Any], ...]) -> None:
        """Raise `BadInput` if the query has any other name. `_` may start one, to defeat caches."""
        known = [parameter.name for parameter in parameters if parameter.place == "query"]
        for name in _parse_query(self.scope["query_string"]):
            if name not in known and not name.startswith("_"):
                # A long or odd name is not repeated, since it may be a token.
                shown = f" `{name}`" if re.fullmatch(r"[\w-]{1,24}", name, re.ASCII) else ""
                wanted = listed([f"`{each}`" for each in known])
                raise BadInput(f"The query has an unknown parameter{shown}. It takes {wanted}.")

    def __getitem__(self, parameter: Parameter[T]) -> T | None:
        return self._values.get(parameter)

    @property
    def id(self) -> str:
        return str(self.path["id"])

    @property
    def repository(self) -> SessionRepository:
        return self.referee.repository

    def idempotency_key(self, parameter: Parameter[str]) -> str | None:
        """The key without the quotes that it may come in."""
        key = self[parameter]
        return key[1:-1] if key and key.startswith('"') else key

    def mark_replayed(self, replayed: bool) -> None:
        if replayed:
            self.response_headers.append((b"idempotent-replayed", b"true"))


def _parse_query(raw_query: bytes) -> dict[str, list[str]]:
    return parse_qs(raw_query.decode("latin-1"), keep_blank_values=True)


@lru_cache(256)  # most queries are `seen` and a small number
def _read_query(
    parameters: tuple[Parameter[Any], ...], raw_query: bytes
) -> tuple[Mapping[Parameter[Any], Any], Sequence[Parameter[Any]]]:
    """The values in a query, and the parameters that remain to be read from the headers."""
    query = _parse_query(raw_query)
    given = [p for p in parameters if p.place == "query" and (p.name in query or p.required)]
    values = {parameter: parameter.parse(query.get(parameter.name, ())) for parameter in given}
    return values, [parameter for parameter in parameters if parameter.place == "header"]
