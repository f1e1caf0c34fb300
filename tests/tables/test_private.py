from uuid import uuid4

import pytest

from tests.support.client import BOT, ok, people, refused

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
    table = create(seats=[BOT] * 3)
    assert table.created["private"] is False
    for header in ("Bearer wrong", "Basic YTpi", "Bearer other-key"):
        ok(table.api.get(f"{table.path}/record", headers={"Authorization": header}, player="U1"))


def test_a_rematch_is_private_too(create):
    table = create(seats=[BOT] * 3, private=True)
    rematch = ok(table.post("/rematch", table.host))
    assert rematch["private"] is True
    refused(table.through(table.api, rematch["id"]).get(), 401, "invalid_token")


def test_saying_that_a_new_field_is_unused_is_the_same_request(api):
    setup, key = {"game": "stella", "seats": people(3)}, str(uuid4())
    unused = {"private": False, "replace_after": None, "options": {"avoid": {"cards": []}}}
    ok(api.post_setup(setup, "site-key", key=key), 201)
    assert api.post_setup(setup | unused, "site-key", key=key).headers["idempotent-replayed"]
    different = api.post_setup(setup | {"private": True}, "site-key", key=key)
    refused(different, 422, "idempotency_mismatch")
