"""No caller is shown another seat's hand, whatever they ask of any route that returns a View.

The routes and their parameters come from the OpenAPI document, so a new one is tried too, or
fails here until it is given values.
"""

import json
from itertools import combinations, product

import msgspec
import pytest

from harness.processes import Server
from startable_engine import startups
from startable_service.api.openapi.document import document
from startable_service.api.routes import API_ROUTES
from tests.support.apps import AppTable, players
from tests.support.client import DRAW, Api, ok

KEY, SEED, SEATS = "app-key", "s", range(3)
IDS = [f"U{seat}" for seat in SEATS]
HANDS = [startups.view(startups.start(3, SEED)[0], seat).hand for seat in SEATS]
DOCUMENT = msgspec.to_builtins(document(API_ROUTES))
VALUES = {
    "seat": SEATS,
    "player": IDS,
    "access_token": SEATS,  # stands for that seat's token
    "seen": [0],
    "Last-Event-ID": ["0"],
    "wait": [0.001],
    "limit": [1],
    "language": ["ja"],
    "Idempotency-Key": ["a-key-that-is-long-enough"],
    "group": ["g"],
    "game": ["startups"],
    "status": ["active"],
    "waiting": ["true"],
    "cursor": [f"{10**13}-{'f' * 34}"],
}
SETUP = {"seats": players(*IDS), "seed": SEED, "app": {"group": "g"}}
BODIES = {
    "create_session": {"game": "startups", **SETUP},
    "act": DRAW,
    "join": {"name": "Dee"},
    "rename_seat": {"name": "Eli"},
    "set_clock": {"move_seconds": None},
    "set_pause": {"paused": False},
    "set_bot": {"bot": None},
}


def holds_a_view(schema, seen=()):
    if isinstance(schema, dict) and (name := schema.get("$ref", "").rpartition("/")[2]):
        inner = DOCUMENT["components"]["schemas"][name]
        return name == "View" or (name not in seen and holds_a_view(inner, (*seen, name)))
    parts = schema.values() if isinstance(schema, dict) else schema
    return isinstance(schema, dict | list | tuple) and any(holds_a_view(p, seen) for p in parts)


OPERATIONS = {
    operation["operationId"]: (method.upper(), path, operation["parameters"])
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
    if holds_a_view(operation["responses"])
}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    apps = json.dumps({"quiz": {"keys": [KEY]}})
    with Server(tmp_path_factory.mktemp("secrecy"), apps=apps) as server:
        yield Api(server.url)


def table_for(api, name, private):
    if name in ("join", "start_game"):
        seats = [*players(*IDS[: 2 if name == "join" else 3]), {}]
        return AppTable(api, KEY, **SETUP | {"seats": seats}, private=private)
    table = AppTable(api, KEY, **SETUP, private=private)
    if name == "create_rematch":
        for seat in SEATS:
            ok(table.set_bot(seat, "random"))
    return table


def credentials(table):
    """Each caller's token, and the seat whose hand it may see."""

    def ticket(player):
        return table.post("/tickets", KEY, player=player).json().get("ticket", "none")

    return {
        "nobody": (None, None),
        "host": (table.host, None),
        "invite": (table.invite, None),
        "app": (KEY, None),
        "spectator's ticket": (ticket(None), None),
        **{f"token {seat}": (table.seats[seat], seat) for seat in SEATS},
        **{f"ticket {seat}": (ticket(IDS[seat]), seat) for seat in SEATS},
    }


def arguments(parameters, in_pairs):
    """Each value of each parameter, alone and, if `in_pairs`, with each value of each other."""
    in_path = [p["name"] for p in parameters if p["in"] == "path" and p["name"] != "id"]
    optional = [p["name"] for p in parameters if p["in"] != "path"]
    for count in range(3 if in_pairs else 2):
        for chosen in combinations(optional, count):
            names = [*in_path, *chosen]
            for values in product(*(VALUES[name] for name in names)):
                yield dict(zip(names, values, strict=True))


def send(table, name, token, given):
    """The answer's JSON, or a stream's first message. `None` if the request is refused."""
    method, path, parameters = OPERATIONS[name]
    if "access_token" in given:
        given = given | {"access_token": table.seats[given["access_token"]]}
    query, headers = (
        {p["name"]: given[p["name"]] for p in parameters if p["in"] == place and p["name"] in given}
        for place in ("query", "header")
    )
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    url = table.api.urls[0] + path.format(id=table.id, **given)
    body = BODIES.get(name)
    with table.api.http.stream(method, url, params=query, headers=headers, json=body) as response:
        assert response.status_code < 500
        if response.is_error:
            return None
        lines = (line for line in response.iter_lines() if not line.startswith("id: "))
        return json.loads(next(lines).removeprefix("data: "))


def views_in(answer):
    return answer.get("views") or answer.get("sessions") or [answer.get("session", answer)]


def check(view, entitled):
    assert view["you"] in (None, entitled)
    hands = [(view["state"] or {}).get("hand"), *(event.get("hand") for event in view["events"])]
    for hand in filter(None, hands):
        assert entitled is not None
        assert set(HANDS[entitled]) <= set(hand)  # a draw adds a card
    if entitled is None:
        assert (view["legal_actions"], (view["text"] or {}).get("private")) == ([], None)


def test_the_routes_and_the_hands_can_be_told_apart():
    assert {"get_state", "stream_views", "get_history", "list_sessions"} < OPERATIONS.keys()
    assert not any(set(one) <= set(other) for one, other in combinations(HANDS, 2))


@pytest.mark.parametrize("private", [False, True], ids=["open", "private"])
@pytest.mark.parametrize("name", OPERATIONS)
def test_a_view_shows_only_the_callers_own_hand(api, name, private):
    method, _, parameters = OPERATIONS[name]
    table, shown = table_for(api, name, private), 0
    held = credentials(table)
    for caller, given in product(held, arguments(parameters, in_pairs=not private)):
        token, entitled = held[caller]
        answer = send(table, name, token, given)
        if answer is None or answer.get("sessions") == []:
            continue
        assert token or "access_token" in given or not private
        if name == "join":
            entitled = 2
        elif caller == "app" and "player" in given:
            entitled = IDS.index(given["player"])
        elif caller == "nobody":
            entitled = given.get("access_token")
        for view in views_in(answer):
            if view["id"] == table.id or name != "list_sessions":
                check(view, entitled)
                shown += 1
        if name in ("act", "join", "start_game"):
            held = credentials(table := table_for(api, name, private))
    assert shown, f"every {method} was refused"
