"""Receivers that fail, hang, refuse and vanish."""

import sqlite3
import time
from base64 import b64encode
from contextlib import closing
from datetime import datetime
from email.utils import formatdate
from functools import partial
from itertools import repeat

import psutil
from redis import Redis

from harness.processes import wait_until
from harness.receiver import Answer, Receiver
from startable_service.referee.webhooks.progress import Pending, Progress
from tests.support.client import DRAW, Api, at_once, ok, types
from tests.support.hooks import HANG, LOST, App, copy_session, setting
from tests.support.metrics import metric


def test_each_answer_has_its_consequence(app_on_each_store):
    at_once(partial(check_each_answer, app) for app in app_on_each_store)


def check_each_answer(app):
    in_3_seconds = int(time.time()) + 3
    failures = {
        "error": Answer(500, {"Retry-After": "soon", "Set-Cookie": "visit=1"}),
        "lost": LOST,
        "redirect": Answer(307, {"Location": app.receiver.url + "/elsewhere"}),
        "seconds": Answer(429, {"Retry-After": "2"}),
        "date": Answer(503, {"Retry-After": formatdate(in_3_seconds, usegmt=True)}),
    }
    failing = {name: app.create(answers=[answer]) for name, answer in failures.items()}
    gone = app.create(answers=[Answer(410)])
    deleted = app.create(answers=repeat(Answer(500, {"Retry-After": "2"})))
    wordy = app.create(answers=[Answer(200, body=bytes(5_000_000)), Answer(202, body=b"thanks")])
    for table in (*failing.values(), gone, deleted, wordy):
        app.attempts(table, 1)
        ok(table.act(0, DRAW))
    ok(deleted.delete(app.key), 204)
    attempts_before_deletion = len(app.receiver.of(deleted.id))

    for name, table in failing.items():
        failed, retry, following = app.caught_up(table)
        assert failed.id == retry.id != following.id
        first, again, later = (a.message["timestamp"] for a in (failed, retry, following))
        assert first == again != later
        assert datetime.fromisoformat(first).timestamp() <= failed.at
        assert retry.at >= {"seconds": failed.at + 2, "date": in_3_seconds - 0.01}.get(
            name, failed.at + 0.6
        )
    assert len(app.caught_up(wordy)) == 2
    assert len(app.receiver.of(gone.id)) == 1
    assert len(app.receiver.of(deleted.id)) == attempts_before_deletion
    assert not [a for a in app.receiver.attempts if "cookie" in a.headers or "elsewhere" in a.path]


def test_webhooks_go_through_the_proxy_that_is_set(serve, owned):
    receiver, proxy = owned(Receiver()), owned(Receiver())
    address = f"http://me:p%40ss@127.0.0.1:{proxy.port}"
    server = serve(apps=setting(quiz=receiver), webhook_proxy=address)
    App("quiz", Api(server.url), receiver).create()
    wait_until(lambda: proxy.attempts)
    [headers] = [attempt.headers for attempt in proxy.attempts]
    assert headers["host"] == f"127.0.0.1:{receiver.port}"
    assert headers["proxy-authorization"] == f"Basic {b64encode(b'me:p@ss').decode()}"
    assert receiver.attempts == []


def test_pauses_double_up_to_ten_minutes():
    def pauses(jitter):
        progress = Progress(pending=Pending("id", 1))
        return [
            (progress := progress.after_failure(0, 0, jitter)).pending.not_before for _ in range(99)
        ]

    assert pauses(0)[:11] == [1000 * 2**n for n in range(10)] + [600_000]
    assert max(pauses(0)) == 600_000
    assert all(most / 2 < least < most for least, most in zip(pauses(1), pauses(0), strict=True))


def test_a_hanging_receiver_has_few_connections_and_delays_no_clock_or_other_app(app, other_app):
    clocked = other_app.create(answers=[HANG], move_seconds=1)
    tables = [other_app.create(answers=[HANG]) for _ in range(150)]
    wait_until(lambda: len(other_app.receiver.attempts) >= 2 * 64)

    assert types(clocked.view(seen=1, wait=5)["events"])[0] == "timed_out"
    ok(tables[0].act(0, DRAW))
    app.caught_up(app.create(), seconds=5)
    assert other_app.receiver.connections <= 2 * 64
    for table in (clocked, *tables):
        ok(table.delete(other_app.key), 204)
    other_app.receiver.stop()
    other_app.receiver.start()


