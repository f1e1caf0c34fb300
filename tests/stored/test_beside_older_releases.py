"""A rolling upgrade: a real server of an earlier release shares a Redis with one of this."""

from uuid import uuid4

import pytest
from redis import Redis as RedisClient

from harness.processes import Redis, Server, wait_until
from harness.receiver import Answer, Receiver
from harness.releases import COMMITS, released_server
from tests.stored.capture import API_KEY, APP_KEY, keys
from tests.stored.test_released_formats import holds
from tests.support.apps import AppTable, players
from tests.support.client import BOT, Api, Table, any_move, ok, people, refused, types

LACKED_FIELD = {"1.0": "text", "1.1": "private"}


@pytest.fixture(scope="module", params=COMMITS)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def store(release, tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as process:
        yield process


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def old(release, store, receiver, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with released_server(release, folder, redis_url=store.url, **keys(receiver)) as server:
        assert LACKED_FIELD[release] not in create(Api(server.url)).created, "it runs today's code"
        yield server


@pytest.fixture(scope="module")
def new(store, receiver, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("present"), redis_url=store.url, **keys(receiver)) as new:
        yield new


@pytest.fixture(params=["old, then new", "new, then old"])
def pair(request, old, new):
    return (old, new) if request.param.startswith("old") else (new, old)


def create(api, key=API_KEY, **setup):
    setup = {"game": "startups", "seats": people(3), **setup}
    return Table(api, ok(api.post_setup(setup, key), 201))


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_they_take_turns_at_a_game_and_both_stream_it(game, old, new):
    table = create(Api(old.url, new.url), game=game, seats=[*people(2), BOT])
    token = table.seats[0]
    with (
        table.stream(token, old.url, seen=0) as from_old,
        table.stream(token, new.url, seen=0) as from_new,
    ):
        last = table.play()
        assert holds(
            from_new.until(last["version"])["state"], from_old.until(last["version"])["state"]
        )
    on_old, on_new = table.through(Api(old.url)), table.through(Api(new.url))
    assert from_old.events == on_old.view(0, seen=0)["events"]
    assert from_new.events == on_new.view(0, seen=0)["events"]
    assert holds(on_new.view(0, seen=0), on_old.view(0, seen=0))
    assert holds(on_new.record(), on_old.record())


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_a_keyed_retry_may_reach_the_other(game, pair):
    first, second = (Api(server.url) for server in pair)
    setup, key = {"game": game, "seats": [*people(1), BOT, {}]}, str(uuid4())
    table = Table(first, ok(first.post_setup(setup, API_KEY, key=key), 201))
    again = Table(second, ok(second.post_setup(setup, API_KEY, key=key), 201))
    assert (again.id, again.host, again.seats) == (table.id, table.host, table.seats)

    joined = [ok(each.join("Cho", key=key), 201) for each in (table, again)]
    assert joined[0]["token"] == joined[1]["token"]

    action = any_move(table.view(0))
    moved, repeated = (each.act(0, action, key=key) for each in (table, again))
    assert ok(moved)["version"] == ok(repeated)["version"]
    assert repeated.headers["idempotent-replayed"]


def test_both_give_the_same_rematch(pair):
    first, second = (Api(server.url) for server in pair)
    table = create(second, seats=[*people(1), BOT, BOT])
    ok(table.set_bot(0, "standard"))
    ids = {ok(table.through(api).post("/rematch", table.host))["id"] for api in (first, second)}
    assert ids == {table.view()["rematch"]}
    assert table.through(second, *ids).view(0)["you"] == 0


def test_each_fires_the_others_clocks(pair):
    table = create(Api(pair[0].url), move_seconds=1).through(Api(pair[1].url))
    with pair[0].frozen():
        assert types(table.view(seen=1, wait=10)["events"])[0] == "timed_out"
    ok(table.delete(), 204)


def only_with(release):
    return pytest.mark.parametrize("release", [release], indirect=True)


@only_with("1.1")
def test_they_share_an_apps_session_and_its_webhooks_and_keys(pair, receiver):
    receiver.answer = lambda attempt: Answer()
    first, second = (Api(server.url) for server in pair)
    table = AppTable(Api(*first.urls, *second.urls), APP_KEY, [*players("U1"), BOT, BOT], app={})
    action = any_move(table.seen_by("U1"))
    for api in (first, second):
        moved = table.through(api).post("/actions", APP_KEY, action, key="k", player="U1")
    assert moved.headers["idempotent-replayed"]
    table.play()
    told = types(table.view(seen=0)["events"])
    wait_until(lambda: "finished" in types(receiver.events(table.id)))
    assert types(receiver.events(table.id)) == told


@only_with("1.1")
@pytest.mark.parametrize("setup", [{}, {"bot_after_timeouts": 20}], ids=["from 1", "from 2"])
def test_a_session_that_becomes_format_3_in_mid_game_fires_its_clock_once(old, new, store, setup):
    on_old = create(Api(old.url), move_seconds=3, **setup)
    table = on_old.through(Api(new.url))
    ok(table.rename(2, "Chota"))
    refused(on_old.get(), 503, "newer_format")
    with RedisClient(port=store.port) as redis:
        sets = [*redis.scan_iter("*:clocks"), *redis.scan_iter("*:timers")]
        holding = [name.split(b":")[-1] for name in sets if redis.zscore(name, table.id)]
    assert holding == [b"timers"]

    fired = table.view(seen=2, wait=20)
    assert types(fired["events"]) == ["timed_out", "drew"]
    assert table.view(seen=fired["version"], wait=1)["version"] == fired["version"]
    ok(table.delete(), 204)


@only_with("1.1")
def test_only_a_session_that_uses_something_new_is_closed_to_1_1(old, new):
    def is_readable(table):
        return table.through(Api(old.url)).get(table.host).is_success

    api = Api(new.url)
    unused = {"private": False, "move_seconds": 259_200, "options": {"avoid": {"words": []}}}
    table = create(api, game="stella", **unused)
    ok(table.rename(0, "Aya"))
    ok(table.set_clock(259_200))
    assert is_readable(table)
    for setup in ({"private": True}, {"move_seconds": 259_201}):
        assert not is_readable(create(api, **setup))
    assert not is_readable(create(api, game="stella", options={"avoid": {"words": ["Sea"]}}))

    for change, undo in [
        (lambda t: t.set_clock(86_400), lambda t: t.set_clock(None)),
        (lambda t: t.set_bot(2, "expert"), lambda t: t.set_bot(2, None)),
    ]:
        table = create(api)
        ok(change(table))
        ok(undo(table))
        assert not is_readable(table)
    for seat in range(3):
        ok(table.set_bot(seat, "random"))
    assert is_readable(table.through(api, ok(table.post("/rematch", table.host))["id"]))


@only_with("1.0")
def test_the_old_one_refuses_new_sessions_and_leaves_them_as_they_are(old, new, store, receiver):
    def stored():
        """All but the clocks of ordinary sessions."""
        with RedisClient(port=store.port) as redis:
            names = [name for name in redis.scan_iter() if not name.endswith(b":clocks")]
            clocks = [
                id for name in redis.scan_iter("*:clocks") for id in redis.zrange(name, 0, -1)
            ]
            # A hash's dump has no fixed order.
            read = {
                name: redis.hgetall if redis.type(name) == b"hash" else redis.dump for name in names
            }
            return {name: (read[name](name), redis.pexpiretime(name)) for name in names}, clocks

    receiver.answer = lambda attempt: Answer(500)
    on_old, on_new = Api(old.url), Api(new.url)
    seats = [seat | {"player": seat["name"]} for seat in people(3)]
    tables = [
        create(on_new, APP_KEY, seats=seats, move_seconds=2, app={"remind_seconds": 1}),
        create(on_new, move_seconds=2, bot_after_timeouts=2),
    ]
    with new.frozen():
        before, clocks = stored()
        assert clocks == [], "the old release would claim these, and so delay them"
        for table in (table.through(on_old) for table in tables):
            for answer in (
                table.get(),
                table.act(0, {"type": "draw"}),
                table.join("Dee"),
                table.set_bot(0, "standard"),
                table.post("/start", table.host),
                table.post("/seats/0/vacate", table.host),
                table.post("/seats/0/token", table.host),
                table.post("/invite", table.host),
                table.post("/rematch", table.host),
                table.api.get(f"{table.path}/stream"),
                table.api.get(f"{table.path}/record"),
                table.delete(),
            ):
                refused(answer, 503, "newer_format")
        # Once this later clock has fired, the old release has passed over theirs.
        witness = create(on_old, move_seconds=2)
        assert types(witness.view(seen=1, wait=10)["events"])[0] == "timed_out"
        ok(witness.delete(), 204)
        assert stored() == (before, [])

    receiver.answer = lambda attempt: Answer()
    for table in tables:
        assert types(table.view(seen=1, wait=10)["events"])[0] == "timed_out"
    wait_until(lambda: "timed_out" in types(receiver.events(tables[0].id)))
    for table in tables:
        ok(table.delete(), 204)
