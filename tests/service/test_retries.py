from uuid import uuid4

import pytest

from tests.support.client import BOT, DRAW, Api, Table, at_once, ok, people, refused
from tests.support.patched import patched
from tests.support.relay import Relay

SETUP = {"game": "startups", "seats": [*people(2), {}, {}]}


@pytest.fixture
def key():
    return str(uuid4())


def replays(answers):
    return [answer.headers.get("idempotent-replayed") for answer in answers].count("true")


def test_eight_copies_of_a_keyed_move_apply_once(either):
    table = either.create()
    answers = at_once([lambda: table.act(0, DRAW, key="k", seen=1)] * 8)
    assert [ok(answer) for answer in answers] == [table.view(0, seen=1)] * 8
    assert (table.view()["version"], replays(answers)) == (2, 7)


def test_a_late_repeat_gets_the_present_view_with_events_from_its_change_on(either):
    table = either.create(seats=[*people(1), BOT, BOT])
    ok(table.act(0, DRAW, key="k"))
    table.play()
    assert ok(table.act(0, b' {"type" : "draw"}', key='"k"')) == table.view(0, seen=1)
    assert ok(table.act(0, DRAW, key="k", seen=5)) == table.view(0, seen=5)


def test_a_key_belongs_to_its_body_and_its_token_and_a_refusal_does_not_use_it_up(api):
    table = api.create("stella")
    refused(table.act(0, DRAW, key="k"), 409, "wrong_phase")
    ok(table.act(0, {"type": "select", "positions": [1]}, key="k"))
    refused(
        table.act(0, {"type": "select", "positions": [2]}, key="k"), 422, "idempotency_mismatch"
    )
    assert ok(table.act(1, {"type": "select", "positions": [2]}, key="k"))["version"] == 3
    ok(table.post("/seats/0/vacate", table.host), 204)
    refused(table.act(0, {"type": "select", "positions": [1]}, key="k"), 401, "invalid_token")


def test_copies_of_a_keyed_create_make_one_session(either, key):
    answers = at_once([lambda: either.post_setup(SETUP, key=key)] * 8)
    assert [ok(answer, 201) for answer in answers] == [answers[0].json()] * 8
    assert replays(answers) == 7
    assert ok(either.post_setup(SETUP | {"first_seat": 0}, key=key), 201) == answers[0].json()
    refused(either.post_setup(SETUP | {"first_seat": 1}, key=key), 422, "idempotency_mismatch")


def test_a_repeated_create_gets_the_first_tokens_never_their_successors(either, key):
    created = ok(either.post_setup(SETUP, key=key), 201)
    table = Table(either, created)
    ok(table.post("/seats/0/token", table.host))
    ok(table.post("/invite", table.host))
    again = ok(either.post_setup(SETUP, key=key), 201)
    assert again == {"session": table.view(seen=0), "tokens": created["tokens"]}
    ok(table.delete(), 204)
    refused(either.post_setup(SETUP, key=key), 404, "not_found")


def test_a_repeated_create_makes_its_session_again_if_a_failover_has_just_lost_it(
    owned, own_redis, tmp_path, key
):
    lose_all_once_a_receipt_is_read = f"""
from redis import Redis
from startable_service.store.redis.store import RedisStore
read = RedisStore.create_receipt
async def read_and_lose(store, key):
    if receipt := await read(store, key):
        Redis(port={own_redis.port}).flushall()
    return receipt
RedisStore.create_receipt = read_and_lose
"""
    server = owned(patched(tmp_path, lose_all_once_a_receipt_is_read, "--redis-url", own_redis.url))
    api = Api(server.url)
    ok(api.post_setup(SETUP, key=key), 201)
    again = api.post_setup(SETUP, key=key)
    assert replays([again]) == 0
    assert Table(api, ok(again, 201)).view(0)["you"] == 0


def test_copies_of_a_keyed_join_take_one_seat_until_it_is_lost(either, key):
    table = either.create(**SETUP)
    answers = at_once([lambda: table.join("Cho", key=key)] * 8)
    assert {ok(answer, 201)["token"] for answer in answers} == {table.seats[2]}
    assert [seat["open"] for seat in table.view()["seats"]] == [False, False, False, True]
    refused(table.join("Dee", key=key), 422, "idempotency_mismatch")
    ok(table.join("Dee"), 201)
    assert ok(table.join("Cho", key=key), 201)["session"] == table.view(2, seen=1)
    ok(table.post("/seats/2/token", table.host))
    refused(table.join("Cho", key=key), 401, "invalid_token")


@pytest.mark.parametrize("bad", ["short", '"fifteen-letters"', "x" * 256, ""])
def test_a_key_that_unlocks_tokens_must_be_long_enough_to_be_secret(api, bad):
    assert "16 to 255" in refused(api.post_setup(SETUP, key=bad), 400, "invalid_request")
    refused(api.create(**SETUP).join("Cho", key=bad), 400, "invalid_request")


@pytest.mark.parametrize("move_key", [None, "k"])
def test_a_commit_whose_reply_from_redis_is_lost_applies_once(serve, redis, owned, move_key):
    relay = owned(Relay(redis.port))
    table = Api(serve(redis_url=relay.url).url).create()
    relay.lose_reply_to(b"draw")
    assert ok(table.act(0, DRAW, key=move_key))["version"] == 2
    assert relay.replies_lost == 1
    assert [event["type"] for event in table.view(seen=1)["events"]] == ["drew"]
