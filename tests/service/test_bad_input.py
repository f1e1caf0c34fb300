import gzip
import json
import socket
import zlib
from uuid import uuid4

import psutil
import pytest

from tests.support.client import Api, ok, people, refused

STARTUPS = {"game": "startups", "seats": people(3)}
STELLA = {"game": "stella", "seats": people(3)}
CARDS = [{"id": f"c{i}", "description": "A card"} for i in range(30)]
DRAW = {"seat": 0, "action": {"type": "draw"}}


def with_card(**fields):
    return STELLA | {"options": {"cards": [CARDS[0] | fields, *CARDS[1:]]}}


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (b"", '`game` is required: "startups" or "stella".'),
        (b"game=startups", "This is not JSON"),
        (b'{"game": "startups", "seats": [{"name": "\xff"}]}', "UTF-8"),
        (b'{"game": "startups", "seats": [{"name": "\\ud800"}]}', "This is not JSON"),
        (b'{"game": "startups", "seats": [5], "seats": 1}', "`seats` must be a list"),
        ({"game": "startups", "x` - at `$.seats[3].y": 1}, "unknown field"),
        (STARTUPS | {"first_seat": 1.5}, "`first_seat` must be a whole number"),
        ([], "The JSON must be an object, but it is a list."),
        ({"game": "chess"}, '`game` must be "startups" or "stella".'),
        ({"game": "stella"}, "`seats` is required: a list of 3 to 6 items."),
        (STELLA | {"seats": people(7)}, "must be a list of 3 to 6 items, but it has 7 items."),
        (STARTUPS | {"players": 3}, "unknown field `players`. It takes `game`, `seats`, `options`"),
        (STARTUPS | {"options": {"rounds": 2}}, "`options.rounds` must be 1 or 4."),
        (STARTUPS | {"options": {"deck": "base-1"}}, "`options` has an unknown field `deck`."),
        (STARTUPS | {"first_seat": "1"}, "a whole number, 0 or more, but it is text."),
        (STARTUPS | {"first_seat": True}, "0 or more, but it is true."),
        (STARTUPS | {"move_seconds": 0}, "a whole number from 1 to 2592000."),
        (STARTUPS | {"seed": 42}, "must be text of 1 to 128 characters, but it is a number."),
        (STARTUPS | {"seed": ""}, "but it is empty."),
        (STARTUPS | {"seed": "s" * 129}, "but it has 129 characters."),
        (STARTUPS | {"seats": None}, "`seats` must be a list of 3 to 7 items, but it is null."),
        (STARTUPS | {"seats": ["Aya"] * 3}, "`seats[0]` must be an object, but it is text."),
        (STARTUPS | {"options": {"rounds": "4"}}, "must be 1 or 4, but it is text."),
        (STARTUPS | {"options": {"deck": None}}, "`options` has an unknown field `deck`."),
        (json.dumps(json.dumps(STARTUPS)), "The JSON must be an object, but it is text."),
        (gzip.compress(json.dumps(STARTUPS).encode(), mtime=0), "This is not JSON"),
        (zlib.compress(json.dumps(STARTUPS).encode()), "This is not JSON"),
        (with_card(image_url="https://example.com/a b.png"), "but it holds a space"),
        (with_card(image_url="example.com/a.png"), "but it does not begin with http://"),
        (
            STARTUPS | {"seats": [{"bot": "hard"}] * 3},
            '`seats[0].bot` must be "random", "standard" or "expert"',
        ),
        (STARTUPS | {"seats": [{}, {}, {"name": "x" * 41}]}, "`seats[2].name` must be text of 1"),
        (STARTUPS | {"seats": [{"name": "Aya\n"}] * 3}, "but it holds a line break."),
        (STARTUPS | {"seats": [{"name": "A\x85ya"}] * 3}, "but it holds a control character."),
        (STELLA | {"options": {"words": ["a"]}}, "`options.words` must be a list of 4 to 500"),
        (with_card(image_url="javascript:alert(1)"), "must be an http or https address"),
        (
            with_card(tags=["t"] * 21),
            "`options.cards[0].tags` must be a list of 0 to 20 items, but",
        ),
    ],
)
def test_a_malformed_setup_is_told_the_field_and_what_it_accepts(api, body, detail):
    assert detail in refused(api.post_setup(body), 400, "invalid_request")


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (STARTUPS | {"first_seat": 3}, "`first_seat` must be a seat, 0 to 2"),
        (with_card(id="c1") | {"seats": [{}] * 3}, "2 have `c1`"),
        (STARTUPS | {"moves": [DRAW]}, "needs a `seed`"),
        (STARTUPS | {"moves": [DRAW], "seed": "s", "seats": [{}] * 3}, "no open seat"),
        (STARTUPS | {"moves": [DRAW, DRAW], "seed": "s"}, "`moves[1]` is illegal (wrong_phase)"),
        (STARTUPS | {"moves": [DRAW | {"seat": 9}], "seed": "s"}, "`moves[0]` is illegal"),
    ],
)
def test_a_setup_whose_fields_clash_is_told_which(api, body, detail):
    assert detail in refused(api.post_setup(body), 422, "invalid_setup")


