"""The shipped nginx and Redis settings, as real processes around two replicas."""

import json
import socket
import threading
from http.client import HTTPConnection

import pytest
from redis import Redis

from harness.processes import Process, free_port, wait_until
from harness.proxy import Proxy, nginx_command, running_stack
from tests.support.client import BOT, Api, any_move, ok, people, refused

SETUP = {"game": "startups", "seats": people(3)}
MIB = 2**20
METRICS = ["/metrics", "/metrics/", "//metrics", "///metrics//", "/%6detrics", "/%2Fmetrics%2f"]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with running_stack(tmp_path_factory.mktemp("stack"), creates_per_minute=0) as stack:
        yield stack


@pytest.fixture(scope="module")
def api(stack):
    return Api(stack.proxy.url)


@pytest.fixture
def proxy_to(owned, tmp_path):
    return lambda *ports: owned(Proxy(tmp_path / "nginx", ports))


@pytest.fixture
def crashing(owned):
    """Two replicas that read a request and hang up. Gives their ports, and what they read."""
    listeners, requests = [owned(socket.create_server(("127.0.0.1", 0))) for _ in range(2)], []

    def hang_up(listener):
        with listener.accept()[0] as connection:
            requests.append(connection.recv(4096))

    for listener in listeners:
        threading.Thread(target=hang_up, args=[listener], daemon=True).start()
    return [listener.getsockname()[1] for listener in listeners], requests


def status_of(server, target):
    """Sends the target as it is spelled, which httpx would not."""
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", target)
    with connection.getresponse() as response:
        return response.status


def logged(proxy, containing):
    """The access log's lines, once one has this in it."""
    wait_until(lambda: containing in proxy.log.read_text())
    return [json.loads(line) for line in proxy.log.read_text().splitlines() if line[:1] == "{"]


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_a_stream_shows_each_move_before_the_next_is_made(api, game):
    table = api.create(game, [*people(1), BOT, BOT])
    with table.stream(access_token=table.seats[0], seen=0) as stream:
        view = stream.next()
        while view["status"] != "finished":
            view = stream.until(ok(table.act(0, any_move(view)))["version"])
    assert stream.events == table.view(0, seen=0)["events"]


def test_a_stream_passes_an_operators_plain_nginx_in_front(stack, api, owned, tmp_path):
    port, settings = free_port(), tmp_path / "nginx.conf"
    temporary = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
    settings.write_text(
        f"""pid nginx.pid; events {{}}
        http {{
            access_log off; {"".join(f"{name}_temp_path {name};" for name in temporary)}
            server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {stack.proxy.url}; }} }}
        }}"""
    )
    owned(Process(nginx_command(settings), port, tmp_path))
    table = api.create()
    with table.stream(url=f"http://127.0.0.1:{port}") as stream:
        for version in (1, 2, 3):
            assert stream.next()["version"] == version
            table.play(moves=1)


def test_a_browsers_many_cookies_pass(api):
    ok(api.get("/v1/games", headers={"Cookie": "x" * 25_000}))


def test_listings_history_and_grids_pass_and_no_players_id_is_logged(stack, api):
    table = api.create("stella")
    assert ok(api.get(f"{table.path}/history"))["views"]
    grid = api.http.get(stack.proxy.url + table.created["state"]["grid_image_url"])
    assert grid.headers["content-type"] == "image/jpeg"
    listing = api.get("/v1/sessions", player="U17-private")
    refused(listing, 401, "invalid_token")

    paths = {line["path"] for line in logged(stack.proxy, listing.headers["x-request-id"])}
    assert {f"/v1/sessions/{table.id[:10]}/history", "/v1/games/stella/grid.jpg"} <= paths
    assert not any("U17" in it.log.read_text() for it in (stack.proxy, *stack.replicas))


def test_one_clients_requests_reach_every_replica(stack, api):
    table = api.create()
    table.play(moves=4)
    path = f"/v1/sessions/{table.id[:10]}/actions"
    lines = [line for line in logged(stack.proxy, path) if table.id[:10] in line["path"]]
    assert {line["replica"] for line in lines} == {f"127.0.0.1:{r.port}" for r in stack.replicas}


