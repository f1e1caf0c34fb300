"""Metrics and logs."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from uuid import uuid4

import httpx
import psutil
import redis as redis_py
from structlog.testing import capture_logs

from harness.processes import Redis, wait_until
from startable_service.logs import Throttled
from tests.support.client import BOT, Api, Table, at_once, ok, people
from tests.support.metrics import metric, samples
from tests.support.server_log import logged


def test_metrics_add_up_over_workers_with_no_series_for_a_session_or_a_stray_url(serve, own_redis):
    server = serve(redis_url=own_redis.url, workers=2)
    api = Api(server.url)
    api.http = httpx.Client(verify=False, limits=httpx.Limits(max_keepalive_connections=0))

    def workers():
        children = psutil.Process(server.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    with redis_py.Redis(port=own_redis.port) as redis:
        wait_until(lambda: len(redis.client_list("pubsub")) == 2)
    # Each worker in turn takes requests, while the other is frozen.
    with ExitStack() as streams:
        for frozen in workers():
            frozen.suspend()
            table = api.create()
            table.play(3)
            streams.enter_context(table.stream())
            api.get(f"/stray/{uuid4()}")
            frozen.resume()
        route = "/v1/sessions/{id}/actions"
        assert metric(server, "startable_requests_total", route=route, status="200") == 6
        assert metric(server, "startable_request_seconds_count", route=route) == 6
        assert metric(server, "startable_requests_total", route="unmatched") == 2
        assert metric(server, "startable_moves_total", game="startups") == 6
        assert metric(server, "startable_sessions_created_total") == 2
        assert metric(server, "startable_open_streams") == 2
        workers()[0].kill()
        wait_until(lambda: metric(server, "startable_open_streams") == 1)
    labels = str([sample.labels for sample in samples(server)])
    assert table.id not in labels
    assert "stray" not in labels


def test_finished_games_conflicts_and_clock_lag_are_counted(serve, own_redis):
    server = serve(redis_url=own_redis.url)
    api = Api(server.url)
    api.create(seats=[BOT] * 3)
    assert metric(server, "startable_sessions_finished_total") == 1
    api.create(move_seconds=1)
    wait_until(lambda: metric(server, "startable_clock_lag_seconds_count"))

    def raced():
        table = api.create()
        at_once([lambda: table.post("/invite", table.host)] * 8)
        return metric(server, "startable_commit_conflicts_total")

    wait_until(raced)


def test_logs_are_json_with_a_request_id_and_no_secret(serve, owned, tmp_path):
    redis = owned(Redis(tmp_path, "--requirepass", "redis-password"))
    server = serve(redis_url=redis.url.replace("//", "//:redis-password@"), api_keys="api-key")
    api, key = Api(server.url), str(uuid4())
    setup = {"game": "startups", "seats": people(3), "seed": "secret-seed"}
    table = Table(api, ok(api.post_setup(setup, "api-key", key=key), 201))
    with table.stream(access_token=table.seats[0]):
        answer = table.act(1, {"type": "draw"}, key=key, headers={"X-Request-Id": "mine-1"})
    table.get(table.host, headers={"X-Request-Id": table.host})
    api.get(f"/{table.invite}")
    redis.kill()
    assert table.get(table.seats[0]).status_code == 503
    ok(api.get("/healthz"))  # a request's line is written just after its answer

    text = server.log.read_text()
    for secret in (
        "redis-password",
        "api-key",
        "secret-seed",
        key,
        table.id,
        table.host,
        table.invite,
        *table.seats,
    ):
        assert secret not in text
    lines = [json.loads(line) for line in text.splitlines()[2:]]
    [line] = [
        line
        for line in lines
        if line.get("request_id") == answer.headers["x-request-id"] == "mine-1"
    ]
    assert (line["route"], line["status"], line["code"]) == (
        "/v1/sessions/{id}/actions",
        409,
        "not_your_turn",
    )
    assert table.id.startswith(line["session"])


def test_at_the_warning_level_only_requests_that_the_server_failed_are_logged(serve, own_redis):
    server = serve(redis_url=own_redis.url, log_level="warning")
    table = Api(server.url).create()
    assert table.act(1, {"type": "draw"}).status_code == 409
    own_redis.kill()
    failed = table.get()
    wait_until(lambda: logged(server, "request"))
    [line] = logged(server, "request")
    assert (line["level"], line["status"], line["code"]) == ("warning", 503, "store_unavailable")
    assert line["request_id"] == failed.headers["x-request-id"]


def test_logs_are_plain_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "startable_service", "serve", "--port", "0"]
    with (
        subprocess.Popen(command, cwd=tmp_path, stdout=theirs, stderr=theirs) as server,
        os.fdopen(ours) as terminal,
    ):
        try:
            assert "embedded store" in terminal.readline()
            ok(Api(terminal.readline().removeprefix("Open ").strip("/\n")).get("/v1/games"))
            line = terminal.readline()
        finally:
            server.send_signal(signal.SIGINT)
            os.close(theirs)
    assert "/v1/games" in line
    assert not line.startswith("{")


def test_a_throttled_warning_counts_the_lines_that_it_left_out(monkeypatch):
    warning = Throttled("trouble", seconds=10)
    with capture_logs() as lines, monkeypatch.context() as patch:
        for now in (0, 1, 9, 10, 11, 60):
            patch.setattr(time, "monotonic", lambda now=now: now)
            warning.warn(at=now)
    assert [(line["at"], line["skipped"]) for line in lines] == [(0, 0), (10, 2), (60, 1)]
