"""What is sent, and to whom."""

import re
import sys
from datetime import datetime
from functools import partial
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from harness.processes import Process, Server, free_port, wait_until
from harness.receiver import Answer
from tests.support.client import BOT, at_once, ok, types
from tests.support.hooks import PLAYERS
from tests.support.shell import run

DRAW, MARK = {"type": "draw"}, {"type": "select", "positions": [1]}


def seats(attempt):
    return attempt.message["data"]["seats"]


def reminders(app, table):
    return [a for a in app.receiver.of(table.id) if a.message["type"] == "session.reminder"]


def test_a_whole_game_arrives_signed_with_each_secret(either_app, hosts):
    table = either_app.create(seats=[*PLAYERS[:2], BOT])
    table.play()
    attempts = either_app.caught_up(table)
    assert len({attempt.id for attempt in attempts}) == len(attempts)
    for attempt in attempts:
        message = Webhook(hosts.next_secret).verify(attempt.body, attempt.headers)
        assert (message["type"], attempt.path) == ("session.changed", "/hook/in?sig=a%2Fb")
        assert attempt.headers["content-type"] == "application/json"
    assert attempts[-1].session == ok(table.get(either_app.key, language="en"))


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_a_message_holds_only_what_a_spectator_sees_and_the_apps_own_ids(app, other_app, game):
    table, shown = app.create(game), {}
    for move in range(8):
        view = table.view(language="en")
        shown[view["version"]] = view
        app.caught_up(table)
        table.play(1, seed=move)
    seed = table.play()["deal"]["seed"]

    compared = 0
    for attempt in app.caught_up(table):
        if public := shown.get(attempt.session["version"]):
            assert attempt.session | {"app": None} == public
            compared += 1
        assert attempt.session["app"]["players"] == [seat["player"] for seat in PLAYERS]
        secrets = [table.host, table.invite, *table.seats, app.key, app.receiver.secret]
        secrets += [seed] if attempt.session["status"] == "active" else []
        assert not [s for s in secrets if s in f"{attempt.headers}{attempt.body.decode()}"]
    assert compared >= 8
    assert other_app.receiver.attempts == []


def test_a_message_is_in_the_sessions_language(app):
    table = app.create(app={"language": "ja"})
    [attempt] = app.attempts(table, 1)
    view = ok(table.get(app.key, language="ja", seen=0))
    assert (attempt.events, attempt.session["text"]) == (view["events"], view["text"])
    assert not attempt.events[0]["text"].isascii()


def test_seats_are_the_people_who_have_something_new_to_do(app):
    table = app.create("stella", [*PLAYERS[:2], {}, BOT], private=False)
    steps = [
        (lambda: ok(table.post("/invite", table.host)), None),  # no event, like the new lobby
        (lambda: ok(table.post("/seats", app.key, {"name": "Cho"}), 201), [0, 1, 2]),
        (lambda: ok(table.act(0, MARK)), []),
        (lambda: ok(table.post("/seats/1/token", app.key, {"player": "substitute"})), [1]),
        (lambda: ok(table.post("/seats/0/token", app.key)), []),
    ]
    expected = []
    for step, prompted in steps:
        step()
        expected += [] if prompted is None else [prompted]
        assert [seats(attempt) for attempt in app.caught_up(table)] == expected


def prompts(attempts):
    return [(seats(a), a.message["data"]["turn_started"]) for a in attempts]


def test_a_turn_starts_once_although_it_is_two_moves(app):
    table = app.create(private=False)
    steps = [
        (lambda: None, ([0], [0])),
        (lambda: ok(table.act(0, DRAW)), ([0], [])),
        (lambda: ok(table.rename(0, "Ayaka")), ([], [])),
        (lambda: ok(table.set_clock(2_592_000)), ([], [])),
        (lambda: ok(table.set_pause(True)), ([], [])),
        (lambda: ok(table.set_pause(False)), ([], [])),
        (lambda: table.play(1), ([1], [1])),
        (lambda: ok(table.act(1, DRAW)), ([1], [])),
        (lambda: ok(table.post("/seats/1/token", app.key, {"player": "substitute"})), ([1], [1])),
    ]
    for step, expected in steps:
        step()
        assert prompts(app.caught_up(table))[-1] == expected
    assert {"paused", "resumed"} < set(types(app.receiver.events(table.id)))


def test_a_turn_starts_for_someone_whose_move_the_clock_or_a_predecessor_made(app):
    clocked = app.create(move_seconds=1)
    second = app.attempts(clocked, 2)[1]
    ok(clocked.delete(app.key), 204)
    assert (types(second.events), prompts([second])) == (["timed_out", "drew"], [([0], [0])])

    # The first message is held up, so the second covers both the draw and the new person.
    table = app.create(answers=[Answer(500)], private=False)
    app.attempts(table, 1)
    ok(table.act(0, DRAW))
    ok(table.post("/seats/0/token", app.key, {"player": "substitute"}))
    assert prompts(app.caught_up(table))[-1] == ([0], [0])


