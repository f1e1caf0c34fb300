"""What counts towards `too_many_changes`, and what must work even beyond it."""

import pytest

from tests.support.client import Api, ok, people, refused
from tests.support.patched import with_movable_clock

LOW_LIMIT = "from startable_service.sessions.commands import allowances; allowances.MAX_CHANGES = 2"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with with_movable_clock(tmp_path_factory.mktemp("limit"), code=LOW_LIMIT) as server:
        yield server


def use_up(table, seat, token):
    for name in ("Yui", "Zed"):
        ok(table.rename(seat, f"{name} {seat}", token))
    refused(table.rename(seat, "Once more", token), 409, "too_many_changes")


def test_a_player_uses_up_only_their_own_allowance(server):
    table = Api(server.url).create(seats=[*people(2), {}, {}])
    use_up(table, 0, table.seats[0])
    ok(table.rename(1, "Benjamin", table.seats[1]))
    ok(table.join("Cho"), 201)
    ok(table.post("/seats/0/vacate", table.host), 204)
    assert [seat["name"] for seat in table.view()["seats"]] == [None, "Benjamin", "Cho", None]


def test_a_table_goes_on_when_nothing_else_may_change(server):
    table = Api(server.url).create(replace_after=600)
    use_up(table, 0, table.seats[0])
    ok(table.set_clock(86_400))
    version = ok(table.set_pause(True))["version"]
    for response in (table.set_clock(None), table.rename(2, "Chota"), table.set_bot(0, "random")):
        refused(response, 409, "too_many_changes")
    assert (
        ok(table.set_clock(86_400))["version"] == ok(table.rename(2, "Cho"))["version"] == version
    )

    ok(table.set_pause(False))
    server.skip(600)
    ok(table.set_bot(0, "standard", table.seats[1]))
    assert ok(table.set_bot(0, None, table.seats[0]))["seats"][0]["bot"] is None
    refused(table.set_bot(0, "standard", table.seats[0]), 409, "too_many_changes")
