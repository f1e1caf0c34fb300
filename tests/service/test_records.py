import json
import subprocess
import sys

import pytest

from startable_engine import GAMES
from tests.support.client import BOT, ok, people


def verify(*arguments, stdin=b""):
    command = [sys.executable, "-m", "startable_service", "verify", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    return done.returncode, (done.stdout + done.stderr).decode()


@pytest.fixture(scope="module")
def finished(api):
    table = api.create(seats=[{"name": "綾"}, BOT, BOT])
    table.play()
    return table


@pytest.mark.parametrize("game", GAMES)
def test_a_record_reopens_its_game_at_any_position(either, game):
    table = either.create(game, people(3), first_seat=2)
    middle = table.play(9)
    ok(table.post("/seats/1/token", table.host, {"name": "Substitute"}))
    ok(table.post("/seats/1/vacate", table.host), 204)
    ended = table.play()
    record = table.record()
    assert (record["format"], record["outcome"]) == (1, ended["outcome"])
    assert record["setup"]["seats"] == [seat | {"bot": None} for seat in people(3)]
    unused = {"avoid"}  # left out unless it is used
    assert record["setup"]["options"].keys() == set(GAMES[game].Options.__struct_fields__) - unused

    reopened = either.create(**record["setup"], moves=record["moves"][:9]).view(middle["you"])
    for field in ("state", "version", "waiting_on", "legal_actions"):
        assert reopened[field] == middle[field]
    supplied = record | {"played_by": ["person"] * len(record["moves"])}
    assert either.create(**record["setup"], moves=record["moves"]).record() == supplied
    assert verify(stdin=json.dumps(record).encode())[0] == 0


def test_given_moves_are_played_before_any_bot_moves(api):
    moves = [{"seat": 0, "action": {"type": "select", "positions": [14]}}]
    assert api.create("stella", [BOT] * 3, seed="s", moves=moves).record()["moves"][:1] == moves


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_verify_reads_a_file_as_people_save_it(finished, tmp_path, encoding):
    text = json.dumps(finished.record(), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (path := tmp_path / "record.json").write_bytes(text.encode(encoding))
    status, output = verify(path, "--commitment", finished.created["deal"]["commitment"].upper())
    outcome = finished.record()["outcome"]
    assert status == 0
    assert f"{outcome['ranks'][0]}. 綾 (seat 0): {outcome['scores'][0]}" in output
    assert "does not show that the server chose the deal fairly" in output


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda r: r["moves"][4].update(seat=0), "moves[4], by seat 0, is illegal (not_your_turn)"),
        (lambda r: r["moves"].pop(), "The game is not over"),
        (lambda r: r["outcome"].update(scores=[99, 0, 0]), "outcome.scores is [99, 0, 0], but"),
        (lambda r: r["setup"].update(first_seat=5), "The setup cannot be dealt"),
        (lambda r: r["moves"][1].update(action={"type": "x"}), "`moves[1].action.type` must be"),
        (lambda r: r.update(format=2), "format 2"),
        (lambda r: r.clear(), "is not a record"),
    ],
)
def test_verify_names_the_first_thing_that_is_wrong(finished, tamper, message):
    tamper(record := finished.record())
    status, output = verify("-", stdin=json.dumps(record).encode())
    assert (status, output.count("\n")) == (1, 1)
    assert message in output


def test_verify_refuses_a_wrong_commitment_or_a_missing_file(finished, tmp_path):
    record = json.dumps(finished.record()).encode()
    assert "does not match the commitment" in verify("--commitment", "0" * 64, stdin=record)[1]
    assert "64 hex digits" in verify("--commitment", "", stdin=record)[1]
    assert "cannot read" in verify(tmp_path / "none.json")[1]
