"""What counts towards `too_many_changes`, and what must work even beyond it."""

from tests.support.client import Api, ok, refused
from tests.support.patched import with_movable_clock

LOW_LIMIT = "from startable_service.sessions.commands import seats; seats.MAX_CHANGES = 2"


def test_an_absent_player_is_replaced_and_comes_back_when_nothing_else_may_change(owned, tmp_path):
    server = owned(with_movable_clock(tmp_path, code=LOW_LIMIT))
    table = Api(server.url).create(replace_after=600)
    ok(table.set_clock(86_400))
    ok(table.rename(2, "Chota"))
    for response in (table.set_clock(None), table.rename(2, "Cho"), table.set_bot(0, "standard")):
        refused(response, 409, "too_many_changes")
    assert ok(table.set_clock(86_400))["version"] == ok(table.rename(2, "Chota"))["version"] == 3

    server.skip(600)
    ok(table.set_bot(0, "standard", table.seats[1]))
    assert ok(table.set_bot(0, None, table.seats[0]))["seats"][0]["bot"] is None
    refused(table.set_bot(0, "standard", table.seats[0]), 409, "too_many_changes")
