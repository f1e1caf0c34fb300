import itertools
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from redis import Redis

from harness.processes import wait_until
from tests.support.client import BOT, DRAW, Api, ok, people, refused, types
from tests.support.metrics import metric
from tests.support.patched import patched
from tests.support.relay import Relay


@pytest.fixture
def later():
    """Call this to run a function in the background, and get its future."""
    with ThreadPoolExecutor() as pool:
        yield pool.submit


def open_raw(server, target, receive_buffer=None):
    client = socket.socket()
    if receive_buffer:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    client.connect(("127.0.0.1", server.port))
    client.sendall(f"GET {target} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    return client


def open_streams(server):
    return metric(server, "startable_open_streams")


def test_a_stream_gives_each_event_once_across_reconnects(either):
    table = either.create(seats=[*people(2), BOT])
    told, resume = [], {}
    while not told or told[-1]["type"] != "finished":
        table.play(1)
        with table.stream(table.seats[0], headers=resume, seen=0) as stream:
            view = stream.until(table.play(7)["version"])
        told += stream.events
        resume = {"Last-Event-ID": str(view["version"])}
    assert told == table.view(0, seen=0)["events"]


def test_a_streams_first_message_comes_at_once_with_no_events_unless_asked(api):
    table = api.create()
    for seen in ({}, {"seen": 1}):
        with table.stream(**seen) as stream:
            assert stream.next() == table.view()
    with table.stream(seen=99) as stream:
        ok(table.act(0, DRAW))
        stream.until(2)
    assert stream.response.headers["content-type"].startswith("text/event-stream")
    refused(api.get(f"{table.path}/stream", access_token="wrong"), 401, "invalid_token")
    refused(api.get("/v1/sessions/none/stream"), 404, "not_found")


def test_a_long_poll_answers_on_a_change_or_after_its_wait(either, later):
    table = either.create()
    began = time.monotonic()
    assert table.view(seen=1, wait=0.3)["version"] == 1
    assert time.monotonic() - began >= 0.29

    poll = later(table.view, 1, seen=1, wait=30)
    time.sleep(0.2)
    ok(table.act(0, DRAW))
    assert poll.result(timeout=10) == table.view(1, seen=1)
    for seen in (0, 99):
        assert later(table.view, seen=seen, wait=30).result(timeout=10)["version"] == 2


@pytest.mark.parametrize("route", ["vacate", "token"])
def test_whoever_loses_a_seat_loses_its_stream_and_long_poll(either, later, route):
    table = either.create()
    poll = later(table.get, table.seats[0], seen=1, wait=30)
    with table.stream(table.seats[0]) as lost, table.stream(table.seats[1]) as kept:
        time.sleep(0.2)
        assert table.post(f"/seats/0/{route}", table.host).is_success
        assert [view["version"] for view in lost.until_end()] == [1]
        assert types(kept.until(2)["events"])[0] == "seat_changed"
    refused(poll.result(timeout=10), 401, "invalid_token")


def test_a_delete_ends_streams_and_long_polls(either, later):
    table = either.create()
    poll = later(table.get, seen=1, wait=30)
    with table.stream() as stream:
        time.sleep(0.2)
        ok(table.delete(), 204)
        assert len(stream.until_end()) == 1
    refused(poll.result(timeout=10), 404, "not_found")


def test_an_idle_stream_gets_a_comment(owned, tmp_path):
    sooner = "from startable_service.api.http import streams; streams._HEARTBEAT_SECONDS /= 50"
    with Api(owned(patched(tmp_path, sooner)).url).create().stream() as stream:
        wait_until(lambda: stream.comments, seconds=10)
    assert set(stream.comments) == {b": keep-alive"}


@pytest.mark.parametrize("cut", ["closed", "silent"])
def test_a_reader_catches_up_after_the_subscribers_connection_is_cut(serve, own_redis, owned, cut):
    relay = owned(Relay(own_redis.port))
    table = Api(serve(redis_url=relay.url).url).create()
    with table.stream() as stream, Redis(port=own_redis.port) as redis:
        stream.until(table.play(1)["version"])
        cuts = (
            redis.client_kill_filter(_type="pubsub")
            if cut == "closed"
            else relay.silence_subscribers()
        )
        assert cuts == 1
        stream.until(table.play(1)["version"], seconds=2)
    assert stream.events[-1] == table.view(seen=0)["events"][-1]


def test_dropped_streams_and_long_polls_leave_nothing_behind(serve, own_redis):
    server = serve(redis_url=own_redis.url)
    api = Api(server.url)
    tables = [api.create() for _ in range(50)]
    with Redis(port=own_redis.port) as redis:

        def held():
            tasks = metric(server, "startable_tasks")
            return len(redis.client_list()), len(redis.pubsub_channels()), tasks

        wait_until(redis.pubsub_channels)
        connections, channels, tasks = held()
        clients = [open_raw(server, f"{table.path}/stream") for table in tables * 10]
        clients += [open_raw(server, f"{table.path}?seen=1&wait=30") for table in tables]
        wait_until(lambda: open_streams(server) == 550 and held()[1] == channels + 50)
        assert held()[0] == connections
        assert held()[2] > tasks + 550
        for client in clients:
            client.close()
        wait_until(lambda: held()[:2] == (connections, channels) and held()[2] <= tasks, seconds=10)
        assert open_streams(server) == 0


def test_a_client_that_stops_reading_costs_bounded_memory_and_delays_nobody(serve, redis):
    server = serve(redis_url=redis.url)
    big = {"description": "絵" * 200, "tags": ["絵" * 40] * 20}
    cards = [{"id": str(i), **big} for i in range(30)]
    table = Api(server.url).create("stella", options={"cards": cards})
    stalled = [open_raw(server, f"{table.path}/stream", receive_buffer=2048) for _ in range(10)]
    wait_until(lambda: open_streams(server) == 10)
    before = psutil.Process(server.pid).memory_info().rss
    with table.stream() as reader:
        for version in range(2, 402):  # 18 MB for each stalled client
            ok(table.post("/invite", table.host))
            reader.until(version)
    assert psutil.Process(server.pid).memory_info().rss - before < 20 << 20

    received = b""
    stalled[0].settimeout(10)
    while b"id: 401\n" not in received[-100_000:]:
        received += stalled[0].recv(1 << 16)
    assert received.count(b"\ndata: ") < 400
    for client in stalled:
        client.close()


def test_past_the_stream_cap_the_server_is_overloaded_but_still_plays(serve):
    server = serve(max_streams=2)
    table = Api(server.url).create()
    with table.stream(), table.stream():
        for response in (table.api.get(f"{table.path}/stream"), table.get(seen=1, wait=5)):
            refused(response, 503, "overloaded")
            assert response.headers["retry-after"] == "1"
        ok(table.act(0, DRAW))
    wait_until(lambda: open_streams(server) == 0)
    with table.stream() as stream:
        assert stream.next()["version"] == 2


def test_a_messy_table_reaches_a_rematch_while_another_replica_reports_every_event_once(replicas):
    here = Api(replicas[0].url)
    table = here.create("stella", [*people(2), {}], move_seconds=1)
    with table.stream(url=replicas[1].url, seen=0) as stream:
        ok(table.join("Late"), 201)
        table.seats[0] = ok(table.post("/seats/0/token", table.host))["token"]
        view = table.view()
        while view["status"] == "active":  # seat 1 never moves
            for seat in set(view["waiting_on"]) - {1}:
                own = table.view(seat)
                action = {"type": "select", "positions": [seat]} if own["pick"] else None
                for move in [action] if action else own["legal_actions"][:1]:
                    assert table.act(seat, move, seen=own["version"]).status_code in (200, 409)
            view = table.view(seen=view["version"], wait=5)
        rematch = ok(table.post("/rematch", table.host))
        assert stream.until(view["version"] + 1)["rematch"] == rematch["id"]
    assert stream.events == table.view(seen=0)["events"]
    assert types(stream.events).count("timed_out") >= 4
    ok(table.through(here, rematch["id"]).delete(), 204)


def test_a_stream_follows_notifications_and_reads_the_log_only_after_a_gap(serve, own_redis):
    table = Api(serve(redis_url=own_redis.url).url).create()
    with table.stream() as stream, Redis(port=own_redis.port) as redis:

        def log_reads():
            return redis.info("commandstats").get("cmdstat_lrange", {}).get("calls", 0)

        def change():
            ok(table.post("/seats/0/token", table.host))
            return table.view()["version"]

        wait_until(log_reads)  # the read that follows subscribing
        before = log_reads()
        for _ in range(5):
            stream.until(change())
        assert log_reads() == before

        redis.execute_command("ACL", "SETUSER", "default", "-publish")
        change()
        redis.execute_command("ACL", "SETUSER", "default", "+publish")
        stream.until(change())
        assert log_reads() > before
    assert stream.events == table.view(seen=1)["events"]


def test_a_stream_gets_past_compressors_and_line_readers(api):
    name = "A\u2028y\u2029a"
    table = api.create(seats=[{"name": name}, {}, {}])
    with api.http.stream("GET", f"{api.urls[0]}{table.path}/stream") as response:
        assert "no-transform" in response.headers["cache-control"]
        _, data = itertools.islice(response.iter_lines(), 2)
    assert json.loads(data.removeprefix("data: "))["seats"][0]["name"] == name
