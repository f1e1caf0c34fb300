"""Sessions and records from every released format open whole, and play on."""

import json
import sqlite3
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from startable_service.now import now_ms
from startable_service.sessions.codec import FORMAT
from tests.support.client import Api, Table, ok
from tests.support.shell import run

HERE = Path(__file__).parent
FIXTURES = [
    f"format-{n}/{store}.json" for n in range(1, FORMAT + 1) for store in ("redis", "embedded")
]


def restore_redis(commands, redis):
    with Redis(port=redis.port) as client:
        for command in commands:
            client.execute_command(*map(b64decode, command.split()))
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


@pytest.mark.parametrize("name", FIXTURES)
def test_stored_sessions_open_whole_and_play_on(name, serve, own_redis, tmp_path):
    fixture = json.loads((HERE / name).read_text())
    if name.endswith("redis.json"):
        settings = restore_redis(fixture["store"], own_redis)
    else:
        settings = restore_embedded(fixture["store"], tmp_path)
    api = Api(serve(**settings).url)

    for saved in fixture["sessions"].values():
        table, then = Table(api, saved["created"]), saved["view"]
        table.seats = list(saved["seats"])
        if then["deadline"]:  # long past, so its clock fires
            assert table.view(seen=then["version"], wait=10)["events"][0]["type"] == "timed_out"
            assert holds(table.view(0, seen=0)["events"][: len(then["events"])], then["events"])
        else:
            assert holds(table.view(0, seen=0), then)

        again = api.post_setup(saved["create"]["body"], key=saved["create"]["key"])
        assert ok(again, 201)["tokens"] == saved["created"]["tokens"]
        assert ok(table.join("Cho", key=saved["join_key"]), 201)["token"] == saved["seats"][2]
        assert table.act(0, saved["first_action"], key="move-key").headers["idempotent-replayed"]

        if saved["record"]:
            assert holds(table.record(), saved["record"])
            (path := tmp_path / "record.json").write_text(json.dumps(saved["record"]))
            run("startable", "verify", path)
            table = table.through(api, then["rematch"])
        if then["deadline"]:  # a second for each move is too little for a busy test machine
            for seat in (0, 2):
                ok(table.set_bot(seat, "standard"))
        outcome, record = table.play()["outcome"], table.record()
        assert api.create(**record["setup"], moves=record["moves"]).created["outcome"] == outcome
