"""The load test, for a game or two. Locust patches the standard library, so it runs apart."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from signal import SIGTERM

import httpx
import pytest

from bench.load.run import ROOT, run_locust
from harness.processes import Process, free_port, wait_until
from harness.proxy import running_stack

ONE_TABLE = ["--users", "3", "--seats", "3", "--think", "0", "--run-time", "60s"]


def make_load(folder, *options):
    command = [sys.executable, "-m", "bench.load", "--html", folder / "load.html", *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture
def play_despite(capfd):
    """Call this to play one whole game while a fault runs. Gives Locust's exit code and summary."""

    def play(stack, fault, *options):
        with ThreadPoolExecutor() as pool:
            game = [*ONE_TABLE, "--stella", "1", "--games", "1", *options]
            run = pool.submit(run_locust, stack, "", game)
            fault()
        summary = capfd.readouterr().err
        assert "finished stella" in summary
        return run.result(), summary

    return play


def test_players_finish_games_of_both_kinds_and_leave_a_report(tmp_path):
    run = make_load(tmp_path, *ONE_TABLE, "--games", "2", "--repeats", "0.2", "--apps", "1")
    assert run.returncode == 0, run.stderr
    assert "Resident MiB" in run.stdout
    report = (tmp_path / "load.html").read_text()
    for row in ("finished startups", "finished stella", "move seen", "{id}/actions", "{id}/stream"):
        assert row in report
    assert "move told by webhook" in report


def test_locusts_page_offers_the_settings_and_closes_after_enough_games(embedded, owned, tmp_path):
    port, locustfile = free_port(), ROOT / "bench/load/locustfile.py"
    command = [sys.executable, "-m", "locust", "-f", locustfile, "--web-host", "127.0.0.1"]
    command += ["--web-port", str(port), "--host", embedded.url, "--autostart", "--autoquit", "1"]
    command += [*ONE_TABLE, "--stella", "1", "--games", "1"]
    locust = owned(Process(command, port, tmp_path, {"PYTHONPATH": str(ROOT)}))
    assert "Mean seconds before each move" in httpx.get(f"http://127.0.0.1:{port}/").text
    assert locust.popen.wait(45) == 0, locust.log.read_text()


def test_a_run_in_which_nobody_moves_stops_by_itself_and_fails(tmp_path):
    run = make_load(tmp_path, "--replicas", "1", "--users", "1", "--run-time", "1s")
    assert run.returncode == 1
    assert "No move was made" in run.stderr


def test_a_503_fails_the_run_though_its_retry_succeeds(play_despite, owned, tmp_path):
    stack = owned(running_stack(tmp_path, replica_count=1))
    stack.replicas[0].kill()

    def start_late():
        wait_until(lambda: '"status":"503"' in stack.proxy.log.read_text())
        stack.replicas[0].start()

    code, summary = play_despite(stack, start_late)
    assert code == 1
    assert "status 503" in summary


def test_a_broken_stream_fails_the_run_though_it_resumes(play_despite, owned, tmp_path):
    stack = owned(running_stack(tmp_path))

    def streaming():
        return [replica for replica in stack.replicas if "/stream" in replica.log.read_text()]

    def stop_one():
        wait_until(streaming)
        streaming()[0].signal(SIGTERM)

    code, summary = play_despite(stack, stop_one, "--streams", "1", "--think", "0.05")
    assert code == 1
    assert "the stream ended" in summary
