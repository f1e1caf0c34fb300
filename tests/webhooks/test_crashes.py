"""Every event arrives, in order and under one id, while everything around it breaks."""

import random
from functools import partial

import redis as redis_py

from harness.cluster import cluster
from harness.processes import Redis, wait_until
from harness.receiver import Answer, Receiver
from tests.support.client import any_move, at_once, ok
from tests.support.crowd import PatientApi
from tests.support.hooks import HANG, LOST, App, setting
from tests.support.patched import patched

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
ATTEMPT_SECONDS = 3
IMPATIENT = f"""
from startable_service.referee.webhooks import progress
progress.ATTEMPT_SECONDS = {ATTEMPT_SECONDS}
"""


def embedded(folder, owned):
    return "", []


def one_redis(folder, owned):
    redis = owned(Redis(folder / "redis", *DURABLE))
    return redis.url, [redis]


def sentinel(folder, owned):
    _, [master] = one_redis(folder, owned)
    (folder / "sentinel.conf").write_text(f"sentinel monitor tables 127.0.0.1 {master.port} 1")
    watcher = owned(Redis(folder, "sentinel.conf", "--sentinel"))
    return f"redis+sentinel://127.0.0.1:{watcher.port}/tables", [master]


def two_masters(folder, owned):
    nodes = owned(cluster(folder, 2, 0, *DURABLE))
    return f"redis+cluster://127.0.0.1:{nodes[0].port}", nodes[:1]


def trouble(rng):
    """A table's answers. Each failure costs it a second or two, so they are few."""
    return rng.sample([Answer(500), LOST, Answer(after=0.3), Answer(), Answer(), Answer()], 6)


def play(table, moves):
    for _ in range(moves):
        view = table.view(table.view()["waiting_on"][0])
        ok(table.act(view["you"], any_move(view), key=f"move-{view['version']}"))


def break_everything(receiver, servers, redises):
    app, rng = App("quiz", PatientApi(*(s.url for s in servers)), receiver), random.Random(0)
    # Each replica is left in the middle of an attempt. The first dies there; a second times out.
    hung = [app.create(answers=[HANG]) for _ in servers]
    for table in hung:
        app.attempts(table, 1)
    tables = [app.create(game, answers=trouble(rng)) for game in ("startups", "stella") * 2] + hung

    def crash(process, midway):
        wait_until(lambda: tables[0].view()["version"] > midway)
        process.kill()
        process.start()

    for victim in (servers[0], *redises):
        crashing = partial(crash, victim, midway=tables[0].view()["version"] + 1)
        at_once([crashing, *(partial(play, table, 5) for table in tables)])
    return app, tables, hung


def check_store(store, folder, owned):
    receiver, (url, redises) = owned(Receiver()), store(folder, owned)
    flags = "--redis-url", url, "--apps", setting(quiz=receiver)
    servers = [owned(patched(folder, IMPATIENT, *flags)) for _ in range(2 if url else 1)]
    app, tables, hung = break_everything(receiver, servers, redises)

    for table in tables:
        app.caught_up(table, seconds=60)
    for table in hung:
        first, repeat, *_ = receiver.of(table.id)
        assert first.id == repeat.id
        # It was not sent again while it might still be answered.
        assert repeat.at - first.at > ATTEMPT_SECONDS - 1

    listed = ok(app.api.get("/v1/sessions", app.key))["sessions"]
    assert sorted(view["id"] for view in listed) == sorted(table.id for table in tables)
    for table in tables:
        ok(table.delete(app.key), 204)
    for redis in redises:
        with redis_py.Redis(port=redis.port) as client:
            assert [key for key in client.scan_iter() if b":create:" not in key] == []


def test_on_every_store_with_replicas_and_redis_killed(owned, tmp_path):
    """They run at once, since each mostly waits."""
    stores = (two_masters, sentinel, one_redis, embedded)
    at_once(partial(check_store, store, tmp_path / store.__name__, owned) for store in stores)
