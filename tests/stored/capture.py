"""Captures a new format's fixture: `python -m tests.stored.capture`. Never redo a released one."""

import json
import sqlite3
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

import redis

from harness.processes import Redis, Server, wait_until
from harness.receiver import Answer, Receiver
from startable_service.sessions.model.codec import FORMAT
from tests.support.client import BOT, Api, Table, any_move, ok

API_KEY, APP_KEY = "stored-api-key", "stored-app-key"
APP = {"group": "channel-4", "metadata": {"season": "三"}, "language": "ja"}
DAYS = 30 * 86_400
AVOID = {"avoid": {"cards": ["sky-whale"], "words": ["Wind"]}}


def rename(table):
    for name in ("Ayako", "Aya"):
        ok(table.rename(0, name))


def pause(table):
    ok(table.set_clock(None))


def replace_absent_player(table):
    view = table.view(seen=table.view()["version"], wait=30)
    absent = view["waiting_on"][0]
    ok(table.set_bot(absent, "standard", table.seats[2 - absent]))


def hand_to_expert(table):
    ok(table.set_bot(2, "expert"))


def start_a_clock(table):
    ok(table.set_clock(2))


# Each uses something that the newest format added: the setup, what is done after the first move,
# and how many moves to make then (`None` is all). A running clock goes last, just before the stop.
SESSIONS = {
    "app-private-avoiding": (
        {"game": "stella", "app": APP, "private": True, "options": AVOID},
        rename,
        12,
    ),
    "app-slow-and-paused": (
        {"game": "startups", "move_seconds": DAYS, "app": {"remind_seconds": DAYS - 1}},
        pause,
        3,
    ),
    "replaced": ({"game": "stella", "replace_after": 30}, replace_absent_player, 2),
    "finished-by-the-expert": ({"game": "startups"}, hand_to_expert, None),
    "clocked-in-mid-game": ({"game": "startups"}, start_a_clock, 0),
}
FOR_EVER = 10**9


def keys(receiver):
    """The settings under which a fixture's requests work."""
    return {"api_keys": API_KEY, "apps": json.dumps({"stored": receiver.app(APP_KEY)})}


def join_and_move(table, join_key, of_app):
    """Two keyed requests. An app's keys have another owner, so it sends them as itself."""
    if of_app:
        return (
            lambda: table.post("/seats", APP_KEY, {"name": "Cho", "player": "U18"}, key=join_key),
            lambda action: table.post("/actions", APP_KEY, action, key="move-key", player="U17"),
        )
    return (
        lambda: table.join("Cho", key=join_key),
        lambda action: table.act(0, action, key="move-key"),
    )


def play(api, receiver, name, setup, change, moves):
    of_app = "app" in setup
    aya = {"name": "Aya", "player": "U17"} if of_app else {"name": "Aya"}
    setup = setup | {"seats": [aya, BOT, {}, {}], "seed": name}
    create = {"body": setup, "key": f"create-key-of-{name}", "by": APP_KEY if of_app else API_KEY}
    created = ok(api.post_setup(setup, create["by"], key=create["key"]), 201)
    table, join_key = Table(api, created), f"join-key-of-{name}"
    join, move = join_and_move(table, join_key, of_app)
    table.seats = [*table.seats[:2], ok(join(), 201)["token"]]
    ok(table.post("/start", table.host))
    action = any_move(table.view(0))
    ok(move(action))
    change(table)
    finished = table.play(moves)["status"] == "finished"
    if finished:
        ok(table.post("/rematch", table.host))
    saved = {
        "created": {
            "session": {"id": table.id, "private": "private" in setup},
            "tokens": created["tokens"],
        },
        "seats": table.seats,
        "create": create,
        "join_key": join_key,
        "first_action": action,
        "view": table.view(0, seen=0),
        "record": table.record() if finished else None,
    }
    if of_app:
        wait_until(lambda: len(receiver.of(table.id)) > 1)
        taken, refused, *_ = receiver.of(table.id)
        saved["app"] = ok(table.get(APP_KEY))["app"]
        saved["webhooks"] = {"told": taken.events[-1]["version"], "pending": refused.id}
    return saved


def listings(api):
    def ids(**query):
        return [view["id"] for view in ok(api.get("/v1/sessions", APP_KEY, **query))["sessions"]]

    return {"all": ids(), "group": ids(group=APP["group"]), "player": ids(player="U18")}


def capture(scratch, dump, **settings):
    with (
        Receiver() as receiver,
        Server(scratch, session_ttl_seconds=FOR_EVER, **keys(receiver), **settings) as server,
    ):
        # Only a session's first message is taken, so the rest are stored undelivered.
        receiver.answer = lambda attempt: Answer(500 if receiver.of(attempt.session["id"]) else 204)
        api = Api(server.url)
        sessions = {name: play(api, receiver, name, *how) for name, how in SESSIONS.items()}
        listed = listings(api)
    return {"sessions": sessions, "listings": listed, "store": dump()}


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
