"""The load test, for a game or two. Locust patches the standard library, so it runs apart.

The manual's commands run here through `make load`'s module, which needs no Docker.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from signal import SIGTERM

import httpx
import pytest

from bench.load.run import ROOT, run_locust
from harness.processes import Process, Server, free_port, wait_until
from harness.proxy import Proxy

ONE_TABLE = ["--users", "3", "--seats", "3", "--think", "0", "--run-time", "60s"]
ONE_GAME = [*ONE_TABLE, "--stella", "1", "--games", "1"]

# Each is a documented command's options. A test adds its own after them, and the later ones win.
FIND_LIMIT, GATE, OWN_DEPLOYMENT, MASTER, WORKER = map(
    shlex.split,
    re.findall(r"^scripts/load-test (.*)", (ROOT / "docs/load-testing.md").read_text(), re.M),
)
LOAD = [sys.executable, "-m", "bench.load"]


def make_load(folder, *options, **variables):
    """Gives the finished process, and the JSON report."""
    command = [*LOAD, "--html", folder / "load.html", *options]
    env = os.environ | variables
    run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (folder / "load.json").exists(), run.stdout + run.stderr
    return run, json.loads((folder / "load.json").read_text())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It has room for one table's streams, and not for two."""
    with Server(tmp_path_factory.mktemp("server"), api_keys="right", max_streams=4) as server:
        yield server


@pytest.fixture
def play_despite(capfd):
    """Call this to play one whole game while a fault runs. Gives Locust's exit code and summary."""

    def play(proxy, fault, *options):
        with ThreadPoolExecutor() as pool:
            run = pool.submit(run_locust, ["--host", proxy.url, *ONE_GAME, *options])
            fault()
        summary = capfd.readouterr().out
        assert "finished stella" in summary
        return run.result(), summary

    return play


def test_several_workers_fill_their_tables_and_the_report_has_both_sides(tmp_path):
    # Dealt out one by one, these players would fill no table: each worker would have two.
    players = ["--users", "6", "--seats", "3", "--think", "0.02", "--processes", "3"]
    mix = ["--games", "3", "--repeats", "0.2", "--apps", "1", "--master-bind-host", "127.0.0.1"]
    port = str(free_port())
    ports = ["--master-bind-port", port, "--master-port", port]
    patient = ["--run-time", "90s", "--max-p99", "60000"]
    run, report = make_load(tmp_path, *GATE, *players, *mix, *ports, *patient)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "The load test passed: 6 players" in run.stdout

    rows, usage = report["whole"]["rows"], report["whole"]["usage"]
    assert {"finished startups", "finished stella", "GET /v1/sessions/{id}/stream"} <= rows.keys()
    assert rows["move seen by another seat"]["count"] > rows["move told by webhook"]["count"] > 0
    kinds = [it["kind"] for it in usage.values()]
    assert kinds == [*["replica"] * 2, "redis", *["generator"] * 4, "machine"]
    for name, it in usage.items():
        if it["kind"] != "replica" or sys.platform == "linux":
            assert it["busy_cores"] > 0, name
            assert it["kind"] == "machine" or it["memory_mib"] > 1, name
        assert (it["lag_p99_ms"] is not None) == (it["kind"] in ("replica", "generator")), name

    page = (tmp_path / "load.html").read_text()
    assert page.count("<svg") == 6
    assert "move told by webhook" in page
    assert not re.search(r"""(src|href)=["']?(https?:)?//""", page)


def test_find_limit_reports_the_last_step_that_held(server, tmp_path):
    steps = [*FIND_LIMIT, "--step-seconds", "3", "--max-p99", "60000", "--processes", "0"]
    players = [*ONE_TABLE, "--think", "0.1", "--stella", "0", "--streams", "1"]
    run, report = make_load(
        tmp_path, "--host", server.url, *players, *steps, STARTABLE_API_KEYS="right"
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "The most that held: 3 players." in run.stdout
    assert "status 503" in run.stdout
    assert [step["period"]["players"] for step in report["limit"]["steps"]] == [3, 6]


def test_a_wrong_key_ends_the_run_at_once_and_is_named(server, tmp_path):
    options = [*OWN_DEPLOYMENT, "--host", server.url, *ONE_TABLE]
    run, report = make_load(tmp_path, *options, STARTABLE_API_KEYS="wrong")
    assert run.returncode == 1
    assert "No move was made." in report["problems"]
    assert "invalid_token" in run.stdout
    assert report["whole"]["seconds"] < 60


def test_a_worker_that_is_started_apart_plays_for_the_master(embedded, owned, tmp_path):
    port = str(free_port())
    joining = ["--master-host", "127.0.0.1", "--master-port", port, "--processes", "0"]
    worker = owned(subprocess.Popen([*LOAD, *WORKER, *joining], cwd=ROOT))
    leading = ["--master-bind-host", "127.0.0.1", "--master-bind-port", port, "--expect-workers=1"]
    try:
        run, report = make_load(tmp_path, *MASTER, *leading, "--host", embedded.url, *ONE_GAME)
    finally:
        worker.terminate()
    assert run.returncode == 0, run.stdout + run.stderr
    assert report["options"]["workers"] == 1
    assert "finished stella" in report["whole"]["rows"]


def test_locusts_page_offers_the_settings_and_closes_after_enough_games(embedded, owned, tmp_path):
    port, locustfile = free_port(), ROOT / "bench/load/locustfile.py"
    command = [sys.executable, "-m", "locust", "-f", locustfile, "--web-host", "127.0.0.1"]
    command += ["--web-port", str(port), "--host", embedded.url, "--autostart", "--autoquit", "1"]
    command += ONE_GAME
    locust = owned(Process(command, port, tmp_path, {"PYTHONPATH": str(ROOT)}))
    assert "Mean seconds before each move" in httpx.get(f"http://127.0.0.1:{port}/").text
    assert locust.popen.wait(45) == 0, locust.log.read_text()


def test_a_503_fails_the_run_though_its_retry_succeeds(play_despite, owned, tmp_path):
    port = free_port()
    proxy = owned(Proxy(tmp_path / "nginx", [port]))

    def start_late():
        wait_until(lambda: '"status":"503"' in proxy.log.read_text())
        owned(Server(tmp_path, port))

    code, summary = play_despite(proxy, start_late)
    assert code == 1
    assert "status 503" in summary


def test_a_broken_stream_fails_the_run_though_it_resumes(
    play_despite, serve, redis, owned, tmp_path
):
    replicas = [serve(redis_url=redis.url, creates_per_minute=0) for _ in range(2)]
    proxy = owned(Proxy(tmp_path / "nginx", [replica.port for replica in replicas]))

    def streaming():
        return [replica for replica in replicas if "/stream" in replica.log.read_text()]

    def stop_one():
        wait_until(streaming)
        streaming()[0].signal(SIGTERM)

    code, summary = play_despite(proxy, stop_one, "--streams", "1", "--think", "0.05")
    assert code == 1
    assert "the stream ended" in summary
