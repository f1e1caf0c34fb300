"""Captures a new format's fixture: `python -m tests.stored.capture`. Never redo a released one."""

import json
import sqlite3
from base64 import b64encode
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import redis

from harness.processes import Redis, Server, wait_until
from harness.receiver import Answer, Receiver
from startable_service.sessions.model.codec import FORMAT
from tests.decks.folders import make_deck
from tests.support.client import BOT, Api, Table, any_move, ok

API_KEY, APP_KEY = "stored-api-key", "stored-app-key"
APP = {"group": "channel-4", "metadata": {"season": "三", "league": "B"}, "language": "ja"}


def revoke_invite(table):
    again = {"name": "Aya", "player": "U17"}
    table.seats[0] = ok(table.post("/seats/0/token", APP_KEY, again))["token"]
    table.invite = table.host


def pause(table):
    ok(table.put("/clock", None, {"move_seconds": 600, "replace_after": 900}))
    for paused in (True, False, True):
        ok(table.set_pause(paused))


def rename(table):
    for name in ("Chouko", "Cho"):
        ok(table.rename(2, name))


def start_a_clock(table):
    ok(table.set_clock(2))


# Each uses something that the newest format added: the setup, what is done after the first move,
# and how many moves to make then (`None` is all). A running clock goes last, just before the stop.
SESSIONS = {
    "app-without-an-invite": ({"game": "stella", "app": APP}, revoke_invite, 12),
    "paused": ({"game": "startups", "move_seconds": 300}, pause, 3),
    "operators-deck": ({"game": "stella", "options": {"deck": "family"}}, rename, 5),
    "app-finished": ({"game": "startups", "app": {}, "private": False}, rename, None),
    "clocked-in-mid-game": ({"game": "startups"}, start_a_clock, 0),
}
LOBBIES = {"lobby": {"game": "startups"}, "app-lobby": {"game": "stella", "app": APP}}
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


def open_lobby(api, name, setup):
    """Return the table, and what the fixture keeps of it."""
    of_app = "app" in setup
    aya = {"name": "Aya", "player": "U17"} if of_app else {"name": "Aya"}
    setup = setup | {"seats": [aya, BOT, {}, {}], "seed": name}
    create = {"body": setup, "key": f"create-key-of-{name}", "by": APP_KEY if of_app else API_KEY}
    created = ok(api.post_setup(setup, create["by"], key=create["key"]), 201)
    table = Table(api, created)
    session = {"id": table.id, "private": created["session"]["private"]}
    saved = {"created": created | {"session": session}, "create": create}
    return table, saved | {"view": table.view(0, seen=0)}


def play(api, receiver, name, setup, change, moves):
    table, saved = open_lobby(api, name, setup)
    join_key = f"join-key-of-{name}"
    join, move = join_and_move(table, join_key, "app" in setup)
    table.seats = [*table.seats[:2], ok(join(), 201)["token"]]
    ok(table.post("/start", table.host))
    action = any_move(table.view(0))
    ok(move(action))
    change(table)
    finished = table.play(moves)["status"] == "finished"
    if finished:
        ok(table.post("/rematch", table.host))
    saved |= {
        "seats": table.seats,
        "join_key": join_key,
        "first_action": action,
        "invite_revoked": change is revoke_invite,
        "view": table.view(0, seen=0),
        "record": table.record() if finished else None,
    }
    if "app" in setup:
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
        lobbies = {name: open_lobby(api, name, setup)[1] for name, setup in LOBBIES.items()}
        sessions = {name: play(api, receiver, name, *how) for name, how in SESSIONS.items()}
        listed = listings(api)
    return {"sessions": sessions, "lobbies": lobbies, "listings": listed, "store": dump()}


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
        on = partial(capture, scratch, decks=make_deck(scratch / "decks").parent)
        fixtures = {
            "redis": on(lambda: dump_redis(store.port), redis_url=store.url),
            "embedded": on(lambda: dump_sqlite(scratch)),
        }
    for name, fixture in fixtures.items():
        (folder / f"{name}.json").write_text(json.dumps(fixture, ensure_ascii=False) + "\n")
