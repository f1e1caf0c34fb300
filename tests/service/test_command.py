import os
import subprocess
import sys

import pytest

from harness.processes import free_port
from startable_service.settings import HELP, Settings, read_settings, startup_warnings


def refusal(folder, *flags, **env):
    command = [sys.executable, "-m", "startable_service", "serve", "--port", "0", *flags]
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=30,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--port 99999", "--port must be a whole number from 0 to 65535"),
        ("--workers 2", "more than 1 worker needs --redis-url"),
        ("--trusted-proxies nginx", "networks like 10.0.0.0/8"),
        ("--cors-origins example.com", "origins like https://example.com"),
        ("--webhook-proxy me:hunter2@proxy:3128", "like http://proxy.example:3128"),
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
def test_a_bad_setting_gets_one_plain_line_with_no_password(tmp_path, flags, message):
    line = refusal(tmp_path, *flags.format(port=free_port()).split())
    assert message in line
    assert "hunter2" not in line


def test_a_bad_variable_is_named(tmp_path):
    assert "STARTABLE_MAX_STREAMS must be" in refusal(tmp_path, STARTABLE_MAX_STREAMS="lots")


def test_a_busy_port_or_a_busy_embedded_store_gets_one_plain_line(embedded, tmp_path):
    assert "Address already in use" in refusal(tmp_path, "--port", str(embedded.port))
    assert "another server is using it" in refusal(embedded.folder)


def test_the_server_prints_its_store_and_its_address(embedded, replicas, redis):
    assert f"Open {embedded.url}/" in embedded.log.read_text()
    assert f"{embedded.folder}/startable-data/startable.sqlite" in embedded.log.read_text()
    assert f"Redis at {redis.url}" in replicas[0].log.read_text()


def test_a_flag_beats_a_variable_and_an_empty_variable_is_unset():
    environ = {"STARTABLE_PORT": "1", "STARTABLE_HOST": "::1", "STARTABLE_WORKERS": ""}
    assert read_settings({"port": "2"}, environ) == Settings(host="::1", port=2)
    assert tuple(HELP) == Settings.__struct_fields__


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("STARTABLE_APP", "STARTABLE_APPS"),
        ("STARTABLE_APIKEY", "STARTABLE_API_KEYS"),
        ("STARTABLE_REDIS_URI", "STARTABLE_REDIS_URL"),
        ("startable_port", "STARTABLE_PORT"),
    ],
)
def test_an_unknown_variable_gets_a_warning_with_the_nearest_name(typed, meant):
    [warning] = startup_warnings(Settings(), {typed: "hunter2", "STARTABLE_HOST": "::1"})
    assert warning == f"{typed} is not a setting, and is ignored. The nearest is {meant}."


def test_variables_that_kubernetes_or_compose_set_get_no_warning():
    environ = {
        "STARTABLE_SERVICE_HOST": "10.0.0.1",
        "STARTABLE_SERVICE_PORT": "80",
        "STARTABLE_SERVICE_PORT_HTTP": "80",
        "STARTABLE_PORT_80_TCP": "tcp://10.0.0.1:80",
        "STARTABLE_REDIS_PORT": "tcp://10.0.0.2:6379",
        "STARTABLE_REDIS_PORT_6379_TCP_ADDR": "10.0.0.2",
        "STARTABLE_LEFT_UNSET": "",
    }
    assert list(startup_warnings(Settings(), environ)) == []
    assert list(startup_warnings(Settings(), {"STARTABLE_REDIS_PORT": "6379"}))
