"""What start-up says of a Redis that is set up badly."""

import subprocess
import sys

import pytest
import redis as redis_py

from harness.processes import Redis, free_port, wait_until
from harness.replication import Node
from startable_service.store.protocol import StoreRefused, StoreUnavailable
from tests.support.acl import LOGIN, documented_acl
from tests.support.gateway import check, with_gateway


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
    redis = start()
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
        # Valkey's Cluster may have several databases, and so it blames the number.
        ("--cluster-enabled yes", "redis://{}/1", "must start with redis+cluster://|DB index"),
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
    assert any(words in str(raised.value) for words in line.split("|"))
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("options", "rights", "warning"),
    [
        ("--maxmemory 1", "", "too little memory"),
        ("--min-replicas-to-write 1", "", "too few of its replicas"),
        ("--rename-command INFO secret", "", "does not answer INFO"),
        ("--appendonly no --maxmemory-policy allkeys-lru", "-info -config", "does not answer INFO"),
        ("--appendfsync everysec --rename-command CONFIG secret", "", "hides CONFIG"),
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


@pytest.mark.parametrize(
    ("options", "rights", "cause", "remedy"),
    [
        ("--maxmemory-policy allkeys-lru", "", "can evict keys", "maxmemory-policy noeviction"),
        ("--maxmemory-policy volatile-ttl", "-info", "can evict keys", "noeviction"),
        ("--maxmemory-policy volatile-lru", "-config", "can evict keys", "noeviction"),
        ("--appendonly no", "", "no replica", "appendonly yes"),
        ("--appendonly no", "-config", "no replica", "appendonly yes"),
        ("--appendfsync everysec", "", "no replica", "appendfsync always"),
        ("--no-appendfsync-on-rewrite yes", "", "no replica", "no-appendfsync-on-rewrite no"),
    ],
)
def test_a_redis_that_would_lose_games_is_refused(start, options, rights, cause, remedy):
    url = with_rights(start(options), f"~* &* +@all {rights}")
    with pytest.raises(StoreRefused, match=f"{cause}.*{remedy}.*STARTABLE_REDIS_ALLOW_LOSS"):
        check(url)
    check(url, allow_loss=True)


def test_a_master_with_a_replica_needs_an_append_only_file_that_need_not_be_synced(owned, tmp_path):
    master, replica = (owned(Node(tmp_path / name, "--appendfsync", "everysec")) for name in "ab")
    replica.follow(master)
    assert check(master.url) == []
    master.ask("CONFIG", "SET", "appendonly", "no")
    with pytest.raises(StoreRefused, match=r"replicas would copy its loss.*appendonly yes"):
        check(master.url)
    master.ask(*documented_acl())  # which hides CONFIG, as a provider does
    assert check(f"redis://{LOGIN}127.0.0.1:{master.port}") == []


def test_a_replica_that_is_down_for_now_does_not_keep_the_service_from_starting(owned, tmp_path):
    master, replica = (owned(Node(tmp_path / name, "--appendfsync", "everysec")) for name in "ab")
    replica.follow(master)
    with_gateway(master.url, lambda gateway: gateway.replicas_for("key"))
    replica.kill()
    assert check(master.url) == []
    master.kill()
    master.start()  # now only the service's mark tells of the replica
    assert check(master.url) == []
    master.ask("FLUSHALL")
    with pytest.raises(StoreRefused, match="no replica"):
        check(master.url)


def test_the_command_exits_with_one_line_on_a_stock_redis(start):
    url = with_rights(start("--appendonly no --appendfsync everysec"), "~* &* +@all")
    command = [sys.executable, "-m", "startable_service", "serve", "--port", "0", "--redis-url"]
    ended = subprocess.run([*command, url], capture_output=True, text=True, timeout=60)
    [line] = ended.stderr.splitlines()
    assert ended.returncode != 0
    assert "cannot use Redis" in line
    assert "`appendonly yes`, `appendfsync always`" in line
    assert "hunter2" not in line
