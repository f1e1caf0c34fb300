"""What start-up says of a Redis that is set up badly."""

import subprocess
import sys

import pytest
import redis as redis_py

from harness.processes import Redis, free_port, wait_until
from startable_service.store.protocol import StoreUnavailable
from tests.support.gateway import check


@pytest.fixture
def start(owned, tmp_path):
    """Call this with redis-server's options. Returns the process, with an `admin` client."""

    def start(options=""):
        process = owned(Redis(tmp_path, *options.split()))
        process.admin = owned(redis_py.Redis("127.0.0.1", process.port))
        return process

    return start


def with_rights(redis, rights):
    redis.admin.execute_command("ACL SETUSER", "tables", "on", ">hunter2", *rights.split())
    return f"redis://tables:hunter2@127.0.0.1:{redis.port}"


def test_a_sound_redis_passes_and_is_left_as_it_was(start):
    redis = start("--rename-command CONFIG secret")
    assert check(redis.url) == []
    assert redis.admin.dbsize() == 0
    wait_until(lambda: len(redis.admin.client_list()) == 1)


@pytest.mark.parametrize(
    ("rights", "line"),
    [
        ("~* resetchannels +@all", "PUBLISH, SUBSCRIBE on the channels &startable:*"),
        ("~* &* +@all -unsubscribe", "may not run UNSUBSCRIBE"),
        ("~other:* &* +@all", "the keys ~startable:*"),
        ("~startable:{* &* +@all", "the keys ~startable:*"),
        ("~* &* +@all -@scripting", "may not run EVAL"),
        ("~* &* +@all -evalsha", "may not run EVALSHA"),
        ("~* &* +@all -zadd -pexpireat", "may not run PEXPIREAT, ZADD"),
        ("~* &* +@all -del", "may not run DEL"),
        ("~* &* +@all off", "the login was refused"),
    ],
)
def test_a_missing_right_is_named(start, rights, line):
    redis = start()
    with pytest.raises(StoreUnavailable) as raised:
        check(with_rights(redis, rights))
    assert line in str(raised.value)
    assert redis.admin.dbsize() == 0


@pytest.mark.parametrize(
    ("options", "url", "line"),
    [
        ("--cluster-enabled yes", "redis://{}", "must start with redis+cluster://"),
        ("--cluster-enabled yes", "redis://{}/1", "must start with redis+cluster://"),
        ("--cluster-enabled yes", "redis+cluster://{}", "no master holds any slot"),
        ("", "redis+cluster://{}", "it is no Cluster"),
        ("", "redis+sentinel://{}/tables", "no sentinel names a working master"),
        ("sentinel.conf --sentinel", "redis://{}", "use redis+sentinel://"),
        ("--replicaof 127.0.0.1 {spare}", "redis://{}", "it is a read-only replica"),
        ("--rename-command RPUSH secret", "redis://{}", "lacks or has renamed RPUSH"),
        ("--requirepass other", "redis://{}", "the login was refused"),
        ("--requirepass other", "redis+cluster://:hunter2@{}", "the login was refused"),
        ("--rename-command AUTH secret", "redis://:hunter2@{}", "it lacks a command"),
    ],
)
def test_the_wrong_kind_of_server_is_named(start, tmp_path, options, url, line):
    (tmp_path / "sentinel.conf").touch()
    bus = f" --cluster-port {free_port()}" if "cluster" in options else ""
    redis = start(options.format(spare=free_port()) + bus)
    with pytest.raises(StoreUnavailable) as raised:
        check(url.format(f"127.0.0.1:{redis.port}"))
    assert line in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("options", "rights", "warning"),
    [
        ("--maxmemory-policy allkeys-lru", "", "change maxmemory-policy allkeys-lru to noeviction"),
        ("--maxmemory 1", "", "too little memory"),
        ("--min-replicas-to-write 1", "", "too few of its replicas"),
        ("--rename-command INFO secret", "", "does not answer INFO"),
        ("", "-info -config", "does not answer INFO"),
    ],
)
def test_a_redis_that_can_work_starts_with_a_warning(start, options, rights, warning):
    redis = start(options)
    [found] = check(with_rights(redis, f"~* &* +@all {rights}"))
    assert warning in found
    assert redis.admin.dbsize() == 0


@pytest.mark.parametrize(
    ("options", "rights", "line"),
    [("", "-wait", "may not run WAIT"), ("--rename-command WAIT secret", "", "has renamed WAIT")],
)
def test_wait_is_needed_only_with_the_setting(start, options, rights, line):
    url = with_rights(start(options), f"~* &* +@all {rights}")
    assert check(url) == []
    with pytest.raises(StoreUnavailable, match=line):
        check(url, wait_replicas=1)


def test_too_few_replicas_for_the_setting_are_a_warning(start):
    [warning] = check(start().url, wait_replicas=1)
    assert "has 0 of the 1 replicas that STARTABLE_REDIS_WAIT_REPLICAS asks for" in warning


def test_the_command_exits_with_that_one_line(start):
    url = with_rights(start(), "~* resetchannels +@all")
    command = [
        sys.executable,
        "-m",
        "startable_service",
        "serve",
        "--port",
        "0",
        "--redis-url",
        url,
    ]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    [line] = ended.stderr.splitlines()
    assert ended.returncode != 0
    assert "cannot use Redis" in line
    assert "&startable:*" in line
    assert "hunter2" not in line
