"""A table plays on, with no error and no retry, whatever other callers do."""

import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from harness.processes import Redis
from tests.support.client import BOT, Api, people
from tests.support.wire import Wire, sized

WHOLE_MATCH = {"game": "startups", "seats": [BOT] * 7, "options": {"rounds": 4}}
CARD = {"description": "d" * 200, "image_url": "http://" + "u" * 493, "tags": ["t" * 40] * 20}
CARDS = [CARD | {"id": str(number)} for number in range(200)]
LARGEST_DECK = {"game": "stella", "seats": people(3), "options": {"cards": CARDS}}


def outcome(answer):
    return "created" if answer.status_code == 201 else answer.json()["code"]


def burst(server):
    request = sized("POST /v1/sessions", json.dumps(WHOLE_MATCH).encode())
    with ExitStack() as stack:
        wires = [stack.enter_context(Wire(server)) for _ in range(24)]
        for wire in wires:
            wire.settimeout(120)
            wire.sendall(request)
        return Counter(outcome(wire.answer()) for wire in wires)


def fill(server, full, done):
    api, body, outcomes = Api(server.url), json.dumps(LARGEST_DECK), Counter()
    while not done.wait(0.01):
        outcomes[outcome(api.post_setup(body))] += 1
        if outcomes["store_unavailable"]:
            full.set()
    return outcomes


def test_a_table_plays_on_beside_a_burst_of_bot_games_and_a_client_that_fills_redis(
    serve, owned, tmp_path
):
    redis = owned(Redis(tmp_path / "redis", "--maxmemory", "20mb"))
    server = serve(redis_url=redis.url, creates_per_minute=0)
    table = Api(server.url).create(seats=people(7), options={"rounds": 4})
    full, done = threading.Event(), threading.Event()

    with ThreadPoolExecutor() as pool, table.stream(seen=0) as stream:
        try:
            bursting, filling = pool.submit(burst, server), pool.submit(fill, server, full, done)
            for _ in range(200):  # of some 280 moves, so that the rest meet a full Redis
                table.play(moves=1)
                full.wait(0.02)
            assert full.wait(60), "Redis never filled"
            last = table.play()
        finally:
            done.set()
        assert last["status"] == stream.until(last["version"])["status"] == "finished"

    assert bursting.result()["created"]
    assert bursting.result().keys() <= {"created", "overloaded"}
    assert filling.result()["created"] > 20
    assert filling.result().keys() <= {"created", "overloaded", "store_unavailable"}
