"""A route states its contract once. That both reads its requests and writes its documentation.

Its body and answer are its annotations: `async def join(call: Call[Join]) -> Joined`.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, get_args, get_type_hints

from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Method, Receive, Scope, Send
from msgspec import Struct

from startable_service.api.http.body import parse_body, receive_body
from startable_service.api.http.call import Call
from startable_service.api.http.identity import bearer
from startable_service.api.http.parameters import ACCESS_TOKEN, LANGUAGE, PLAYER, Parameter
from startable_service.api.http.responses import content, encode, no_content
from startable_service.referee.keyring import OperatorKey
from startable_service.sessions.model.callers import Caller, needs_an_app
from startable_service.sessions.model.tokens import Role

Handler = Callable[[Call[Any]], Awaitable[Any]]
ANYONE: tuple[Role, ...] = ("spectator", "seat", "host", "invite")
STREAM = "text/event-stream"


class Contract(Struct, frozen=True):
    method: Method
    path: str
    tag: str | None  # with none, the route is left out of the document
    roles: tuple[Role, ...] = ()  # at the session's table: any one of these
    operator_key: OperatorKey | None = None  # where there is no table yet
    parameters: tuple[Parameter[Any], ...] = ()
    status: int = 200
    # For a route that writes its own answer: what each media type holds.
    media: dict[str, Any] | None = None
    # The error codes of this route alone. Those that follow from the fields above are added.
    refusals: tuple[str, ...] = ()

    def __call__(self, handler: Handler) -> "Route":
        hints = get_type_hints(handler)
        [body], answer = get_args(hints["call"]), hints["return"]
        return Route(self, handler, *(None if t is type(None) else t for t in (body, answer)))


class Route(Struct, frozen=True):
    contract: Contract
    handler: Handler
    body: Any
    answer: Any

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def methods(self) -> list[Method]:
        contract = self.contract
        has_head = contract.method == "GET" and STREAM not in (contract.media or ())
        return ["GET", "HEAD"] if has_head else [contract.method]

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._reply(Call(scope, receive)))(scope, receive, send)

    async def _reply(self, call: Call[Any]) -> ASGIApp:
        contract = self.contract
        call.read(contract.parameters)
        call.caller = self._caller(call)
        if contract.method != "GET":  # even a body that is not used has a limit
            data = await receive_body(call.receive, call.header(b"content-length"))
            call.body = self.body and parse_body(data, self.body, call.header(b"content-encoding"))
        value = await self.handler(call)
        if contract.media:
            written: ASGIApp = value
            return written
        if self.answer is None:
            return no_content(contract.status)
        return content(encode(value), "application/json", call.answer_headers, contract.status)

    def _caller(self, call: Call[Any]) -> Caller:
        contract, keyring = self.contract, call.referee.keyring
        language = call.scope["state"]["language"] = call[LANGUAGE]  # the state is for a refusal
        if not (contract.roles or contract.operator_key):
            return Caller(language=language)
        token = bearer(call.header(b"authorization"))
        app = keyring.app_of(token)
        if contract.operator_key:
            return Caller(keyring.admit(token, contract.operator_key), app, language=language)
        token = token or call[ACCESS_TOKEN]  # never an app's key, since addresses get logged
        if "seat" not in contract.roles:
            call.read((PLAYER,))  # to refuse the player, who would otherwise act as the host
        if (player := call[PLAYER]) and not app:
            raise needs_an_app("`player`")
        return Caller(token, app, player, language, contract.roles)


def handlers(routes: Sequence[Route]) -> Iterator[HTTPRouteHandler]:
    """Litestar finds the route and answers its errors. The route reads its own request."""
    # These go first, or litestar adds its own, which name only one of a path's methods.
    for path in dict.fromkeys(route.contract.path for route in routes):
        methods = [m for route in routes if route.contract.path == path for m in route.methods]
        allowed = ", ".join(sorted([*methods, "OPTIONS"])).encode()
        yield _handler(path, ["OPTIONS"], no_content(headers=[(b"allow", allowed)]))
    for route in routes:
        yield _handler(route.contract.path, route.methods, route.serve)


def _handler(path: str, methods: list[Method], serve: ASGIApp) -> HTTPRouteHandler:
    """Served as the handler's middleware, which litestar calls before it builds a `Request`."""

    async def unreached() -> None:
        raise NotImplementedError

    middleware = [lambda app: serve]
    return HTTPRouteHandler(path, http_method=methods, middleware=middleware)(unreached)
