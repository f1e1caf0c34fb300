"""Gives schemathesis real sessions and their tokens, so that it reaches real moves."""

import itertools
import os
import random
from contextlib import suppress

import schemathesis

from tests.support.client import BOT, Api, Table, any_move, people

API = Api(os.environ["SCHEMATHESIS_BASE_URL"])
TABLES = {}
RNG = random.Random(1)
GAMES = itertools.cycle(["startups", "stella"])
# The table on which each operation can succeed. The rest get a game in play.
SEATS = {
    "join": [{}] * 3,
    "start_game": [*people(3), {}],
    "get_record": [BOT] * 3,
    "create_rematch": [BOT] * 3,
}


@schemathesis.hook
def after_call(context, case, response):
    if case.path == "/v1/sessions" and response.status_code == 201:
        table = Table(API, response.json())
        TABLES[table.id] = table


def table_for(case):
    # In the stateful phase, the id has come through a link from create.
    if case.path_parameters.get("id") not in TABLES:
        table = API.create(next(GAMES), SEATS.get(case.operation.definition.raw["operationId"]))
        TABLES[table.id], case.path_parameters["id"] = table, table.id
    return TABLES[case.path_parameters["id"]]


@schemathesis.auth(refresh_interval=None, retry_on=[]).apply_to(path_regex=r"\{id\}")
class SessionTokens:
    def get(self, case, context):
        table = table_for(case)
        [role] = (case.operation.definition.raw["security"] or [["host"]])[-1]
        if role != "seat":
            return getattr(table, role)
        waiting_on = table.get().json().get("waiting_on") or [0]
        return table.seats[waiting_on[0]] or table.host

    def set(self, case, token, context):
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.hook
def before_call(context, case, kwargs):
    with suppress(KeyError, TypeError, ValueError):
        if 0 < float(case.query["wait"]) <= 30:
            case.query["wait"] = 0.01  # keep long polls short
    # A valid request is seldom a legal one by chance, so every other one is helped along.
    if case.meta.generation.mode.is_positive and RNG.random() < 0.5:
        if case.operation.label == "POST /v1/sessions":
            case.body = case.body | {"seats": people(3), "first_seat": 0, "moves": []}
        elif case.path.endswith("/actions") and (table := TABLES.get(case.path_parameters["id"])):
            view = table.get(
                case.headers.get("Authorization", "").removeprefix("Bearer ") or None
            ).json()
            if view.get("legal_actions") or view.get("pick"):
                case.body, case.query = any_move(view, RNG), {}
