"""A route states its `Contract` once, and both its request parsing and its OpenAPI entry follow.

Its annotations give its body and its response: `async def join(call: Call[Join]) -> Joined`.
Litestar could parse the parameters too, but that was measured to add 40 to 60% to a move's cost.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence, Set
from typing import Any, get_args, get_type_hints

from litestar import Request
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Method
from msgspec import Struct

from startable_service.api.http.body import parse_body, receive_body
from startable_service.api.http.call import Call
from startable_service.api.http.identity import read_caller
from startable_service.api.http.parameters import LANGUAGE, Parameter
from startable_service.api.http.responses import content, encode, no_content
from startable_service.sessions.model.permissions import PUBLIC, Permission

Endpoint = Callable[[Call[Any]], Awaitable[Any]]
STREAM = "text/event-stream"


class Contract(Struct, frozen=True):
    method: Method
    path: str
    tag: str | None  # with none, the route is left out of the document
    permission: Permission = PUBLIC
    reads_own_caller: bool = False  # for a route that sometimes ignores credentials
    parameters: tuple[Parameter[Any], ...] = ()
    status: int = 200
    # For a route that writes its own response: what each media type holds.
    media: dict[str, Any] | None = None
    # The error codes of this route alone. Those that follow from the fields above are added.
    refusals: tuple[str, ...] = ()

    @property
    def query_names(self) -> set[str]:
        return {parameter.name for parameter in self.parameters if parameter.place == "query"}

    def __call__(self, endpoint: Endpoint) -> "Route":
        hints = get_type_hints(endpoint)
        [body], response = get_args(hints["call"]), hints["return"]
        return Route(self, endpoint, *(None if t is type(None) else t for t in (body, response)))


class Route(Struct, frozen=True):
    contract: Contract
    endpoint: Endpoint
    body: Any
    response: Any

    @property
    def name(self) -> str:
        return self.endpoint.__name__

    @property
    def methods(self) -> list[Method]:
        contract = self.contract
        has_head = contract.method == "GET" and STREAM not in (contract.media or ())
        return ["GET", "HEAD"] if has_head else [contract.method]

    async def handle(self, request: Request[Any, Any, Any], known_names: Set[str]) -> ASGIApp:
        """Read the request, call the endpoint, and encode what it returns."""
        contract = self.contract
        call: Call[Any] = Call(request, contract.permission)
        if contract.permission is not PUBLIC:  # or an app that misspelt `player` would be the host
            call.refuse_unknown(known_names)
        call.read(contract.parameters)
        call.scope["state"]["language"] = call[LANGUAGE]  # for `problem_response`
        if not contract.reads_own_caller:
            call.caller = read_caller(call)
        if contract.method != "GET":  # even a body that is not used has a limit
            data = await receive_body(call.receive, call.headers)
            call.body = self.body and parse_body(data, self.body)
        value = await self.endpoint(call)
        if contract.media:
            written: ASGIApp = value
            return written
        if self.response is None:
            return no_content(contract.status)
        return content(encode(value), "application/json", call.response_headers, contract.status)


def handlers(routes: Sequence[Route]) -> Iterator[HTTPRouteHandler]:
    # These go first, or litestar adds its own, whose `Allow` names only one of a path's methods.
    for path in dict.fromkeys(route.contract.path for route in routes):
        methods = [m for route in routes if route.contract.path == path for m in route.methods]
        yield _options_handler(path, methods)
    # A client may send the same query everywhere, so any route's names are let through on all.
    known_names = {name for route in routes for name in route.contract.query_names}
    for route in routes:
        yield _handler(route, known_names)


def _handler(route: Route, known_names: Set[str]) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
        return await route.handle(request, known_names)

    # Each response sets its own status. Litestar's default for DELETE would forbid a body.
    return HTTPRouteHandler(route.contract.path, http_method=route.methods, status_code=200)(handle)


def _options_handler(path: str, methods: list[Method]) -> HTTPRouteHandler:
    allowed = ", ".join(sorted([*methods, "OPTIONS"])).encode()

    async def list_methods() -> ASGIApp:
        return no_content(headers=[(b"allow", allowed)])

    return HTTPRouteHandler(path, http_method="OPTIONS")(list_methods)
