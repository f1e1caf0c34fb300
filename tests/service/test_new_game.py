"""A game that the service has never heard of, hosted beside the others."""

import re
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT

import pytest
from openapi_spec_validator import validate

from harness.processes import Server
from startable_engine import GAMES
from tests.support.client import BOT, Api, ok, people, refused, types

ROOT = Path(__file__).parents[2]
REGISTRATION = """
from startable_engine import hosting
from tests.support import highcard

hosting.register(highcard)
"""


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """A real server, whose Python registers High Card as it starts."""
    folder = tmp_path_factory.mktemp("highcard")
    (folder / "sitecustomize.py").write_text(REGISTRATION)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", f"{folder}:{ROOT}", prepend=":")
        server = Server(folder)
    with server:
        yield Api(server.url)


def test_it_is_played_in_japanese_then_replayed_and_reopened(api):
    table = api.create("highcard", [*people(1), BOT])
    text = table.view(0, language="ja")["text"]
    assert (text["table"], text["prompt"]) == ("残り6枚", "1枚引いてください。")
    assert text["labels"][:2] == ["1枚目", "2枚目"]

    view = ok(table.act(0, {"type": "draw", "depth": 5}, language="ja"))
    assert types(view["events"]) == ["drew", "drew", "finished"]
    assert view["events"][0]["text"] == "Ayaが引きました。"
    assert [event["card"] for event in view["events"][:2]] == [view["outcome"]["scores"][0], None]

    past = ok(api.get(f"{table.path}/history", seat=1))["views"]
    assert [then["state"]["deck_size"] for then in past] == [6, 5, 4]
    record = table.record()
    reopened = ok(api.post_setup(record["setup"] | {"moves": record["moves"]}), 201)
    assert reopened["session"]["outcome"] == view["outcome"]


def test_each_game_reads_its_own_draw(api):
    highcard, startups, stella = (api.create(game) for game in ("highcard", "startups", "stella"))
    plain, deep = {"type": "draw"}, {"type": "draw", "depth": 0}
    assert "`depth` is required" in refused(highcard.act(0, plain), 400, "invalid_request")
    assert "unknown field `depth`" in refused(startups.act(0, deep), 400, "invalid_request")
    for action in (plain, deep):
        refused(stella.act(0, action), 409, "wrong_phase")
    ok(highcard.act(0, deep))
    ok(startups.act(0, plain))
    assert startups.play()["status"] == "finished"


def test_it_refuses_in_its_own_words(api):
    table = api.create("highcard")
    answer = table.act(0, {"type": "draw", "depth": 6}, language="ja")
    assert refused(answer, 409, "too_deep") == "山札は6枚しかありません。"
    assert answer.json()["title"] == "The deck has too few cards"
    answer = table.act(0, {"type": "take", "index": 0}, language="en")
    assert refused(answer, 409, "wrong_phase") == "You can only draw."


def test_it_is_in_the_catalogue_and_the_document(api):
    game = ok(api.get("/v1/games/highcard", language="ja"))
    assert (game["name"], game["rules"]) == ("ハイカード", [game["summary"]])

    answer = api.get("/openapi.json")
    validate(ok(answer))
    schemas = answer.json()["components"]["schemas"]
    assert "depth" in schemas["HighcardDraw"]["properties"]
    assert "depth" not in schemas["StartupsDraw"]["properties"]
    assert {"HighcardView", "HighcardSetup", "HighcardDrewEvent"} <= schemas.keys()
    assert "too_deep" in answer.text


MISTAKES = """
from startable_engine import hosting
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.session import Session
from startable_service.sessions.views.view import View

def leak(session: Session, entry: Entry) -> None:
    rules, state = session.game, session.dealt
    View(**{}, state=rules.view(state), events=[rules.redact(state, entry.facts[0], 0)])
    View(**{}, state=state)  # wrong
    View(**{}, events=entry.facts)  # wrong
    rules.WORDS["en"].table(state, [], None)  # wrong
"""


def test_mypy_accepts_every_game_and_rejects_sending_a_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("MYPYPATH", "engine:service")
    games = [f"startable_engine.{id}" for id in GAMES] + ["tests.support.highcard"]
    program = MISTAKES + "".join(f"import {game}\nhosting.register({game})\n" for game in games)
    path = tmp_path / "mistakes.py"
    path.write_text(program)
    mypy = [sys.executable, "-m", "mypy", path]
    report = subprocess.run(mypy, stdout=PIPE, stderr=STDOUT, text=True, cwd=ROOT).stdout

    wrong = [n for n, line in enumerate(program.splitlines(), 1) if line.endswith("# wrong")]
    # By the file's name alone, as mypy's cache repeats the folder of an earlier run.
    errors = re.findall(r"([\w.]+):(\d+): error: .*\[(.*)\]$", report, re.M)
    assert errors == [(path.name, str(line), "arg-type") for line in wrong], report
