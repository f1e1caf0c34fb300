"""Receivers that fail, hang, refuse and vanish."""

import asyncio
import sqlite3
import time
from contextlib import closing
from email.utils import formatdate
from itertools import repeat

import psutil
from msgspec.structs import replace
from redis import Redis

from harness import processes
from harness.processes import wait_until
from harness.receiver import Answer, Receiver
from startable_service.now import now_ms
from startable_service.referee.webhooks.progress import Pending, Progress
from startable_service.sessions.model.indexes import index
from startable_service.store import open_store
from startable_service.store.protocol import IndexEntries
from tests.support.client import DRAW, Api, ok, types
from tests.support.commits import first
from tests.support.hooks import HANG, LOST, App, setting
from tests.support.metrics import metric


def test_each_answer_has_its_consequence(either_app):
    app, in_3_seconds = either_app, int(time.time()) + 3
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
        assert retry.at >= {"seconds": failed.at + 2, "date": in_3_seconds - 0.01}.get(
            name, failed.at + 0.6
        )
    assert len(app.caught_up(wordy)) == 2
    assert len(app.receiver.of(gone.id)) == 1
    assert len(app.receiver.of(deleted.id)) == attempts_before_deletion
    assert not [a for a in app.receiver.attempts if "cookie" in a.headers or "elsewhere" in a.path]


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


def test_ten_thousand_sessions_wait_at_little_cost_and_all_drain(serve, owned, tmp_path):
    receiver, redis = owned(Receiver()), owned(processes.Redis(tmp_path))
    receiver.stop()
    apps = setting(quiz=receiver).replace("/hook", "/HUSH?HUSH").replace("//", "//user:HUSH@")
    server = serve(redis_url=redis.url, apps=apps)
    table = App("quiz", Api(server.url), receiver).create()
    ids = asyncio.run(copy(table.id, 9_999, redis)) | {table.id}
    wait_until(lambda: metric(server, "startable_webhook_backlog", app="quiz") == 10_000)

    def spent():
        attempts = metric(server, "startable_webhook_attempts_total", result="unreachable")
        return time.monotonic(), attempts, sum(process.cpu_times()[:2])

    process = psutil.Process(server.pid)
    before, memory = spent(), process.memory_info().rss
    time.sleep(2)
    seconds, attempts, cpu = (now - then for now, then in zip(spent(), before, strict=True))
    assert attempts <= 2 * seconds + 64
    assert cpu < seconds / 5

    receiver.start()
    wait_until(lambda: len(receiver.attempts) >= len(ids), seconds=150)
    assert sorted(attempt.session["id"] for attempt in receiver.attempts) == sorted(ids)
    assert process.memory_info().rss - memory < 40 * 2**20
    wait_until(lambda: metric(server, "startable_webhook_backlog") == 0)
    assert metric(server, "startable_webhook_attempts_total", result="delivered") == 10_000
    assert metric(server, "startable_webhook_delay_seconds_sum", app="quiz") > 2 * 10_000

    log = server.log.read_text()
    complaints = [line for line in log.splitlines() if "webhook_failed" in line]
    assert 1 <= len(complaints) <= 1 + (time.time() - process.create_time()) / 10
    assert "Cannot connect" in complaints[0]
    assert "HUSH" not in log


async def copy(id, times, redis):
    """Much quicker than creating them."""
    store = open_store(redis.url, redis.folder)
    stored, index_entries = (
        await store.load(id, after=0),
        IndexEntries(1, (), index("quiz"), now_ms()),
    )
    made = [
        first(log=stored.log, index_entries=index_entries, expires_at=now_ms() * 2)
        for _ in range(times)
    ]
    made = [replace(c, head=stored.head.replace(id.encode(), c.id.encode())) for c in made]
    for start in range(0, times, 200):
        await asyncio.gather(*map(store.commit, made[start : start + 200]))
    await store.close()
    return {commit.id for commit in made}


def test_an_expired_session_takes_its_indexes_and_deliveries_with_it(
    serve, owned, own_redis, tmp_path
):
    receiver = owned(Receiver())
    settings = {"apps": setting(quiz=receiver), "session_ttl_seconds": 1}
    servers = serve(**settings), serve(redis_url=own_redis.url, **settings)
    for server in servers:
        app = App("quiz", Api(server.url), receiver)
        app.attempts(app.create(answers=[Answer(500, {"Retry-After": "600"})]), 1)

    with Redis(port=own_redis.port) as redis:
        wait_until(lambda: all(b":create:" in key for key in redis.scan_iter()))
    with closing(sqlite3.connect(tmp_path / "startable-data/startable.sqlite")) as db:
        query = "SELECT id FROM places UNION SELECT id FROM deliveries"
        wait_until(lambda: not db.execute(query).fetchall())