@pytest.mark.parametrize(
    ("action", "detail"),
    [
        ({"type": "pass"}, '`type` must be "draw", "take", "invest", "discard", "select" or'),
        ({"type": "invest", "company": 4}, "`company` must be a whole number from 5 to 10."),
        ({"type": "take"}, "`index` is required"),
        ({"type": "draw", "seat": 0}, "unknown field `seat`. It takes `type`."),
        ({"type": "select", "positions": [1, 1]}, "`positions` must be 1 to 10 different"),
        ({"type": "select", "positions": [15]}, "`positions[0]` must be a whole number from 0 to"),
    ],
)
def test_a_malformed_action_is_told_the_field_and_what_it_accepts(api, action, detail):
    assert detail in refused(api.create().act(0, action), 400, "invalid_request")


@pytest.mark.parametrize(
    "query", ["seen=-1", "seen=x", "seen=", "seen=1.5", "seen=1&seen=2", "wait=31", "wait=nan"]
)
def test_a_malformed_query_is_refused(api, query):
    response = api.get(f"{api.create().path}?{query}")
    assert f"`{query[:4]}`" in refused(response, 400, "invalid_request")


def test_a_whole_number_may_be_written_with_a_point_and_be_of_any_size(api):
    assert api.create(first_seat=2.0, options={"rounds": 4.0}).created["waiting_on"] == [2]
    huge = api.post_setup(STARTUPS | {"first_seat": 10**30}, key="0123456789abcdef")
    refused(huge, 422, "invalid_setup")


def test_null_means_the_default_even_to_a_keyed_retry(api):
    nulls = dict.fromkeys(["first_seat", "moves", "seed"]) | {"options": {"rounds": None}}
    key = str(uuid4())
    first = ok(api.post_setup(STARTUPS, key=key), 201)
    assert ok(api.post_setup(STARTUPS | nulls, key=key), 201)["tokens"] == first["tokens"]


def test_an_error_never_echoes_a_token(api):
    table = api.create()
    token = table.seats[0]
    for response in (
        table.act(0, {"type": token}),
        table.act(0, {"type": "draw", token: 1}),
        table.get(seen=token),
        api.get(f"/v1/sessions/{token}"),
        api.get(f"/{token}"),
    ):
        assert response.status_code in (400, 404)
        assert token not in response.text + str(response.headers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_json_whatever_its_content_type_or_byte_order_mark(api, encoding):
    name = "綾" * 39 + "🎲"
    body = json.dumps(STARTUPS | {"seats": [{"name": name}] * 3}, ensure_ascii=False)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    created = ok(api.post_setup(body.encode(encoding), headers=headers), 201)
    assert created["session"]["seats"][0]["name"] == name


@pytest.mark.parametrize("opening", [b"[", b'{"a":'])
def test_deep_nesting_is_refused(api, opening):
    for prefix in (b"", b'{"seats":', b'{"game":"stella","options":'):
        for depth in (19_000, 200_000):
            refused(api.post_setup(prefix + opening * depth), 400, "invalid_request")


def test_a_body_may_have_one_mebibyte_and_no_more(api):
    body = json.dumps(STARTUPS).encode().ljust(1024 * 1024)
    ok(api.post_setup(body), 201)
    ok(api.post_setup(iter([body])), 201)
    refused(api.post_setup(body + b" "), 413, "too_large")
    refused(api.post_setup(iter([body, b" "])), 413, "too_large")


def test_an_oversized_body_is_refused_on_a_route_that_takes_none(api):
    table = api.create()
    for body in (b" " * (2 << 20), iter([b" " * (2 << 20)])):
        refused(table.post("/seats/0/vacate", table.host, body), 413, "too_large")
    assert table.view()["version"] == 1


def test_an_oversized_body_is_refused_before_it_is_sent(embedded):
    with socket.create_connection(("127.0.0.1", embedded.port), timeout=10) as client:
        client.sendall(b"POST /v1/sessions HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 413"


def test_an_endless_chunked_body_is_not_kept(serve):
    server = serve()
    before = psutil.Process(server.pid).memory_info().rss
    chunks = (b" " * (1 << 20) for _ in range(200))
    refused(Api(server.url).post_setup(chunks), 413, "too_large")
    assert psutil.Process(server.pid).memory_info().rss - before < 20 << 20


def test_a_wrong_route_or_method_is_a_problem_too(api):
    table = api.create()
    for path in ("/v2", "/v1/sessions/a%0D%0Ab", "/v1/sessions/{0}*", "/static/../cli/serve.py"):
        refused(api.get(path), 404, "not_found")
    for seat in ("3", "-1", "x"):
        refused(table.post(f"/seats/{seat}/vacate", table.host), 404, "not_found")
    response = api.request("PATCH", table.path)
    refused(response, 405, "method_not_allowed")
    assert {"GET", "DELETE"} <= set(response.headers["allow"].split(", "))
