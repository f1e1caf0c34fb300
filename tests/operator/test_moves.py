"""Games in progress move between stores, and their players carry on."""

import json
import sqlite3
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from harness.cluster import cluster
from harness.processes import wait_until
from harness.receiver import Answer, Receiver
from harness.sentinel import sentinel_redis
from startable_service.now import now_ms
from startable_service.store.ids import shard_of
from startable_service.store.redis import keys
from tests.support.acl import LOGIN, documented_acl
from tests.support.client import DRAW, Api, Table, ok, types
from tests.support.hooks import PLAYERS, setting

KEY = "quiz-key"
CREATE_KEY, MOVE_KEY = "the-key-of-a-create", "the-key-of-a-move"
TABLES = ("sessions", "creates", "options", "log", "receipts", "places", "deliveries")
STORED = Path(__file__).parent.parent / "stored"


def test_all_that_players_and_apps_hold_survives_a_move_to_redis_and_back(
    startable, serve, owned, own_redis, tmp_path
):
    with Redis(port=own_redis.port) as redis:
        redis.execute_command(*documented_acl())
    redis_url = own_redis.url.replace("//", f"//{LOGIN}")
    receiver, backup = owned(Receiver()), tmp_path / "backup"
    receiver.answer = lambda attempt: Answer(500)
    apps = setting(quiz=receiver)
    server, where = serve(apps=apps, data_dir="first"), f"--data-dir={tmp_path}/first"
    api = Api(server.url)
    setup = {"game": "startups", "seats": PLAYERS, "move_seconds": 3600, "app": {"group": "g"}}
    created = ok(api.post_setup(setup, KEY, key=CREATE_KEY), 201)
    table = Table(api, created)
    ticket = ok(table.post("/tickets", KEY, player="player-1"), 201)["ticket"]
    ok(table.act(0, DRAW, key=MOVE_KEY))
    hurried = Table(api, ok(api.post_setup(setup | {"move_seconds": 1, "app": {}}, KEY), 201))
    wait_until(lambda: receiver.of(table.id))

    for name, value in (("redis_url", redis_url), ("data_dir", tmp_path / "second")):
        view = table.view(0, seen=0)
        server.kill()
        startable("backup", backup, where)
        startable("restore", backup, where := f"--{name.replace('_', '-')}={value}")
        attempts = len(receiver.of(table.id))
        server = serve(apps=apps, **{name: value})
        api = Api(server.url)
        table, hurried = table.through(api), hurried.through(api)

        assert table.view(0, seen=0) == view
        assert ok(table.get(ticket))["you"] == 1
        assert ok(api.post_setup(setup, KEY, key=CREATE_KEY), 201)["tokens"] == created["tokens"]
        assert table.act(0, DRAW, key=MOVE_KEY).headers["idempotent-replayed"]
        for query in ({"group": "g"}, {"player": "player-2"}):
            assert table.id in [
                v["id"] for v in ok(api.get("/v1/sessions", KEY, **query))["sessions"]
            ]
        assert "timed_out" in types(hurried.view(seen=hurried.view()["version"], wait=30)["events"])
        wait_until(lambda id=table.id, before=attempts: len(receiver.of(id)) > before, seconds=60)
        table.play(3)

    assert len({attempt.id for attempt in receiver.of(table.id)}) == 1
    receiver.answer = lambda attempt: Answer()
    events = table.view(seen=0)["events"]
    wait_until(lambda: receiver.events(table.id) == events, seconds=60)


def test_a_restore_keeps_newer_play_unless_it_replaces_it_which_rewinds_streams(
    startable, serve, own_redis, tmp_path
):
    api, where = Api(serve(redis_url=own_redis.url).url), f"--redis-url={own_redis.url}"
    played, deleted = api.create(), api.create()
    early = played.view()
    startable("backup", tmp_path / "early", where)
    late = played.play(40)
    ok(deleted.delete(), 204)
    newer = api.create()
    startable("backup", tmp_path / "late", where)

    said = startable("restore", tmp_path / "early", where).err
    assert "1 added, 1 kept, 0 replaced, 0 already expired" in said
    assert played.view()["version"] == late["version"]
    assert deleted.view()["version"] == newer.view()["version"] == 1

    with played.stream() as stream:
        stream.until(late["version"])
        said = startable("restore", "--replace", tmp_path / "early", where).err
        assert "0 added, 0 kept, 2 replaced" in said
        rewound = stream.next()
        assert (rewound["rewound"], rewound["state"]) == (True, early["state"])

        # Play takes another course, so a backup with more versions rewinds it too.
        stream.views.clear()
        stream.until(played.play(3, seed=1)["version"])
        startable("restore", "--replace", tmp_path / "late", where)
        rewound = stream.next()
        assert (rewound["rewound"], rewound["version"]) == (True, late["version"])
    assert played.play()["status"] == "finished"


