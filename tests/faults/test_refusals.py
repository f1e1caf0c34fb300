"""A Redis that answers, and will not write. The service runs as the manual's ACL user."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import redis as redis_py

from harness.processes import Redis, Server, free_port, wait_until
from harness.receiver import Receiver
from tests.support.acl import LOGIN, documented_acl
from tests.support.apps import AppTable, players
from tests.support.client import DRAW, Api, ok, refused, types
from tests.support.server_log import logged


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with (
        Redis(tmp_path_factory.mktemp("redis")) as process,
        redis_py.Redis("127.0.0.1", process.port) as process.admin,
    ):
        process.admin.execute_command(*documented_acl())
        process.url = f"redis://{LOGIN}127.0.0.1:{process.port}"
        yield process


@pytest.fixture(scope="module")
def server(redis, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), redis_url=redis.url) as process:
        yield process


@pytest.fixture
def table(server):
    return Api(server.url).create()


def denied(redis):
    optional = {"client", "client|setinfo", "config|get"}
    return {entry["object"] for entry in redis.admin.acl_log()} - optional


@contextmanager
def between(redis, begin, end):
    redis.admin.execute_command(*begin.split())
    try:
        yield
    finally:
        redis.admin.execute_command(*end.split())


@contextmanager
def unable_to_save(redis):
    (obstacle := redis.folder / "dump.rdb").mkdir()
    redis.admin.config_set("save", "3600 1")
    redis.admin.bgsave()
    wait_until(lambda: redis.admin.info()["rdb_last_bgsave_status"] == "err")
    try:
        yield
    finally:
        redis.admin.config_set("save", "")
        shutil.rmtree(obstacle)


CAUSES = {
    "it is full": lambda r: between(r, "CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
    "it is a read-only replica": lambda r: between(
        r, f"REPLICAOF 127.0.0.1 {free_port()}", "REPLICAOF NO ONE"
    ),
    "too few of its replicas are in step": lambda r: between(
        r, "CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0"
    ),
    "it cannot save to its disk": unable_to_save,
    "its user lacks a permission": lambda r: between(
        r, "ACL SETUSER startable -hset", "ACL SETUSER startable +hset"
    ),
}


def test_the_manuals_acl_is_enough_for_a_whole_game(redis, server):
    table = Api(server.url).create(move_seconds=1)
    with table.stream() as stream:
        stream.until(2)
    assert types(stream.events)[0] == "timed_out"
    ok(table.delete(), 204)
    assert Api(server.url).create().play()["status"] == "finished"
    ok(table.api.get("/readyz"))
    assert not denied(redis)


def test_the_manuals_acl_is_enough_for_an_app(redis, serve, owned):
    receiver, key = owned(Receiver()), "k" * 32
    server = serve(redis_url=f"{redis.url}/1", apps=json.dumps({"quiz": receiver.app(key)}))
    table = AppTable(Api(server.url), key, players("a", "b", "c"))
    ok(table.act(0, DRAW, key="k"))
    assert len(ok(table.api.get("/v1/sessions", key, player="a"))["sessions"]) == 1
    wait_until(lambda: "drew" in types(receiver.events(table.id)))
    ok(table.delete(key), 204)
    assert not denied(redis)


@pytest.mark.parametrize("reason", CAUSES)
def test_a_refused_write_is_explained_and_logged_once(redis, server, table, reason):
    with CAUSES[reason](redis):
        for _ in range(5):
            assert reason in refused(table.act(0, DRAW), 503, "store_unavailable")
        assert table.view()["version"] == 1
    assert ok(table.act(0, DRAW))["version"] == 2
    assert [line["reason"] for line in logged(server, "store_refused")].count(reason) == 1
    assert table.id not in server.log.read_text()


def test_a_change_succeeds_though_the_right_to_announce_it_is_taken_away(redis, server, table):
    with table.stream() as stream:
        rights = "ACL SETUSER startable"
        with between(redis, f"{rights} resetchannels", f"{rights} &startable:*"):
            assert ok(table.act(0, DRAW))["version"] == 2
            wait_until(lambda: logged(server, "subscriber_lost"))
        stream.until(2, seconds=5)


def test_time_in_which_the_server_was_frozen_is_not_blamed_on_redis(redis, server, table):
    def complaints():
        return logged(server, "subscriber_lost") + logged(server, "store_lost")

    before = complaints()
    with ThreadPoolExecutor() as pool:
        # Redis holds back its answers until the server has run again for a moment.
        with between(redis, "CLIENT PAUSE 60000 WRITE", "CLIENT UNPAUSE"):
            move = pool.submit(table.act, 0, DRAW)
            wait_until(lambda: redis.admin.info()["blocked_clients"])
            with server.frozen():
                time.sleep(2.5)
            time.sleep(0.2)
        assert ok(move.result())["version"] == 2
    assert complaints() == before
