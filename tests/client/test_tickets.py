"""An app's key, and the tickets that it gives to browsers."""

import json

import pytest

from tests.support.apps import AppTable, players
from tests.support.client import DRAW, Api, ok, people
from tests.support.patched import with_movable_clock

KEY = "the-key-of-the-clients-app"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    apps = json.dumps({"site": {"keys": [KEY]}})
    with with_movable_clock(tmp_path_factory.mktemp("app"), "--apps", apps) as server:
        yield server


def new_table(server, game="startups"):
    return AppTable(Api(server.url), KEY, players("U0", "U1", "U2"), game)


def ticket(table, player, seconds=60):
    return ok(table.post("/tickets", KEY, {"seconds": seconds}, player=player), 201)["ticket"]


def follow_with(js, table, *tickets):
    """The app hands these out in turn. In place of `False`, it fails."""
    code = """
    globalThis.asked = [];
    await follow(id, async (refused) => {
      asked.push(refused ?? null);
      const ticket = tickets.shift();
      if (ticket === false) throw new Error("The app is away.");
      return ticket;
    });
    """
    js(code, id=table.id, tickets=tickets)


def test_the_key_is_sent_to_create(node):
    setup = {"game": "stella", "seats": people(3)}
    created = node("return connect(null, { key }).create(setup)", key=KEY, setup=setup)
    assert created["session"]["app"]["name"] == "site"


def test_an_expired_ticket_is_renewed_once_for_all_requests(js, server):
    table = new_table(server)
    first = ticket(table, "U0")
    follow_with(js, table, first, False, ticket(table, "U0", seconds=3600))
    server.skip(61)
    js("await Promise.all([table.act(action), table.refresh(), table.refresh()])", action=DRAW)
    table.play(2)
    assert js.agrees_with(table)["rewinds"] == 0
    assert js("return asked") == [None, first, first]


def test_a_table_ends_when_the_app_has_no_more_tickets(node, server):
    table = new_table(server)
    follow_with(node, table, ticket(table, "U0"))
    server.skip(61)
    table.play(1)
    held = node.until("problem")
    assert (held["problem"]["code"], held["view"]["you"]) == ("invalid_token", 0)


def test_a_move_is_never_sent_with_another_players_ticket(node, server):
    table = new_table(server, "stella")
    follow_with(node, table, ticket(table, "U0"), ticket(table, "U1"))
    assert node("table.forgetTicket(); return refusal(table.pick([3]))")["code"] == "stale_view"
    assert table.seen_by("U1")["waiting_on"] == [0, 1, 2]
    assert node.agrees_with(table, 1)["view"]["you"] == 1
