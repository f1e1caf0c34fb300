"""What happens below the routes: upgrades, limits, and clients that stall."""

import select
import signal
import socket
import time

import pytest

from harness.processes import wait_until
from startable_service.server.listener import listen
from tests.support.client import Api, ok, people, refused
from tests.support.metrics import metric
from tests.support.patched import patched
from tests.support.wire import Wire, head, sized

PATIENCE = 1
H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAEAAEAAAAIAAAAB")
CHUNKED = "Transfer-Encoding: chunked"
HEALTH = head("GET /healthz")
BOT = b'{"bot": "standard"}'


@pytest.fixture(scope="module", params=["uvloop", "asyncio"])
def server(request, tmp_path_factory):
    """An impatient server. The second is as on Windows: no uvloop, and no help from the kernel."""
    code = "from startable_service.server import connection_limits"
    code += f"; connection_limits.CLIENT_TIMEOUT_SECONDS = {PATIENCE}"
    code += "; import uvicorn; uvicorn.Config.timeout_keep_alive = property(*[lambda *_: 1.5] * 2)"
    if request.param == "asyncio":
        code += "; sys.modules['uvloop'] = None; import socket; del socket.TCP_USER_TIMEOUT"
    with patched(tmp_path_factory.mktemp("impatient"), code) as server:
        yield server
        assert "Traceback" not in server.log.read_text()


def lobby(server):
    """A table, and the request line and header that start it."""
    table = Api(server.url).create(seats=[*people(3), {}])
    return table, f"POST {table.path}/start", f"Authorization: Bearer {table.host}"


def chunks(*parts):
    return b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (*parts, b""))


def bulky_table(server):
    """Each of its Views is about 25 KB."""
    cards = [
        {"id": str(number), "description": "綾" * 200, "tags": ["t" * 40] * 20}
        for number in range(30)
    ]
    return Api(server.url).create("stella", options={"cards": cards})


def stall_a_stream(server, owned):
    table = bulky_table(server)
    owned(Wire(server, head(f"GET {table.path}/stream"), window=1024))
    wait_until(lambda: metric(server, "startable_open_streams") == 1)
    for _ in range(40):
        ok(table.post("/invite", table.host))


@pytest.mark.parametrize("upgrade", [H2C, ("Connection: upgrade", "Upgrade: websocket")])
@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("packet", [1, 100, 10_000])
def test_an_upgrade_is_served_as_if_it_were_absent(server, upgrade, chunked, packet):
    _, line, token = lobby(server)
    request = sized(line, BOT, token, *upgrade)
    if chunked:
        request = head(line, token, CHUNKED, *upgrade) + chunks(BOT[:5], BOT[5:])
    request += head("GET /healthz", *upgrade)
    with Wire(server) as wire:
        for start in range(0, len(request), packet):
            wire.sendall(request[start : start + packet])
        assert ok(wire.answer())["seats"][3]["bot"] == "standard"
        ok(wire.answer())
        wire.sendall(HEALTH)
        ok(wire.answer())


def test_an_upgrade_may_ask_to_continue_and_to_close_and_have_a_large_body(server):
    _, line, token = lobby(server)
    body, asks = BOT.rjust(500_000), ("Expect: 100-continue", "Connection: close")
    with Wire(server, sized(line, body, token, *H2C, *asks).removesuffix(body)) as wire:
        assert wire.answer().status_code == 100
        wire.sendall(body)
        assert ok(wire.answer())["seats"][3]["bot"] == "standard"
        assert wire.has_ended()


@pytest.mark.parametrize("framing", ["Content-Length: 19", CHUNKED])
@pytest.mark.parametrize("upgrade", [(), H2C])
def test_a_body_that_never_came_is_not_an_empty_one(server, framing, upgrade):
    table, line, token = lobby(server)
    with Wire(server, head(line, token, framing, *upgrade, f"X-Request-Id: {table.id}")) as wire:
        wire.shutdown(socket.SHUT_WR)
        wait_until(lambda: table.id in server.log.read_text())
    assert table.view()["status"] == "lobby"


def test_headers_may_be_larger_than_a_browsers(server):
    with Wire(server) as wire:
        for _ in range(3):
            wire.sendall(head("GET /healthz", "Cookie: " + "x" * 65_000))
            ok(wire.answer())


