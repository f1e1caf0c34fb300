"""`startable sessions`, on each store while it is served."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from harness.processes import Redis, Server
from startable_service.cli.operator.output import inert
from tests.support.client import BOT, Api, Table, ok, people, refused

APPS = json.dumps({"quiz": {"keys": ["quiz-key"]}})


@pytest.fixture(scope="module", params=["redis", "embedded"])
def store(request, tmp_path_factory):
    """A served store with a lobby, a game in progress and two finished games, in that order."""
    folder = tmp_path_factory.mktemp("sessions")
    with Redis(folder) as redis:
        where = {"redis_url": redis.url} if request.param == "redis" else {"data_dir": folder}
        [flag] = (f"--{name.replace('_', '-')}={value}" for name, value in where.items())
        with Server(folder, apps=APPS, **where) as server:
            api = Api(server.url)
            of_app = {"game": "stella", "seats": [BOT] * 3, "app": {"metadata": {"k": "\x9b2J"}}}
            tables = [
                create(api, seats=[{"name": "ＲＵＤＥ　ﾅﾏｴ"}, {}, BOT]),  # noqa: RUF001
                create(api, seats=[{"name": "Aya\u202e"}, *people(3)[1:]]),
                create(api, seats=[BOT] * 3),
                create(api, **of_app),
            ]
            yield SimpleNamespace(api=api, flag=flag, tables=tables)


def create(api, **setup):
    return Table(api, ok(api.post_setup({"game": "startups", **setup}, "quiz-key"), 201))


def lines_of(done):
    return [json.loads(line) for line in done.out.splitlines()]


def test_the_list_shows_every_session_and_no_secret(store, startable):
    listed = lines_of(startable("sessions", "list", "--json", store.flag))
    assert [line["id"] for line in listed] == [table.id for table in store.tables]
    for line, table in zip(listed, store.tables, strict=True):
        view = ok(table.get(table.host))
        same = ("id", "game", "status", "created_at", "finished_at", "expires_at")
        labels = [seat["label"] or None for seat in view["seats"]]
        assert line == {name: view[name] for name in same} | {"app": "quiz", "seats": labels}

    headings, *rows = startable("sessions", "list", store.flag).out.splitlines()
    assert [row.split()[:3] for row in rows] == [[s["id"], s["game"], s["status"]] for s in listed]
    assert rows[0][headings.index("SEATS") :].endswith(", (open), Bot 3")
    assert rows[1][headings.index("SEATS") :] == "Aya, Ben, Cho"


@pytest.mark.parametrize(
    ("flags", "found"),
    [
        (["--status", "Finished"], [2, 3]),
        (["--name", "rude"], [0]),
        (["--name", " e ナマ"], [0]),
        (["--name", "bot", "--status", "lobby"], [0]),
        (["--name", "nobody"], []),
    ],
)
def test_the_list_is_narrowed_by_status_and_by_part_of_a_name(store, startable, flags, found):
    listed = lines_of(startable("sessions", "list", "--json", *flags, store.flag))
    assert [line["id"] for line in listed] == [store.tables[number].id for number in found]


def test_no_text_can_send_a_control_code_to_a_terminal():
    text = "\x1b[2J\x07\r\n\x7f\x9b\u202e\u2028あ👩‍👩‍👧"
    assert inert(text) == r"\u001b[2J\u0007\u000d\u000a\u007f\u009b\u202e\u2028あ👩‍👩‍👧"


def test_an_export_has_each_finished_game_and_its_record_verifies(store, startable, tmp_path):
    done = startable("sessions", "export", store.flag)
    assert "\x9b" not in done.out
    exported = {line["id"]: line for line in lines_of(done)}
    assert exported.keys() == {table.id for table in store.tables[2:]}
    for table in store.tables[2:]:
        view = ok(table.get("quiz-key"))
        same = ("id", "created_at", "finished_at", "app")
        assert exported[table.id] == {name: view[name] for name in same} | {
            "record": table.record()
        }
        (record := tmp_path / "record.json").write_text(json.dumps(exported[table.id]["record"]))
        assert "moves are legal" in startable("verify", record).out


def test_an_export_ends_quietly_when_its_reader_has_had_enough(make_backup, tmp_path):
    make_backup(tmp_path / "startable.sqlite", 100)
    command = [sys.executable, "-m", "startable_service", "sessions", "export", "--data-dir=."]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as exporting:
        assert json.loads(exporting.stdout.readline())["app"] is None
        exporting.stdout.close()
        assert exporting.stderr.read() == b""


def test_a_deletion_ends_the_streams_and_leaves_the_apps_listing(store, startable):
    going, staying = create(store.api, seats=people(3)), store.tables[1]
    with going.stream(going.host) as stream:
        stream.until(1)
        done = startable("sessions", "delete", f"{going.id.upper()}\r", going.id, store.flag)
        stream.until_end(seconds=10)
    assert done.err == "Deleted 1 session.\n"
    refused(going.get(going.host), 404, "not_found")
    listed = {view["id"] for view in ok(store.api.get("/v1/sessions", "quiz-key"))["sessions"]}
    assert listed == {table.id for table in store.tables}

    for wrong, reason in [(going.id, "has no session"), (going.id[:10], "not a session's id")]:
        said = startable("sessions", "delete", staying.id, wrong, store.flag, status=1).err
        assert reason in said
        assert wrong in said
    ok(staying.get(staying.host))


def test_a_damaged_session_is_named_in_the_list_and_can_be_deleted(
    startable, make_backup, sql, tmp_path, monkeypatch
):
    sound, damaged = make_backup(tmp_path / "startable.sqlite", 2)
    sql(tmp_path / "startable.sqlite", "DELETE FROM log WHERE id = ?", damaged)
    monkeypatch.setenv("STARTABLE_DATA_DIR", str(tmp_path))
    listing = startable("sessions", "list", status=3)
    assert sound in listing.out
    assert damaged in listing.err
    startable("sessions", "delete", damaged)
    assert sql(tmp_path / "startable.sqlite", "SELECT id FROM options") == [(sound,)]
    startable("sessions", "list")


def test_the_store_is_chosen_as_the_server_would_choose_it(
    startable, make_backup, own_redis, tmp_path, monkeypatch
):
    [id] = make_backup(tmp_path / "startable.sqlite", 1)
    monkeypatch.setenv("STARTABLE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("STARTABLE_REDIS_URL", own_redis.url)
    assert startable("sessions", "list").err == "There are no sessions.\n"
    assert id in startable("sessions", "list", "--data-dir", tmp_path).out
    assert "empty" in startable("sessions", "delete", id, "--redis-url", "", status=2).err
    monkeypatch.delenv("STARTABLE_REDIS_URL")
    monkeypatch.setenv("STARTABLE_REDIS_URI", own_redis.url)
    assert "STARTABLE_REDIS_URL" in startable("sessions", "delete", id, status=1).err
