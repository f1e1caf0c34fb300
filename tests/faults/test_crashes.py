import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from harness import processes
from harness.processes import wait_until
from startable_service.store.redis import keys
from tests.support.client import DRAW, Api, at_once, ok, people, refused, types
from tests.support.crowd import Crowd
from tests.support.metrics import metric


def test_no_acknowledged_move_is_lost_or_doubled_while_servers_and_redis_are_killed(
    serve, own_redis
):
    first, second = (serve(redis_url=own_redis.url, creates_per_minute=0) for _ in range(2))
    with Crowd(first, second, tables=4) as crowd:
        for victim in (first, own_redis, second, own_redis):
            crowd.wait_for_moves(20)
            victim.kill()
            victim.start()
        crowd.wait_for_moves()
    assert crowd.api.setbacks > 0


def test_the_embedded_store_keeps_acknowledged_moves_over_a_kill(serve):
    server = serve(creates_per_minute=0)
    with Crowd(server, tables=3) as crowd:
        for _ in range(2):
            crowd.wait_for_moves()
            server.kill()
            server.start()
    assert crowd.api.setbacks > 0


def set_maxmemory(redis, limit):
    with Redis(port=redis.port) as client:
        client.config_set("maxmemory", limit)


OUTAGES = {
    "down": (lambda r: r.kill(), lambda r: r.start()),
    "frozen": (lambda r: r.signal(signal.SIGSTOP), lambda r: r.signal(signal.SIGCONT)),
    "full": (lambda r: set_maxmemory(r, 1), lambda r: set_maxmemory(r, 0)),
}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """A Redis that a test may break if it mends it, and a server on it."""
    folder = tmp_path_factory.mktemp("stack")
    with processes.Redis(folder) as redis, processes.Server(folder, redis_url=redis.url) as server:
        yield redis, server


@pytest.mark.parametrize("outage", OUTAGES)
def test_an_outage_is_refused_in_time_and_the_service_recovers_by_itself(stack, outage):
    own_redis, server = stack
    api = Api(server.url)
    table, (begin, end) = api.create(), OUTAGES[outage]
    with table.stream() as stream:
        begin(own_redis)
        writes = [
            lambda: table.act(0, DRAW, key="k"),
            lambda: api.post_setup({"game": "stella", "seats": people(3)}),
        ]
        for response in at_once(writes * 4):
            refused(response, 503, "store_unavailable")
            assert response.headers["retry-after"] == "1"
            assert response.elapsed.total_seconds() < 3
        ok(api.get("/healthz"))
        assert api.get("/readyz").status_code == (200 if outage == "full" else 503)

        end(own_redis)
        wait_until(lambda: api.get("/readyz").is_success)
        assert ok(table.act(0, DRAW, key="k"))["version"] == 2
        stream.until(2)
    assert types(stream.events) == ["drew"]


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_finishes_requests_in_flight_and_ends_streams_and_long_polls(serve, redis, workers):
    server = serve(redis_url=redis.url, workers=workers)
    api = Api(server.url)
    table, moving = api.create(), api.create()
    with (
        table.stream() as stream,
        ThreadPoolExecutor() as pool,
        socket.create_connection(("127.0.0.1", server.port), timeout=10) as slow,
    ):
        head = f"POST {moving.path}/actions HTTP/1.1\r\nHost: x\r\nContent-Length: 15\r\n"
        slow.sendall(f"{head}Authorization: Bearer {moving.seats[0]}\r\n\r\n{{".encode())
        poll = pool.submit(table.view, seen=1, wait=30)
        wait_until(lambda: metric(server, "startable_open_streams") == 2)

        server.signal(signal.SIGTERM)
        assert len(stream.until_end()) == 1
        assert poll.result(timeout=10)["version"] == 1
        time.sleep(0.3)
        slow.sendall(b'"type":"draw"}')
        assert slow.recv(12) == b"HTTP/1.1 200"
    server.popen.wait(timeout=10)
    assert "Traceback" not in server.log.read_text()


def test_sigterm_does_not_wait_for_ever_on_a_stuck_client_or_a_frozen_redis(serve, own_redis):
    server = serve(redis_url=own_redis.url)
    with socket.create_connection(("127.0.0.1", server.port)) as stuck:
        stuck.sendall(b"POST /v1/sessions HTTP/1.1\r\nHost: x\r\nContent-Length: 15\r\n\r\n{")
        ok(Api(server.url).get("/readyz"))
        own_redis.signal(signal.SIGSTOP)
        server.signal(signal.SIGTERM)
        assert server.popen.wait(timeout=10) in (0, -signal.SIGTERM)


def test_an_unreadable_session_breaks_only_itself_and_is_never_overwritten(serve, own_redis):
    answers = {
        b"\x01damaged": (500, "unreadable_session"),
        b"\x7ffrom the future": (503, "newer_format"),
    }
    server = serve(redis_url=own_redis.url)
    api = Api(server.url)
    with Redis(port=own_redis.port) as redis:
        broken = {}
        for head in answers:
            broken[head] = table = api.create(move_seconds=2)
            redis.hset(keys.session(table.id), "head", head)
        healthy = api.create(move_seconds=2)

        assert types(healthy.view(seen=1, wait=10)["events"]) == ["timed_out", "drew"]
        for head, table in broken.items():
            for response in (table.get(), table.act(0, DRAW), table.delete()):
                refused(response, *answers[head])
            assert redis.hget(keys.session(table.id), "head") == head
    assert server.log.read_text().count("clock_failed") == len(broken)


def test_a_deadline_left_by_a_session_that_is_gone_is_cleared(stack):
    own_redis, server = stack
    table = Api(server.url).create(move_seconds=1)
    with Redis(port=own_redis.port) as redis:
        redis.delete(*redis.keys(f"*{table.id}*"))
        assert redis.keys("*:timers")
        wait_until(lambda: not redis.keys("*:timers"), seconds=10)