def test_a_long_game_comes_in_messages_of_bounded_size(either_app):
    table = either_app.create(seats=[BOT] * 7, options={"rounds": 4})
    attempts = either_app.caught_up(table)
    assert table.created["version"] > 150
    assert max(len({event["version"] for event in a.events}) for a in attempts) == 50


def test_a_rematch_is_announced_once_however_its_requests_race(app):
    table = app.create(seats=[BOT] * 3)
    views = at_once([lambda: table.post("/rematch", app.key).json()] * 8)
    [id] = {view["id"] for view in views}
    app.caught_up(table.through(app.api, id))
    app.caught_up(table)
    assert types(app.receiver.events(table.id)).count("rematch_created") == 1
    group = table.created["app"]["group"]
    told = {a.session["id"] for a in app.receiver.attempts if a.session["app"]["group"] == group}
    assert told == {table.id, id}


def test_a_reminder_comes_once_for_each_decision_that_is_still_open(app_on_each_store):
    at_once(partial(check_reminders, app) for app in app_on_each_store)


def check_reminders(app):
    clock = {"move_seconds": 600, "app": {"remind_seconds": 598}}
    turns, together = app.create(**clock), app.create("stella", **clock)
    ok(together.act(1, MARK))
    failing = app.create(answers=[Answer(), Answer(500), Answer(500)], **clock)

    wait_until(lambda: reminders(app, turns) and reminders(app, together))
    ok(together.act(0, MARK))
    moved = ok(turns.act(0, DRAW))
    wait_until(lambda: len(reminders(app, failing)) == 2)
    ok(failing.act(0, DRAW))
    app.caught_up(failing)
    wait_until(lambda: len(reminders(app, turns)) == 2 and len(reminders(app, failing)) == 3)

    assert [(seats(a), a.events) for a in reminders(app, together)] == [([0, 2], [])]
    first, second = reminders(app, turns)
    assert (seats(first), seats(second)) == ([0], [0])
    assert first.id != second.id
    assert first.message["data"]["turn_started"] == []
    assert second.at >= datetime.fromisoformat(moved["deadline"]).timestamp() - 598
    # The one that failed was retried under its id, and dropped once the move was made.
    first, retry, second = reminders(app, failing)
    assert (first.id, first.session["version"]) == (retry.id, 1)
    assert (second.id != first.id, second.session["version"]) == (True, 2)


def test_reminders_follow_a_clock_that_changes_or_pauses_and_never_come_twice(app):
    month = 2_592_000
    clock = {"move_seconds": month, "app": {"remind_seconds": month - 600}}
    reminded, too_short, removed, paused, last = (app.create(**clock) for _ in range(5))
    ok(paused.set_pause(True))
    ok(paused.set_clock(month - 599))
    ok(reminded.set_clock(month - 599))
    wait_until(lambda: reminders(app, reminded))
    for seconds in (None, month, month - 599):
        ok(reminded.set_clock(seconds))
        app.caught_up(reminded)
    ok(too_short.set_clock(month - 600))
    ok(removed.set_clock(None))
    ok(last.set_clock(month - 598))
    wait_until(lambda: reminders(app, last))
    counts = [len(reminders(app, table)) for table in (reminded, too_short, removed, paused)]
    assert counts == [1, 0, 0, 0]

    ok(removed.set_clock(month - 599))
    ok(paused.set_pause(False))
    wait_until(lambda: reminders(app, removed) and reminders(app, paused))


def test_the_docs_first_webhook(owned, tmp_path):
    page = Path("docs/apps.md").read_text()
    ports = {"8000": free_port(), "9000": free_port()}
    page = re.sub(r"\b[89]000\b", lambda port: str(ports[port[0]]), page)
    (setup, play), [receiver] = (
        re.findall(rf"```{k}\n(.*?)```", page, re.S) for k in ("sh", "python")
    )
    apps = run("sh", "-ec", f'{setup.splitlines()[0]}; echo "$STARTABLE_APPS"')
    owned(Server(tmp_path, ports["8000"], apps=apps))
    command = [sys.executable, "-c", receiver]
    log = owned(Process(command, ports["9000"], tmp_path, {"STARTABLE_APPS": apps})).log
    assert run("sh", "-ec", play, STARTABLE_APPS=apps).startswith("Play a card")
    promised = re.findall(r"`(.*?)`", page.partition("The receiver prints")[2], re.S)[:3]
    wait_until(lambda: all(" ".join(line.split()) in log.read_text() for line in promised))
