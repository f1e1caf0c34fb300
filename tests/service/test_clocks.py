import time
from datetime import UTC, datetime, timedelta

from redis import Redis

from tests.support.client import BOT, Api, at_once, ok, people, types


def deadline_of(view):
    return datetime.fromisoformat(view["deadline"])


def sleep_until(moment):
    time.sleep(max(0, (moment - datetime.now(UTC)).total_seconds()))


def test_a_deadline_fires_once_within_a_second_with_no_client_connected(either):
    table = either.create(move_seconds=2)
    deadline = deadline_of(table.created)
    sleep_until(deadline + timedelta(seconds=1.2))
    view = table.view(seen=1)
    assert [(e["version"], e["type"], e["seat"]) for e in view["events"]] == [
        (2, "timed_out", 0),
        (2, "drew", 0),
    ]
    fired = deadline_of(view) - timedelta(seconds=2)
    assert deadline <= fired < deadline + timedelta(seconds=1)
    ok(table.delete(), 204)


def test_a_deadline_fires_when_the_replica_that_set_it_is_dead(api, serve, redis):
    setter = serve(redis_url=redis.url)
    table = Api(setter.url).create("stella", move_seconds=1).through(api)
    setter.kill()
    events = table.view(seen=1, wait=10)["events"]
    assert [event["seat"] for event in events if event["type"] == "timed_out"] == [0, 1, 2]
    ok(table.delete(), 204)


def test_a_move_that_races_its_deadline_has_one_outcome(api):
    def race(offset):
        table = api.create(move_seconds=1)
        sleep_until(deadline_of(table.created) + timedelta(seconds=offset))
        accepted = table.act(0, {"type": "draw"}, seen=1).is_success
        events = [event for event in table.view(seen=1)["events"] if event["version"] == 2]
        assert types(events) == (["drew"] if accepted else ["timed_out", "drew"])
        ok(table.delete(), 204)
        return accepted

    offsets = [-0.8, *(i / 100 for i in range(20)), 1.5]
    assert set(at_once(lambda offset=offset: race(offset) for offset in offsets)) == {True, False}


def test_only_a_seats_own_move_resets_its_clock(api):
    table = api.create("stella", people(4), move_seconds=600)
    time.sleep(0.01)
    ok(table.act(1, {"type": "select", "positions": [1]}))
    ok(table.post("/seats/0/token", table.host))
    assert ok(table.set_bot(2, "random"))["deadline"] == table.created["deadline"]

    table = api.create(move_seconds=600)
    time.sleep(0.01)
    assert deadline_of(ok(table.act(0, {"type": "draw"}))) > deadline_of(table.created)


def test_no_clock_runs_in_the_lobby_or_after_the_end(api):
    for seats in ([{}] * 3, [BOT] * 3):
        assert api.create(seats=seats, move_seconds=1).created["deadline"] is None


def test_idle_sessions_are_never_touched(serve, own_redis):
    api = Api(serve(redis_url=own_redis.url).url)
    ids = [api.create(move_seconds=seconds).id for seconds in (None, 600) * 10]
    with Redis(port=own_redis.port) as redis, redis.monitor() as monitor:
        commands = [monitor.next_command()["command"] for _ in range(60)]
    assert {command.split()[0] for command in commands} <= {
        "EVALSHA",
        "EXISTS",
        "ZRANGEBYSCORE",
        "PING",
        "INFO",
    }
    assert not any(id in command for id in ids for command in commands)
