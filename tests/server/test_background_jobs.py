"""Background work never stops in silence."""

import asyncio
import time

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from harness.processes import wait_until
from harness.receiver import Receiver
from startable_service.referee.jobs import repeat
from tests.support.client import DRAW, Api, ok, types
from tests.support.hooks import App, setting
from tests.support.metrics import samples
from tests.support.patched import patched
from tests.support.server_log import logged

LAST_RUN = "startable_job_last_run_timestamp_seconds"
CLOSED_LOG_PIPE = """
import os
reading, writing = os.pipe()
os.dup2(writing, 2)
os.close(reading)
"""
# Each of these methods fails the first time that it is called with each outbox.
FAULTY_STORE = r"""
from startable_service.store.redis.store import RedisStore
from startable_service.referee.jobs import subscription
subscription._CHECK_SECONDS = 0.2

def failing_once(name):
    real, seen = getattr(RedisStore, name), set()
    async def method(self, *arguments, **rest):
        if (outbox := arguments[2:]) not in seen:
            seen.add(outbox)
            raise KeyError(name) from ValueError("not Unicode: \udcff")
        return await real(self, *arguments, **rest)
    setattr(RedisStore, name, method)

for name in ("listen", "claim", "backlog"):
    failing_once(name)
"""


def last_runs(server):
    return {each.labels["name"]: each.value for each in samples(server) if each.name == LAST_RUN}


def start(owned, folder, redis, code):
    receiver = owned(Receiver())
    server = owned(
        patched(folder, code, "--redis-url", redis.url, "--apps", setting(quiz=receiver))
    )
    return server, App("quiz", Api(server.url), receiver)


def check_that_clocks_webhooks_and_streams_work(app):
    table = app.create()
    with table.stream(access_token=table.host) as stream:
        stream.until(1)
        began = time.monotonic()
        ok(table.act(0, DRAW))
        stream.until(2)
        assert time.monotonic() - began < 15  # without a subscription it would take 20 s
    clocked = app.create(move_seconds=1)
    wait_until(lambda: "timed_out" in types(app.receiver.events(clocked.id)))


def test_jobs_outlive_a_closed_log_pipe_and_a_redis_blip(owned, own_redis, tmp_path):
    _, app = start(owned, tmp_path, own_redis, CLOSED_LOG_PIPE)
    ok(app.api.get("/readyz"))
    own_redis.kill()
    assert app.api.get("/readyz").status_code == 503
    time.sleep(0.5)  # in which the clocks poll, and try to log the outage
    own_redis.start()
    wait_until(lambda: app.api.get("/readyz").is_success)
    check_that_clocks_webhooks_and_streams_work(app)


def test_a_job_that_fails_is_logged_and_starts_again(owned, own_redis, tmp_path):
    server, app = start(owned, tmp_path, own_redis, FAULTY_STORE)
    failing = {"subscription", "clocks", "webhooks:quiz", "webhook_backlog:quiz"}
    wait_until(lambda: {line["job"] for line in logged(server, "job_failed")} == failing)
    assert all("KeyError" in line["exception"] for line in logged(server, "job_failed"))
    before = last_runs(server)
    assert before.keys() == failing | {"sleep_watch", "event_loop_lag"}
    check_that_clocks_webhooks_and_streams_work(app)
    wait_until(lambda: all(at > before[job] for job, at in last_runs(server).items()), 60)


@pytest.mark.parametrize("error", [ValueError, asyncio.CancelledError])
def test_a_round_that_fails_does_not_count_as_a_run(monkeypatch, error):
    shown = []
    monkeypatch.setattr(repeat, "_SECONDS_AFTER_FAILURE", 0)
    monkeypatch.setattr(repeat, "now_ms", lambda: 1000 * len(shown))

    async def step():
        shown.append(REGISTRY.get_sample_value(LAST_RUN, {"name": "test"}))
        if len(shown) == 5:
            asyncio.current_task().cancel()
        await asyncio.sleep(0)
        if len(shown) in (2, 3):
            raise error

    with capture_logs() as lines, pytest.raises(asyncio.CancelledError):
        asyncio.run(repeat.repeat("test", step))
    assert shown == [0, 1, 1, 1, 4]
    assert [(line["event"], line["job"]) for line in lines] == [("job_failed", "test")]
