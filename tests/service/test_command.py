"""How `startable serve` starts, or says why it cannot."""

import os
import subprocess
import sys

import pytest

from harness.processes import free_port
from startable_service.cli import main


@pytest.fixture
def refusal(monkeypatch, tmp_path, capsys):
    """Call this with the flags of a `serve` that must exit, to get its one line."""

    def serve(*flags):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["startable", "serve", "--port", "0", *flags])
        monkeypatch.setattr("uvicorn.Config", lambda *_, **__: pytest.fail("it started"))
        with pytest.raises(SystemExit) as raised:
            main()
        assert capsys.readouterr() == ("", "")
        assert "\n" not in raised.value.code
        return raised.value.code

    return serve


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--port 99999", "--port must be a whole number from 0 to 65535"),
        ("--workers 2", "more than 1 worker needs --redis-url"),
        ("--redis-password hunter2", "STARTABLE_REDIS_URL is not"),
        ("--redis-wait-replicas 1", "STARTABLE_REDIS_URL is not"),
        ("--data-dir /dev/null/data", "cannot open the embedded store"),
        ("--redis-url localhost", "must start with one of redis://"),
        ("--redis-url redis://:hunter2/x@127.0.0.1:{port}", "percent-encode its password"),
        ("--redis-url redis://:123/hunter2@127.0.0.1:{port}", "percent-encode its password"),
        ("--redis-url redis://:hunter2@127.0.0.1:{port}", "cannot reach Redis at redis://127"),
        ("--redis-url redis+cluster://:hunter2@127.0.0.1:{port}", "cannot reach Redis"),
        ("--redis-url redis+sentinel://:hunter2@127.0.0.1:{port}/name", "cannot reach Redis"),
        ("--redis-url redis+sentinel://127.0.0.1:{port}", "the master's name"),
    ],
)
def test_a_bad_setting_gets_one_plain_line_with_no_password(refusal, flags, message):
    line = refusal(*flags.format(port=free_port()).split())
    assert message in line
    assert "hunter2" not in line


def test_a_misspelt_variable_ends_the_process_with_one_line(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "startable_service", "serve", "--port", "0"],
        cwd=tmp_path,
        env=os.environ | {"STARTABLE_API_KEY": "hunter2"},
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert "the nearest is STARTABLE_API_KEYS" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_several_workers_are_refused_on_windows(refusal, monkeypatch):
    monkeypatch.setattr("startable_service.server.run._WINDOWS", True)
    url = f"redis://127.0.0.1:{free_port()}"
    assert "cannot work on Windows" in refusal("--workers", "2", "--redis-url", url)


def test_a_busy_port_or_a_busy_embedded_store_gets_one_plain_line(refusal, embedded):
    assert "Address already in use" in refusal("--port", str(embedded.port))
    assert "another server is using it" in refusal(
        "--data-dir", f"{embedded.folder}/startable-data"
    )


def test_the_server_prints_its_store_and_its_address(embedded, replicas, redis):
    assert f"Open {embedded.url}/" in embedded.log.read_text()
    assert f"{embedded.folder}/startable-data/startable.sqlite" in embedded.log.read_text()
    assert f"Redis at {redis.url}" in replicas[0].log.read_text()