def test_sessions_that_are_always_rejected_hold_up_no_other(app):
    rejected = [app.create(answers=repeat(Answer(400))) for _ in range(24)]
    wait_until(lambda: len({attempt.id for attempt in app.receiver.attempts}) >= 16)
    table = app.create()
    table.play(10)
    app.caught_up(table, seconds=15)
    for table in rejected:
        ok(table.delete(app.key), 204)


def test_first_attempts_overtake_a_backlog_that_keeps_failing(serve, owned, own_redis, tmp_path):
    urls = own_redis.url, ""
    at_once(partial(check_overtaking, serve, owned(Receiver()), url, tmp_path) for url in urls)


def check_overtaking(serve, receiver, url, tmp_path):
    server = serve(redis_url=url, apps=setting(quiz=receiver))
    app = App("quiz", Api(server.url), receiver)
    failing = app.create(answers=repeat(Answer(500)))
    app.attempts(failing, 1)
    server.kill()
    copy_session(failing.id, 1500, url, tmp_path / "startable-data")
    server.start()
    wait_until(lambda: len(receiver.attempts) > 16)

    # New failures as well, which make the receiver look as if it were down.
    for _ in range(20):
        app.create(answers=repeat(Answer(500)))
    healthy = [app.create(move_seconds=600, app={"remind_seconds": 599}) for _ in range(10)]
    for table in healthy:
        assert app.attempts(table, 2)[1].message["type"] == "session.reminder"
    assert len({attempt.id for attempt in receiver.attempts}) < 1500


def test_a_large_backlog_waits_at_little_cost_and_all_drains(serve, owned, own_redis):
    receiver, redis, size = owned(Receiver()), own_redis, 2000
    receiver.stop()
    apps = setting(quiz=receiver).replace("/hook", "/HUSH?HUSH").replace("//", "//user:HUSH@")
    server = serve(redis_url=redis.url, apps=apps)
    table = App("quiz", Api(server.url), receiver).create()
    ids = copy_session(table.id, size - 1, redis.url) | {table.id}
    wait_until(lambda: metric(server, "startable_webhook_backlog", app="quiz") == size)

    assert 0 < metric(server, "startable_webhook_oldest_undelivered_seconds", app="quiz") < 600

    def spent():
        attempts = metric(server, "startable_webhook_attempts_total", result="unreachable")
        return time.monotonic(), attempts, sum(process.cpu_times()[:2])

    process = psutil.Process(server.pid)
    before, memory = spent(), process.memory_info().rss
    time.sleep(2)
    seconds, attempts, cpu = (now - then for now, then in zip(spent(), before, strict=True))
    assert attempts <= 4 * seconds + 64
    assert cpu < seconds / 5

    receiver.start()
    wait_until(lambda: len(receiver.attempts) >= len(ids), seconds=150)
    assert sorted(attempt.session["id"] for attempt in receiver.attempts) == sorted(ids)
    assert process.memory_info().rss - memory < 4096 * size
    wait_until(lambda: metric(server, "startable_webhook_backlog") == 0)
    assert metric(server, "startable_webhook_oldest_undelivered_seconds") == 0
    assert metric(server, "startable_webhook_attempts_total", result="delivered") == size
    assert metric(server, "startable_webhook_delay_seconds_sum", app="quiz") > 2 * size

    log = server.log.read_text()
    complaints = [line for line in log.splitlines() if "webhook_failed" in line]
    assert 1 <= len(complaints) <= 1 + (time.time() - process.create_time()) / 10
    assert "Cannot connect" in complaints[0]
    assert "HUSH" not in log


def test_an_expired_session_leaves_nothing_behind_and_its_dropped_message_is_reported(
    serve, owned, own_redis, tmp_path
):
    receiver = owned(Receiver())
    settings = {"apps": setting(quiz=receiver), "session_ttl_seconds": 2}
    servers = at_once(partial(serve, redis_url=url, **settings) for url in ("", own_redis.url))
    for server in servers:
        app = App("quiz", Api(server.url), receiver)
        app.attempts(app.create(), 1)
        app.attempts(app.create(answers=[Answer(500, {"Retry-After": "600"})]), 1)

    with Redis(port=own_redis.port) as redis:
        wait_until(lambda: all(b":create:" in key for key in redis.scan_iter()))
    with closing(sqlite3.connect(tmp_path / "startable-data/startable.sqlite")) as db:
        query = "SELECT id FROM places UNION SELECT id FROM deliveries"
        wait_until(lambda: not db.execute(query).fetchall())
    for server in servers:
        wait_until(lambda server=server: "webhook_dropped" in server.log.read_text())
        assert metric(server, "startable_webhook_dropped_total", app="quiz") == 1
