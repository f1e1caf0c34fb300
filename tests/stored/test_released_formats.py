"""Sessions and records from every released format open whole, and play on."""

import json
import sqlite3
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from harness.processes import wait_until
from harness.receiver import Receiver
from startable_service.now import now_ms
from startable_service.sessions.model.codec import FORMAT
from tests.stored.capture import APP_KEY, join_and_move, keys, listings
from tests.support.client import Api, Table, ok, refused, types
from tests.support.shell import run

HERE = Path(__file__).parent
# A store for each format, and one that holds three formats side by side.
FOLDERS = [*(f"format-{n}" for n in range(1, FORMAT + 1)), "formats-1-to-3"]
FIXTURES = [f"{folder}/{store}.json" for folder in FOLDERS for store in ("redis", "embedded")]


def restore_redis(commands, redis):
    with Redis(port=redis.port) as client:
        for command in commands:
            client.execute_command(*map(b64decode, command.split(" ")))
    return {"redis_url": redis.url}


def restore_embedded(statements, folder):
    with closing(sqlite3.connect(folder / "startable.sqlite")) as db:
        db.executescript("\n".join(statements))
        with db:
            db.execute("UPDATE creates SET expires_at = ?", (now_ms() + 600_000,))
    return {"data_dir": folder}


def holds(now, then):
    """Whether all that was shown then is shown now. Fields may be added, and `text` may change."""
    if isinstance(then, dict):
        return all(key == "text" or holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_view(table, saved):
    then = saved["view"]
    if not then["deadline"]:
        assert holds(table.view(0, seen=0), then)
        return
    # It is long past, so the clock fires.
    since = table.view(seen=then["version"], wait=10)["events"]
    assert since[0]["type"] == "timed_out"
    assert holds(table.view(0, seen=0)["events"][: len(then["events"])], then["events"])
    if "bot_after_timeouts" in saved["create"]["body"]:  # the stored count was one short
        assert types(e for e in since if e["version"] <= then["version"] + 2)[-1] == "seat_changed"


def check_history(table, then):
    views = []
    while not views or views[-1]["version"] < then["version"]:
        seen = views[-1]["version"] if views else 0
        page = ok(table.api.get(f"{table.path}/history", table.seats[0], seen=seen))["views"]
        assert page
        views += [view for view in page if view["version"] <= then["version"]]
    dealt = deal_version(then)
    assert [view["version"] for view in views] == list(range(dealt, then["version"] + 1))
    events = [event for view in views for event in view["events"]]
    assert holds(events, [event for event in then["events"] if event["version"] >= dealt])
    same = then.keys() - {"events", "deadline", "expires_at"}
    assert holds(views[-1], {field: then[field] for field in same})


def check_text(table):
    english, japanese = (table.view(0, language=language) for language in ("en", "ja"))
    assert [seat["label"] for seat in english["seats"]] == ["Aya", "Bot 2", "Cho"]
    assert english["text"]["prompt"] != japanese["text"]["prompt"]
    for view in english, japanese:
        assert all(seat["label"] in view["text"]["table"] for seat in view["seats"])
        choices = view["pick"]["options"] if view["pick"] else view["legal_actions"]
        assert len(view["text"]["labels"]) == len(choices)


def check_create_again(table, saved):
    create = saved["create"]
    again = table.api.post_setup(create["body"], create.get("by"), key=create["key"])
    assert ok(again, 201)["tokens"] == saved["created"]["tokens"]


def check_retries(table, saved):
    check_create_again(table, saved)
    join, move = join_and_move(table, saved["join_key"], "app" in saved)
    assert ok(join(), 201)["token"] == saved["seats"][2]
    assert move(saved["first_action"]).headers["idempotent-replayed"]


def check_webhooks(table, saved, receiver):
    """Delivery goes on from where it was, and the message that was refused keeps its id."""
    assert holds(ok(table.get(APP_KEY))["app"], saved["app"])
    language = saved["create"]["body"]["app"].get("language", "en")
    owed = table.view(seen=saved["webhooks"]["told"], language=language)["events"]
    wait_until(lambda: len(receiver.events(table.id)) >= len(owed))
    assert receiver.events(table.id)[: len(owed)] == owed
    assert receiver.of(table.id)[0].id == saved["webhooks"]["pending"]


def check_played_by(record, then):
    """Of the moves that were stored. The old events tell who made each."""
    movers, bots, events = [], {1}, then["events"]
    for version in range(deal_version(then) + 1, then["version"] + 1):
        first = next(event for event in events if event["version"] == version)
        if first["type"] == "seat_changed":
            bots |= {first["seat"]} if first["bot"] else set()
        elif first["type"] == "timed_out":
            movers.append("clock")
        elif first["type"] not in ("rematch_created", "clock_changed", "paused", "resumed"):
            movers.append("bot" if record["moves"][len(movers)]["seat"] in bots else "person")
    assert "person" in movers
    assert record["played_by"][: len(movers)] == movers


def deal_version(view):
    return next(event["version"] for event in view["events"] if event["type"] == "started")


def finish(table, key):
    """Play to the end, and see that the record opens the same game."""
    if table.view()["move_seconds"]:  # too few for a busy test machine
        for seat in (0, 2):
            table.set_bot(seat, "standard")
    outcome, record = table.play()["outcome"], table.record()
    reopened = table.api.post_setup(record["setup"] | {"moves": record["moves"]}, key)
    assert ok(reopened, 201)["session"]["outcome"] == outcome
    return record


@pytest.mark.parametrize("name", FIXTURES)
def test_stored_sessions_open_whole_and_play_on(name, serve, owned, own_redis, tmp_path):
    fixture = json.loads((HERE / name).read_text())
    if name.endswith("redis.json"):
        settings = restore_redis(fixture["store"], own_redis)
    else:
        settings = restore_embedded(fixture["store"], tmp_path)
    has_apps, receiver = "listings" in fixture, owned(Receiver())
    api = Api(serve(**settings, **keys(receiver) if has_apps else {}).url)
    if has_apps:
        assert listings(api) == fixture["listings"]

    for saved in fixture["sessions"].values():
        table, then, key = Table(api, saved["created"]), saved["view"], saved["create"].get("by")
        table.seats = list(saved["seats"])
        if saved.get("invite_revoked"):
            refused(table.get(table.invite), 401, "invalid_token")
            table.invite = table.host
        check_view(table, saved)
        check_history(table, then)
        check_text(table)
        check_retries(table, saved)
        if "webhooks" in saved:
            check_webhooks(table, saved, receiver)
        record = finish(table, key)
        check_played_by(record, then)
        if saved["record"]:
            assert holds(record, saved["record"])
            (path := tmp_path / "record.json").write_text(json.dumps(saved["record"]))
            run("startable", "verify", path)
            finish(table.through(api, then["rematch"]), key)

    for saved in fixture.get("lobbies", {}).values():
        table = Table(api, saved["created"])
        check_view(table, saved)
        check_create_again(table, saved)
        ok(table.join("Cho"), 201)
        ok(table.post("/start", table.host))
        finish(table, saved["create"]["by"])
