"""One request, read as its route's contract says."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any, Generic, TypeVar

from litestar import Request

from startable_service.api.http.parameters import Parameter
from startable_service.api.http.responses import NO_STORE, Header
from startable_service.decoding import BadInput
from startable_service.referee.referee import Referee
from startable_service.referee.repository.repository import SessionRepository
from startable_service.sessions.model.callers import Caller
from startable_service.sessions.model.permissions import Permission

Body = TypeVar("Body")
T = TypeVar("T")


class Call(Generic[Body]):
    """What a route's function is given. A route with no body takes a `Call[None]`.

    `call[SEEN]` is the value of that parameter, or `None` if the request lacks it.
    """

    body: Body
    caller: Caller

    def __init__(self, request: Request[Any, Any, Any], permission: Permission) -> None:
        self.permission = permission
        self.scope: Any = request.scope
        self.receive = request.receive
        self.headers, self.query = request.headers, request.query_params
        self.referee: Referee = request.app.state["referee"]
        self.path: dict[str, Any] = self.scope["path_params"]
        self.response_headers: list[Header] = [NO_STORE]  # a View may hold a seat's secrets
        self._values: dict[Parameter[Any], Any] = {}

    def read(self, parameters: Iterable[Parameter[Any]]) -> None:
        """Parse these parameters. Raises `BadInput` if one is wrong, or required and missing."""
        for parameter in parameters:
            given = self.query if parameter.place == "query" else self.headers
            if (texts := given.getall(parameter.name, ())) or parameter.required:
                self._values[parameter] = parameter.parse(texts)

    def refuse_unknown(self, known: Collection[str]) -> None:
        """Raise `BadInput` if the query has any other name. `_` may start one, to defeat caches."""
        for name in self.query:
            if name not in known and not name.startswith("_"):
                # A long or odd name is not repeated, since it may be a token.
                shown = f" `{name}`" if re.fullmatch(r"[\w-]{1,24}", name, re.ASCII) else ""
                [nearest] = get_close_matches(name[:24].lower(), known, n=1, cutoff=0)
                detail = f"The query has an unknown parameter{shown}. The nearest is `{nearest}`."
                raise BadInput(detail)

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
