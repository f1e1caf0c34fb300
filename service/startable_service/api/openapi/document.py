"""The document's paths, written from each route's contract and docstring."""

import re
from collections import defaultdict
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from startable_engine.hosting import BaseAction
from startable_service.api.http import problems
from startable_service.api.http.contract import Contract, Route
from startable_service.api.http.parameters import KEY, PLAYER, SECRET_KEY
from startable_service.api.openapi import examples
from startable_service.api.openapi.docstrings import unwrapped
from startable_service.api.openapi.schemas import Json, Schemas
from startable_service.api.openapi.webhooks import webhooks
from startable_service.referee.webhooks.messages import WebhookMessage
from startable_service.sessions.commands.posted_move import PostedMove
from startable_service.sessions.model.permissions import Permission

_INTRODUCTION = """An unofficial referee for the board games Startups and Stella: Dixit Universe.

Every answer about a session is a **View**: the session as the caller may see it, what the caller
may do now, and what has happened since they last looked. A client needs no rules code. Tolerate
fields, events and error codes that you do not know.

To try it, create a session, paste a seat's token under *Authorize*, read the state, and post one
of its `legal_actions`."""

_TAGS = {
    "Play": "Create a session, read it and make moves.",
    "Seats": "The lobby, bots, names, the clock, and tokens that are lost or given away.",
    "Apps": "For an app that hosts tables under its own key.",
    "Webhooks": "What the service sends to an app.",
    "Games": "What can be played, and Stella's built-in deck.",
    "Operations": "For probes and monitoring.",
}
_TOKENS = {
    "seat": "A seat's token, or a ticket for that seat. It shows the seat's secrets and makes its "
    "moves.",
    "host": "The host token. It manages the table, and sees what a spectator sees.",
    "invite": "The invite token. It takes an open seat.",
    "api_key": "One of the operator's API keys, if there are any.",
    "app_key": "An app's key. On its own sessions it is the host token and the invite, and with "
    "`player` that player's seat token.",
}
_PATH_PARAMETERS = {
    "id": "The session's id. Whoever has it may watch, unless the session is private.",
    "seat": "A seat's number, from 0.",
    "game": "A game's id.",
    "deck": "A built-in deck's id.",
    "card": "A built-in card's id.",
}
_HEADERS = {
    "Location": ("string", "The new session's address."),
    "Idempotent-Replayed": (
        "string",
        "`true` if an earlier request with this key made the change.",
    ),
    "Retry-After": ("integer", "Seconds to wait before trying again."),
}
_PATH_PARAMETER = re.compile(r"\{(\w+):(\w+)\}")


def document(routes: Sequence[Route]) -> Json:
    routes = [route for route in routes if route.contract.tag]
    schemas = Schemas([problems.Problem, WebhookMessage, *(t for r in routes for t in _types(r))])
    paths: dict[str, Json] = defaultdict(dict)
    for route in routes:
        path = _PATH_PARAMETER.sub(r"{\1}", route.contract.path)
        paths[path][route.contract.method.lower()] = _operation(route, schemas)
    in_session = [route for route in routes if "{id:" in route.contract.path]
    paths["/v1/sessions"]["post"]["responses"]["201"]["links"] = dict(map(_link, in_session))
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Startable",
            "version": version("startable"),
            "description": unwrapped(_INTRODUCTION),
        },
        "servers": [{"url": "/"}],
        "tags": [{"name": name, "description": text} for name, text in _TAGS.items()],
        "paths": paths,
        "webhooks": webhooks(schemas),
        "components": {
            "schemas": schemas.components,
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer", "description": text}
                for name, text in _TOKENS.items()
            },
        },
    }


def _body(route: Route) -> Any:
    return BaseAction if route.body is PostedMove else route.body


def _media(route: Route) -> dict[str, Any]:
    return route.contract.media or ({"application/json": route.response} if route.response else {})


def _types(route: Route) -> list[Any]:
    parameters = (parameter.type for parameter in route.contract.parameters)
    return [used for used in (_body(route), *_media(route).values(), *parameters) if used]