@pytest.mark.parametrize(
    ("sent", "detail"),
    [
        (head("GET /", "Cookie: " + "x" * 70_000), "65536 bytes at most"),
        (head("GET /", *["A: b"] * 15_000), "65536 bytes at most"),
        (b"GET / HTTP/1.1\r\nCookie: " + b"x" * 2**20, "65536 bytes at most"),
        (head("GET /?" + "x" * 70_000), "65536 bytes at most"),
        (head("POST /v1/sessions", CHUNKED) + b"0\r\nA: " + b"x" * 80_000, "65536 bytes at most"),
        (head("POST /v1/sessions", CHUNKED) + chunks(*[b" "] * 30_000), "20000 pieces at most"),
        (head("POST /v1/sessions", CHUNKED, "Expect: 100-continue") + b"z\r\n", "well-formed"),
        (b"\x16\x03\x01\x02\x00", "well-formed"),
        (head("CONNECT localhost:80"), "not a proxy"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_gets_a_problem_that_a_page_may_read(server, sent, detail):
    with Wire(server, sent) as wire:
        answer = wire.answer()
        assert detail in refused(answer, 400, "invalid_request")
        assert answer.headers["access-control-allow-origin"] == "*"
        assert wire.has_ended()


@pytest.mark.parametrize("behind", [b"nonsense\r\n", HEALTH * 1000], ids=["nonsense", "flood"])
def test_a_request_keeps_its_answer_whatever_follows_it(server, behind):
    with Wire(server, HEALTH + behind) as wire:
        answer = wire.answer()
        assert (answer.status_code, answer.headers["connection"]) == (200, "close")


def test_a_stalled_request_or_idle_connection_ends_but_a_wait_for_news_does_not(server, owned):
    table, line, token = lobby(server)
    poll = owned(Wire(server, head(f"GET {table.path}?seen=1&wait=30")))
    stream = owned(table.stream())
    began = time.monotonic()
    idle = owned(Wire(server, HEALTH))
    ok(idle.answer())
    blank = owned(Wire(server, HEALTH))
    ok(blank.answer())
    blank.sendall(b"\r\n")
    silent = owned(Wire(server))
    halves = [owned(Wire(server, half)) for half in (HEALTH[:-2], sized(line, BOT, token)[:-1])]
    dripping = owned(Wire(server, b"GET / HTTP/1.1\r\nA: "))

    wait_until(lambda: dripping.send(b"x") and select.select([dripping], [], [], 0.1)[0], 15)
    for wire in (*halves, dripping):
        assert "did not arrive in time" in refused(wire.answer(), 400, "invalid_request")
    assert all(wire.has_ended() for wire in (*halves, dripping, silent, blank))
    assert idle.has_ended()
    assert time.monotonic() - began > 1.4 * PATIENCE  # between requests, it may idle for longer

    ok(table.join("Dee"), 201)
    assert ok(poll.answer())["version"] == stream.until(2)["version"] > 1


def test_a_post_behind_a_long_poll_is_served_or_refused_in_its_turn(server, owned):
    def behind_a_poll(cut):
        table, line, token = lobby(server)
        wire = owned(Wire(server, head(f"GET {table.path}?seen=1&wait={1.5 * PATIENCE}")))
        post = sized(line, BOT, token)
        return wire, post[:cut], post[len(post[:cut]) :]

    *served, stalled = cases = [behind_a_poll(cut) for cut in (None, -len(BOT), -1, -1)]
    wait_until(lambda: metric(server, "startable_open_streams"))
    for wire, first, _ in cases:
        wire.sendall(first)
    time.sleep(0.1)  # so that the rest is a packet of its own
    for wire, _, rest in served:
        wire.sendall(rest)

    assert [ok(wire.answer())["version"] for wire, *_ in cases] == [1] * 4
    assert [ok(wire.answer())["seats"][3]["bot"] for wire, *_ in served] == ["standard"] * 3
    assert "did not arrive in time" in refused(stalled[0].answer(), 400, "invalid_request")


def test_a_reader_that_never_reads_gives_up_its_slot(server, owned):
    wait_until(lambda: metric(server, "startable_open_streams") == 0)
    stall_a_stream(server, owned)
    wait_until(lambda: metric(server, "startable_open_streams") == 0, 15)


def test_a_stream_with_a_request_behind_it_gives_up_its_slot_on_hanging_up(server):
    with Wire(server, head(f"GET {lobby(server)[0].path}/stream") + HEALTH) as wire:
        assert wire.answer().status_code == 200
    wait_until(lambda: metric(server, "startable_open_streams") == 0, 10)


def test_a_reader_that_never_reads_does_not_hold_up_a_stop(serve, owned):
    server = serve()
    stall_a_stream(server, owned)
    server.signal(signal.SIGTERM)
    server.popen.wait(20)
    assert "graceful shutdown exceeded" not in server.log.read_text()


def test_connections_send_small_answers_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
