"""Captures a new format's fixture: `python -m tests.stored.capture`. Never redo a released one."""

import json
import sqlite3
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

import redis

from bench.processes import Redis, Server
from startable_service.sessions.codec import FORMAT
from tests.support.client import BOT, Api, Table, any_move, ok, people

CARDS = [{"id": f"c{i}", "description": f"Card {i}", "tags": ["sea"]} for i in range(30)]
# The setup, and how many moves to make: `None` is all.
SESSIONS = {
    "startups": ({"game": "startups", "options": {"rounds": 4}, "move_seconds": 1}, 50),
    "stella": ({"game": "stella", "options": {"language": "ja"}}, 12),
    "stella-custom": ({"game": "stella", "options": {"cards": CARDS, "words": list("abcd")}}, 0),
    "startups-finished": ({"game": "startups"}, None),
    "stella-finished": ({"game": "stella"}, None),
}
FOR_EVER = 10**9


def play(api, name, setup, moves):
    setup = setup | {"seats": [*people(1), BOT, {}, {}], "seed": name}
    create_key, join_key = f"create-key-of-{name}", f"join-key-of-{name}"
    created = ok(api.post_setup(setup, key=create_key), 201)
    table = Table(api, created)
    ok(table.join("Cho", key=join_key), 201)
    ok(table.post("/start", table.host))
    table.seats = table.seats[:3]
    action = any_move(table.view(0))
    ok(table.act(0, action, key="move-key"))
    if setup.get("move_seconds"):
        table.view(seen=table.view()["version"], wait=5)
    finished = table.play(moves)["status"] == "finished"
    if finished:
        ok(table.post("/rematch", table.host))
    return {
        "created": {"session": {"id": table.id}, "tokens": created["tokens"]},
        "seats": table.seats,
        "create": {"body": setup, "key": create_key},
        "join_key": join_key,
        "first_action": action,
        "view": table.view(0, seen=0),
        "record": table.record() if finished else None,
    }


def capture(scratch, dump, **settings):
    with Server(scratch, session_ttl_seconds=FOR_EVER, **settings) as server:
        api = Api(server.url)
        # The clocked session goes last, so that the server stops before its clock runs out.
        sessions = {name: play(api, name, *how) for name, how in reversed(SESSIONS.items())}
    return {"sessions": sessions, "store": dump()}


def dump_redis(port):
    client = redis.Redis(port=port, protocol=2)
    rebuild = {
        b"string": lambda key: [b"SET", key, client.get(key)],
        b"list": lambda key: [b"RPUSH", key, *client.lrange(key, 0, -1)],
        b"hash": lambda key: [b"HSET", key, *sum(client.hgetall(key).items(), ())],
        b"zset": lambda key: [
            *(b"ZADD", key),
            *(x for m, s in client.zrange(key, 0, -1, withscores=True) for x in (b"%d" % s, m)),
        ],
    }
    commands = [rebuild[client.type(key)](key) for key in sorted(client.keys("startable:{*"))]
    return [" ".join(b64encode(word).decode() for word in command) for command in commands]


def dump_sqlite(folder):
    db = sqlite3.connect(folder / "startable-data/startable.sqlite")
    [(layout,)] = db.execute("PRAGMA user_version")
    return [f"PRAGMA user_version = {layout};", *db.iterdump()]


if __name__ == "__main__":
    (folder := Path(__file__).with_name(f"format-{FORMAT}")).mkdir()
    with TemporaryDirectory() as name, Redis(scratch := Path(name)) as store:
        fixtures = {
            "redis": capture(scratch, lambda: dump_redis(store.port), redis_url=store.url),
            "embedded": capture(scratch, lambda: dump_sqlite(scratch)),
        }
    for name, fixture in fixtures.items():
        (folder / f"{name}.json").write_text(json.dumps(fixture, ensure_ascii=False) + "\n")