def _operation(route: Route, schemas: Schemas) -> Json:
    contract, name = route.contract, route.name
    summary, _, description = unwrapped(route.endpoint.__doc__ or "").partition("\n\n")
    in_path = [
        {
            "name": parameter,
            "in": "path",
            "required": True,
            "description": _PATH_PARAMETERS[parameter],
            "schema": {"type": "integer", "minimum": 0} if kind == "int" else {"type": "string"},
            "example": examples.PATH_EXAMPLES[parameter],
        }
        for parameter, kind in _PATH_PARAMETER.findall(contract.path)
    ]
    others = [
        {"name": p.name, "in": p.place, "description": p.description, "schema": schemas.of(p.type)}
        | ({"required": True} if p.required else {})
        for p in contract.parameters
    ]
    operation: Json = {
        "operationId": name,
        "tags": [contract.tag],
        "summary": summary.rstrip("."),
        "description": description,
        "security": [{token: []} if token else {} for token in _tokens(contract.permission)],
        "parameters": in_path + others,
    }
    if route.body:
        operation["requestBody"] = _request_body(name, _body(route), schemas)
    success = {str(contract.status): _success(route, schemas)}
    return operation | {"responses": success | _errors(_codes(route), schemas)}


def _tokens(needed: Permission) -> list[str | None]:
    """Any one of these will do. `None` is no token at all."""
    if needed.operator_key:
        return [None, "api_key", "app_key"] if needed.operator_key == "api_key" else ["app_key"]
    roles = [None if role == "spectator" else role for role in needed.roles]
    return [*roles, "app_key"] if roles else []


def _request_body(name: str, body: Any, schemas: Schemas) -> Json:
    is_struct = isinstance(body, type) and body is not BaseAction
    return {
        "required": not is_struct or any(f.required for f in msgspec.structs.fields(body)),
        "content": {
            "application/json": {
                "schema": schemas.of(body),
                "examples": {k: {"value": value} for k, value in examples.REQUESTS[name].items()},
            }
        },
    }


def _success(route: Route, schemas: Schemas) -> Json:
    contract, name = route.contract, route.name
    response: Json = {"description": "The answer." if _media(route) else "Done."}
    for media_type, held in _media(route).items():
        media = {"schema": schemas.of(held)}
        if example := examples.answers().get(name):
            media["example"] = example
        response.setdefault("content", {})[media_type] = media
    if _is_keyed(contract):
        located = ("Location",) if name == "create_session" else ()
        response["headers"] = _headers("Idempotent-Replayed", *located)
    return response


def _codes(route: Route) -> set[str]:
    contract, path = route.contract, route.contract.path
    implied = {
        "invalid_request": route.body or contract.parameters,
        "invalid_token": _tokens(contract.permission),
        "forbidden": contract.permission.roles,
        "not_seated": PLAYER in contract.parameters,
        "not_found": "{" in path,
        "too_large": contract.method != "GET",
        "idempotency_mismatch": _is_keyed(contract),
        "internal_error": True,
        "overloaded": contract.tag != "Operations",
    }
    codes = {*contract.refusals, *(code for code, applies in implied.items() if applies)}
    if path.startswith("/v1/sessions"):
        codes |= {"unreadable_session", "store_unavailable", "newer_format"}
    return codes


def _errors(codes: set[str], schemas: Schemas) -> Json:
    lines = defaultdict(list)
    for code, (status, title) in problems.CODES.items():
        if code in codes:
            lines[status].append(f"- `{code}`: {title}.")
    return {
        str(status): {
            "description": "\n".join(listing),
            "content": {problems.MEDIA_TYPE: {"schema": schemas.of(problems.Problem)}},
            **({"headers": _headers("Retry-After")} if status in (429, 503) else {}),
        }
        for status, listing in lines.items()
    }


def _is_keyed(contract: Contract) -> bool:
    return KEY in contract.parameters or SECRET_KEY in contract.parameters


def _headers(*names: str) -> Json:
    return {n: {"description": _HEADERS[n][1], "schema": {"type": _HEADERS[n][0]}} for n in names}


def _link(route: Route) -> tuple[str, Json]:
    name = route.name
    return name, {"operationId": name, "parameters": {"id": "$response.body#/session/id"}}
