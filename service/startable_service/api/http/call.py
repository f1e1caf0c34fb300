"""One request, read as its route's contract says."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qs

from litestar.types import Receive

from startable_service.api.http.identity import client_address
from startable_service.api.http.parameters import Parameter
from startable_service.api.http.responses import NO_STORE, Header
from startable_service.referee.referee import Referee
from startable_service.referee.repository.repository import SessionRepository
from startable_service.sessions.model.callers import Caller

Body = TypeVar("Body")
T = TypeVar("T")


class Call(Generic[Body]):
    """What a route is given. A route with no body takes a `Call[None]`."""

    body: Body
    caller: Caller

    def __init__(self, scope: Any, receive: Receive) -> None:
        self.scope = scope
        self.receive = receive
        self.referee: Referee = scope["litestar_app"].state["referee"]
        self.path: dict[str, Any] = scope["path_params"]
        self.answer_headers: list[Header] = [NO_STORE]  # a View may hold a seat's secrets
        self._values: dict[Parameter[Any], Any] = {}
        self._headers: dict[bytes, bytes] = dict(scope["headers"])

    def read(self, parameters: tuple[Parameter[Any], ...]) -> None:
        in_query, in_headers = _sorted_out(parameters, self.scope["query_string"])
        self._values |= in_query
        for name, parameter in in_headers:
            if texts := self.header(name):
                self._values[parameter] = parameter.parse(texts)

    def __getitem__(self, parameter: Parameter[T]) -> T | None:
        return self._values.get(parameter)

    @property
    def id(self) -> str:
        return str(self.path["id"])

    @property
    def repository(self) -> SessionRepository:
        return self.referee.repository

    @property
    def client(self) -> str:
        return client_address(self.scope["client"][0] if self.scope["client"] else "")

    def key(self, parameter: Parameter[str]) -> str | None:
        key = self[parameter]
        return key[1:-1] if key and key.startswith('"') else key

    def header(self, name: bytes) -> Sequence[str]:
        if name not in self._headers:
            return ()
        if len(self._headers) == len(self.scope["headers"]):  # none is repeated
            return (self._headers[name].decode("latin-1"),)
        return [value.decode("latin-1") for key, value in self.scope["headers"] if key == name]

    def mark_replayed(self, replayed: bool) -> None:
        if replayed:
            self.answer_headers.append((b"idempotent-replayed", b"true"))


@lru_cache(256)  # most queries are `seen` and a small number
def _sorted_out(
    parameters: tuple[Parameter[Any], ...], raw_query: bytes
) -> tuple[Mapping[Parameter[Any], Any], Sequence[tuple[bytes, Parameter[Any]]]]:
    """The values in the query, and the headers that are left to read."""
    query = parse_qs(raw_query.decode("latin-1"), keep_blank_values=True)
    given = [p for p in parameters if p.place == "query" and (p.name in query or p.required)]
    values = {parameter: parameter.parse(query.get(parameter.name, ())) for parameter in given}
    return values, [(p.name.lower().encode(), p) for p in parameters if p.place == "header"]
