from uuid import uuid4

import pytest

from tests.support.client import BOT, Api, ok, people, refused

READS = ["", "?seen=1&wait=5", "/history", "/history?seat=0", "/record", "/stream"]


def status(table, suffix, token=None, method="GET"):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = table.api.urls[0] + table.path + suffix
    with table.api.http.stream(method, url, headers=headers) as response:
        return response.status_code


@pytest.mark.parametrize("suffix", READS)
def test_a_stranger_can_read_nothing_and_the_tables_own_people_everything(create, suffix):
    table, other = create(seats=[*people(1), BOT, BOT], private=True), create()
    assert "private" in refused(table.api.get(table.path + suffix), 401, "invalid_token")
    ok(table.set_bot(0, "random"))
    for stranger in (None, other.host, other.seats[0], "other-key"):
        assert status(table, suffix, stranger) == 401
    assert status(table, suffix, method="HEAD") in (401, 405)
    ticket = ok(table.post("/tickets", "site-key"), 201)["ticket"]
    for own in (table.seats[0], table.host, table.invite, "site-key", ticket):
        assert status(table, suffix, own) == 200


def test_an_open_sessions_record_ignores_credentials(create):
    table = create(seats=[BOT] * 3, private=False)
    assert table.created["private"] is False
    for header in ("Bearer wrong", "Basic YTpi", "Bearer other-key"):
        ok(table.api.get(f"{table.path}/record", headers={"Authorization": header}, player="U1"))


def test_a_rematch_is_private_too(create):
    table = create(seats=[BOT] * 3, private=True)
    rematch = ok(table.post("/rematch", table.host))
    assert rematch["private"] is True
    refused(table.through(table.api, rematch["id"]).get(), 401, "invalid_token")


def test_an_apps_session_is_private_unless_it_says_otherwise(create, replicas):
    assert create().created["private"] is create(private=None).created["private"] is True
    assert Api(replicas[0].url).create().created["private"] is False


def test_stating_a_default_is_the_same_request(api):
    setup, key = {"game": "stella", "seats": people(3)}, str(uuid4())
    defaults = {"private": True, "replace_after": None, "options": {"avoid": {"cards": []}}}
    ok(api.post_setup(setup, "site-key", key=key), 201)
    assert api.post_setup(setup | defaults, "site-key", key=key).headers["idempotent-replayed"]
    different = api.post_setup(setup | {"private": False}, "site-key", key=key)
    refused(different, 422, "idempotency_mismatch")


@pytest.mark.parametrize("route", ["/invite", "/seats/1/vacate", "/seats/1/token"])
def test_the_invite_and_its_streams_end_with_a_new_invite_or_a_removal(create, route):
    table = create()
    with table.stream(table.invite) as stream:
        stream.until(table.play(1)["version"])
        assert table.post(route, table.host).is_success
        assert stream.until_end()[-1]["version"] == 2
    refused(table.get(table.invite), 401, "invalid_token")
    ok(table.get(ok(table.post("/invite", table.host))["invite"]))


def test_the_invite_stays_where_it_lets_nobody_back_in(create):
    lobby, public = create(seats=[*people(2), {}]), create(private=False)
    left, with_a_bot = create(), create(seats=[*people(1), BOT, BOT])
    for table in (lobby, public):
        ok(table.post("/seats/1/vacate", table.host), 204)
    ok(left.post("/seats/1/vacate", left.seats[1]), 204)
    ok(with_a_bot.post("/seats/1/token", with_a_bot.host))
    for table in (lobby, public, left, with_a_bot):
        ok(table.get(table.invite))
