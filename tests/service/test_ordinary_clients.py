"""Clients that ask for HTTP/2 with an `Upgrade`, as they come."""

import json

from tests.support.client import people
from tests.support.shell import run


def test_javas_default_client_finishes_a_game(embedded):
    *moves, last = run("java", "examples/java/Player.java", embedded.url).splitlines()
    assert len(moves) > 10
    assert len(json.loads(last.removeprefix("Outcome: "))["scores"]) == 3


def test_curl_creates_a_session_when_it_would_rather_speak_http2(embedded):
    setup = json.dumps({"game": "stella", "seats": people(3)})
    created = run("curl", "-sS", "--http2", "-d", setup, f"{embedded.url}/v1/sessions")
    assert json.loads(created)["session"]["status"] == "active"