@pytest.mark.parametrize("target", [*METRICS, "/metrics?x", "http://localhost/metrics"])
def test_no_spelling_of_metrics_passes_the_proxy(stack, target):
    assert status_of(stack.replicas[0], target) == 200
    assert status_of(stack.proxy, target) == 404


def test_a_body_may_be_as_large_as_the_api_allows(api):
    body = json.dumps(SETUP).ljust(MIB).encode()
    ok(api.post_setup(body), 201)
    refused(api.post_setup(body + b" "), 413, "too_large")
    refused(api.post_setup(iter([body, b" "])), 413, "too_large")


def test_the_proxys_own_errors_are_problems(api):
    refused(api.get("/metrics"), 404, "not_found")
    refused(api.get("/.problems/overloaded"), 404, "not_found")
    refused(api.request("TRACE", "/"), 405, "method_not_allowed")
    refused(api.get("/" + "x" * 40_000), 400, "invalid_request")
    refused(api.get("/", headers={"Cookie": "x" * 40_000}), 400, "invalid_request")


def test_with_no_replica_a_client_is_told_to_try_again(proxy_to):
    response = Api(proxy_to(free_port()).url).post_setup(SETUP)
    refused(response, 503, "overloaded")
    assert response.headers["Retry-After"] == "1"
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_a_post_passes_over_a_replica_that_is_down(stack, proxy_to):
    api = Api(proxy_to(free_port(), stack.replicas[0].port).url)
    for _ in range(4):
        ok(api.post_setup(SETUP), 201)


@pytest.mark.parametrize(("method", "times_sent"), [("POST", 1), ("GET", 2)])
def test_a_read_is_sent_again_but_never_a_post(proxy_to, crashing, method, times_sent):
    ports, requests = crashing
    refused(Api(proxy_to(*ports).url).request(method, "/v1/sessions"), 503, "overloaded")
    assert len(requests) == times_sent


def test_a_client_cannot_forge_its_way_past_the_create_limit(stack, serve, proxy_to):
    replica = serve(redis_url=stack.redis.url, trusted_proxies="*", creates_per_minute=1)
    api = Api(proxy_to(replica.port).url)
    forged = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(3))
    # Three, since a new minute may begin between two.
    assert 429 in [api.post_setup(SETUP, headers=headers).status_code for headers in forged]


def test_the_logs_hold_no_token_and_no_whole_session_id(stack, api, proxy_to):
    table, failing = api.create(), proxy_to(free_port())
    id, token = table.id, table.seats[0]
    for proxy in (stack.proxy, failing):
        for path in (table.path, f"/{table.path}", f"/{id}", f"{table.path}/{token}", "/%"):
            status_of(proxy, f"{path}?access_token={token}")
        status_of(proxy, f"{table.path}/record?access_token={token}")

        logged(proxy, f'"/v1/sessions/{id[:10]}/record"')
        assert not any(secret in proxy.log.read_text() for secret in (id, token, "access_token"))


def test_a_logged_request_can_be_found_in_its_replicas_log(stack, api):
    request_id = api.get("/v1/games").headers["X-Request-Id"]
    [line] = [line for line in logged(stack.proxy, request_id) if request_id in line.values()]
    [replica] = [r for r in stack.replicas if line["replica"] == f"127.0.0.1:{r.port}"]
    assert request_id in replica.log.read_text()


def test_redis_evicts_nothing_and_syncs_every_write(stack):
    with Redis(port=stack.redis.port) as redis:
        assert redis.config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
        assert redis.config_get("appendfsync") == {"appendfsync": "always"}


def test_a_game_outlasts_a_crash_of_redis(stack, api):
    table = api.create()
    version = table.play(moves=5)["version"]
    stack.redis.kill()
    stack.redis.start()
    wait_until(lambda: all(status_of(replica, "/readyz") == 200 for replica in stack.replicas))
    assert table.view()["version"] == version