def test_a_clock_that_ran_out_in_the_backup_gives_its_player_time_to_move(
    startable, sql, embedded, own_redis, tmp_path
):
    table, backup = Api(embedded.url).create(move_seconds=600), tmp_path / "backup"
    with closing(sqlite3.connect(embedded.folder / "startable-data/startable.sqlite")) as served:
        served.execute("VACUUM INTO ?", (str(backup),))
    for other_table in ("sessions", "creates"):
        sql(backup, f"UPDATE {other_table} SET expires_at = 1")
    query = "UPDATE sessions SET deadline = 1, expires_at = ? WHERE id = ?"
    sql(backup, query, now_ms() + 600_000, table.id)
    began = now_ms()
    startable("restore", backup, "--redis-url", own_redis.url)
    with Redis(port=own_redis.port) as redis:
        due = redis.zscore(keys.timers(shard_of(table.id)), table.id)
    assert began + 30_000 <= due <= now_ms() + 30_000


def test_every_master_of_a_cluster_and_a_sentinels_master_are_backed_up(
    startable, make_backup, sql, owned, tmp_path
):
    ids = make_backup(backup := tmp_path / "backup", 100)
    sql(backup, "INSERT INTO creates VALUES (x'ab01', x'01', ?)", now_ms() + 600_000)
    nodes = owned(cluster(tmp_path / "cluster", masters=3, replicas=0))
    watched = owned(sentinel_redis(tmp_path / "sentinel", down_after_ms=60_000))
    for url in (f"redis+cluster://127.0.0.1:{nodes[0].public_port}", watched.url):
        assert "100 added" in startable("restore", backup, "--redis-url", url).err
        backup.unlink()
        startable("backup", backup, "--redis-url", url)
        assert sql(backup, "SELECT id FROM sessions ORDER BY id") == [(id,) for id in ids]
        assert sql(backup, "SELECT key FROM creates") == [(b"\xab\x01",)]

    slot = nodes[0].ask("CLUSTER", "KEYSLOT", keys.session("00"))
    source, target = nodes[2], nodes[0]
    target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
    source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
    moving = f"redis+cluster://127.0.0.1:{source.public_port}"
    assert "slot is moving" in startable("sessions", "list", "--redis-url", moving, status=1).err
    for node in nodes:  # one node, taken for a whole Redis, would give a third of the sessions
        assert "Cluster" in startable("backup", backup, "--redis-url", node.url, status=1).err


@pytest.mark.parametrize("folder", sorted(STORED.glob("format-*")), ids=lambda folder: folder.name)
def test_each_stored_format_moves_either_way_with_every_row(
    startable, sql, own_redis, tmp_path, folder
):
    def through_redis(*restored):
        where = f"--redis-url={own_redis.url}"
        for file in restored:
            startable("restore", file, where)
        startable("backup", tmp_path / "moved", where)
        with Redis(port=own_redis.port) as redis:
            redis.flushall()
        return rows(tmp_path / "moved")

    def rows(path):
        tables = {name for (name,) in sql(path, "SELECT name FROM sqlite_master")}
        columns = {"sessions": "id, tag, head", "creates": "key, receipt"}
        return {
            name: sorted(sql(path, f"SELECT {columns.get(name, '*')} FROM {name}"))
            if name in tables
            else []
            for name in TABLES
        }

    # An embedded store's file is a backup, so this is also what a backup of that format holds.
    stored = tmp_path / "stored"
    with closing(sqlite3.connect(stored)) as db:
        db.executescript("\n".join(json.loads((folder / "embedded.json").read_text())["store"]))
    sql(stored, "UPDATE creates SET expires_at = ?", now_ms() + 600_000)
    before = stored.read_bytes()
    assert through_redis(stored) == rows(stored)
    assert stored.read_bytes() == before

    fixture = json.loads((folder / "redis.json").read_text())
    with Redis(port=own_redis.port) as redis:
        for command in fixture["store"]:
            redis.execute_command(*map(b64decode, command.split(" ")))
    moved = through_redis()
    assert {name: len(found) for name, found in moved.items() if name != "log"} == {
        name: len(found) for name, found in rows(stored).items() if name != "log"
    }
    timed = {id for (id,) in sql(tmp_path / "moved", "SELECT id FROM sessions WHERE deadline")}
    views = [saved["view"] for saved in fixture["sessions"].values()]
    assert timed >= {view["id"] for view in views if view["deadline"]} != set()
