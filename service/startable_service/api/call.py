"""One request, read as its route's contract says."""

from typing import Any, Generic, TypeVar
from urllib.parse import parse_qsl

from litestar.types import Receive

from startable_service.api.answers import NO_STORE, Header
from startable_service.api.inputs import Parameter, client_address
from startable_service.referee.ledger import Ledger
from startable_service.referee.referee import Referee
from startable_service.sessions.callers import Caller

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
        self.values: dict[Parameter[Any], Any] = {}
        self.answer_headers: list[Header] = [NO_STORE]  # a View may hold a seat's secrets
        query = scope["query_string"]
        self._query = parse_qsl(query.decode("latin-1"), keep_blank_values=True) if query else ()

    def __getitem__(self, parameter: Parameter[T]) -> T | None:
        value: T | None = self.values[parameter]
        return value

    @property
    def id(self) -> str:
        return str(self.path["id"])

    @property
    def ledger(self) -> Ledger:
        return self.referee.ledger

    @property
    def client(self) -> str:
        return client_address(self.scope["client"][0] if self.scope["client"] else "")

    def key(self, parameter: Parameter[str]) -> str | None:
        key = self[parameter]
        return key[1:-1] if key and key.startswith('"') else key

    def header(self, name: bytes) -> list[str]:
        return [value.decode("latin-1") for key, value in self.scope["headers"] if key == name]

    def read(self, parameter: Parameter[T]) -> T | None:
        name = parameter.name
        if parameter.place == "header":
            return parameter.parse(self.header(name.lower().encode()))
        return parameter.parse([value for key, value in self._query if key == name])

    def mark_replayed(self, replayed: bool) -> None:
        if replayed:
            self.answer_headers.append((b"idempotent-replayed", b"true"))
