"""Gives schemathesis real sessions and their tokens, so that it reaches real moves."""

import itertools
import os
import random
from contextlib import suppress

import schemathesis

from tests.support.client import BOT, Api, Table, any_move, ok

API = Api(os.environ["SCHEMATHESIS_BASE_URL"])
APP_KEY = os.environ["APP_KEY"]
TABLES = {}
RNG = random.Random(1)
GAMES = itertools.cycle(["startups", "stella"])
PEOPLE = [{"name": name, "player": f"U{seat}"} for seat, name in enumerate(["Aya", "Ben", "Cho"])]
# The table on which each operation can succeed. The rest get a game in play.
SEATS = {
    "join": [{}] * 3,
    "start_game": [*PEOPLE, {}],
    "get_history": [BOT] * 3,
    "get_record": [BOT] * 3,
    "create_rematch": [BOT] * 3,
}


@schemathesis.hook
def after_call(context, case, response):
    if case.path == "/v1/sessions" and response.status_code == 201:
        table = Table(API, response.json())
        TABLES[table.id] = table


@schemathesis.check
def head_answers_like_get(context, response, case):
    """The document leaves `HEAD` out, so it is tried beside each `GET`."""
    asked = response.request
    if asked.method == "GET" and not asked.body:
        headers = {name: value.encode("latin-1") for name, value in asked.headers.items()}
        head = API.http.head(asked.url, headers=headers)
        assert head.status_code == response.status_code
        assert [head.headers["content-type"]] == response.headers["content-type"]


def name_of(case):
    return case.operation.definition.raw["operationId"]


def table_for(case):
    # In the stateful phase, the id has come through a link from create.
    if case.path_parameters.get("id") not in TABLES:
        setup = {"game": next(GAMES), "seats": SEATS.get(name_of(case), PEOPLE)}
        table = Table(API, ok(API.post_setup(setup, APP_KEY), 201))
        TABLES[table.id], case.path_parameters["id"] = table, table.id
    return TABLES[case.path_parameters["id"]]


def mover(table):
    return (table.get(table.host).json().get("waiting_on") or [0])[0]


@schemathesis.auth(refresh_interval=None, retry_on=[]).apply_to(path_regex="^/v1/sessions")
class Tokens:
    def get(self, case, context):
        if "{id}" not in case.path:
            return APP_KEY
        table = table_for(case)
        roles = [role for choice in case.operation.definition.raw["security"] for role in choice]
        role = "app_key" if "player" in (case.query or {}) else RNG.choice(roles or ["host"])
        if role == "seat":
            return table.seats[mover(table)] or table.host
        return APP_KEY if role == "app_key" else getattr(table, role)

    def set(self, case, token, context):
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.hook
def before_call(context, case, kwargs):
    with suppress(KeyError, TypeError, ValueError):
        if 0 < float(case.query["wait"]) <= 30:
            case.query["wait"] = 0.01  # keep long polls short
    if not case.meta.generation.mode.is_positive:
        return
    if name_of(case) == "list_sessions" and "waiting" in (case.query or {}):
        case.query.setdefault("player", "U0")  # a schema cannot say that one needs the other
    if isinstance(case.body, dict) and game_of(case) == "stella":
        for choice in (case.body, *case.body.get("seats", ())):
            if choice.get("bot") == "expert":  # nor that a bot belongs to one game
                choice["bot"] = "standard"
    # A valid request is seldom a legal one by chance, so every other one is helped along.
    if RNG.random() < 0.5:
        help_along(case)


def game_of(case):
    table = TABLES.get((case.path_parameters or {}).get("id"))
    return table.created["game"] if table else case.body.get("game")


def help_along(case):
    table = TABLES.get((case.path_parameters or {}).get("id"))
    match name_of(case):
        case "create_session":
            case.body = case.body | {"seats": PEOPLE, "first_seat": 0, "moves": []}
        case "get_grid":
            case.query = {"cards": RNG.choice(["sky-whale", "sky-whale,caged-sun"])}
        case "get_state" | "list_sessions" | "create_ticket" if "player" in (case.query or {}):
            case.query["player"] = "U0"
        case "act" if table:
            token = case.headers.get("Authorization", "").removeprefix("Bearer ") or None
            query = {"player": f"U{mover(table)}"} if token == APP_KEY else {}
            view = table.get(token, **query).json()
            if view.get("legal_actions") or view.get("pick"):
                case.body, case.query = any_move(view, RNG), query
