"""Bots in people's seats: after time-outs, in records, and in rematches."""

import json

import msgspec
import pytest

from harness.processes import wait_until
from startable_service.sessions.commands import create, play, seats
from startable_service.sessions.commands.allowances import MAX_CHANGES
from startable_service.sessions.commands.requests import AnySetup
from startable_service.sessions.model.callers import Viewer
from tests.support.client import BOT, ok, people, refused, types
from tests.support.shell import run

HOST = Viewer("host")


@pytest.fixture
def draft():
    body = {"game": "startups", "seats": people(3), "move_seconds": 1, "bot_after_timeouts": 2}
    setup = msgspec.convert(body, AnySetup)
    return create.create(
        setup, create.first_tokens(setup, "", b""), create.Randomness("", "s", b""), 0
    )


def let_time_run_out(draft):
    draft.now = draft.session.deadline
    play.time_out(draft)


def move(draft):
    session, seat = draft.session, draft.session.decisions[0].seat
    play.act(draft, seat, session.game.legal_actions(session.state, seat)[0], None)


def test_a_bot_takes_over_after_time_outs_and_the_person_can_come_back(either):
    table = either.create(seats=[*people(2), BOT], move_seconds=1, bot_after_timeouts=1)
    events = table.view(seen=1, wait=10)["events"]
    assert types(events)[:3] == ["timed_out", "drew", "seat_changed"]
    assert (events[2]["seat"], events[2]["bot"], events[2]["version"]) == (0, "standard", 3)
    wait_until(lambda: table.view()["status"] == "finished")
    assert table.view(seen=0)["events"][-1]["text"].endswith("finished the game for Aya and Ben.")
    assert table.record()["played_by"][:3] == ["clock", "bot", "clock"]

    again = table.through(
        either, ok(table.post("/rematch", table.host, {"return_seats": True}))["id"]
    )
    wait_until(lambda: again.view()["seats"][1]["bot"])
    assert again.set_bot(1, None, again.seats[1]).json().get("code") in (None, "game_over")


@pytest.mark.parametrize("reset", ["own move", "new token", "bot and back"])
def test_only_time_outs_in_a_row_count(draft, reset):
    let_time_run_out(draft)
    if reset == "own move":
        for _ in range(5):
            move(draft)
    elif reset == "new token":
        seats.replace_token(draft, HOST, 0, msgspec.convert({}, seats.NewPlayer), "token")
    else:
        seats.set_bot(draft, HOST, 0, "random")
        seats.set_bot(draft, HOST, 0, None)
    let_time_run_out(draft)
    assert draft.session.seats[0].bot is None
    while draft.session.decisions[0].seat != 0:
        move(draft)
    let_time_run_out(draft)
    assert draft.session.seats[0].bot == "standard"
    seats.set_bot(draft, Viewer("seat", 0), 0, None)
    assert draft.session.seats[0].bot is None


def test_the_limit_on_changes_never_stops_a_handover(draft):
    for _ in range(MAX_CHANGES):
        seats.replace_invite(draft, HOST, "invite")
    let_time_run_out(draft)
    seats.set_bot(draft, HOST, 0, None)  # changes nothing, and so resets nothing
    let_time_run_out(draft)
    assert draft.session.seats[0].bot == "standard"


def test_a_handover_needs_a_clock(api):
    setup = {"game": "startups", "seats": people(3), "bot_after_timeouts": 1}
    assert "move_seconds" in refused(api.post_setup(setup), 422, "invalid_setup")
    refused(api.post_setup(setup | {"bot_after_timeouts": 21}), 400, "invalid_request")


def test_a_record_and_the_last_event_say_when_a_bot_finished_for_a_person(either, tmp_path):
    table = either.create(seats=[*people(3), {"name": "Robo", **BOT}])
    ok(table.set_bot(2, "random"))
    table.play(4)
    ok(table.set_bot(2, None))
    ok(table.post("/seats/1/vacate", table.host), 204)
    last = table.play()["events"][-1]
    assert last["text"].endswith(" A bot finished the game for Ben.")
    assert table.view(seen=last["version"] - 1)["events"][-1] == last

    record = table.record()
    by_seat = [
        [
            by
            for move, by in zip(record["moves"], record["played_by"], strict=True)
            if move["seat"] == s
        ]
        for s in range(4)
    ]
    assert [(each[0], each[-1]) for each in by_seat] == [
        *(("person", "person"), ("person", "bot"), ("bot", "person"), ("bot", "bot"))
    ]
    (path := tmp_path / "record.json").write_text(json.dumps(record))
    assert run("startable", "verify", path).endswith(
        "\nA bot finished the game for Ben (seat 1).\n"
    )
    del record["played_by"]
    path.write_text(json.dumps(record))
    assert "bot finished" not in run("startable", "verify", path)


@pytest.mark.parametrize(
    ("body", "first"),
    [
        ({"return_seats": True}, None),
        *((body, "random") for body in (None, {"return_seats": None})),
    ],
)
def test_a_rematch_returns_only_the_seats_that_were_lent_and_only_if_asked(api, body, first):
    table = api.create(seats=[*people(2), BOT])
    ok(table.post("/seats/1/vacate", table.host), 204)
    ok(table.set_bot(0, "random"))
    again = ok(table.post("/rematch", table.host, body))
    assert [seat["bot"] for seat in again["seats"]] == [first, "standard", "standard"]
