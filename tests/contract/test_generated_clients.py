"""The Python example, built from the committed document in a clean copy, against a live server."""

import shutil
import sys
from functools import partial

import pytest

from tests.support.client import Api, at_once, people
from tests.support.shell import run


@pytest.fixture
def folder(tmp_path):
    leftovers = shutil.ignore_patterns("startable_client")
    shutil.copytree("openapi", tmp_path / "openapi")
    return shutil.copytree("examples/python", tmp_path / "examples/python", ignore=leftovers)


def test_the_python_client_generates_with_no_warning_and_plays_startups(folder, embedded):
    generate = "generate --path ../../openapi/openapi.json --meta none --fail-on-warning"
    run("openapi-python-client", *generate.split(), "--output-path", "startable_client", cwd=folder)
    run("mypy", "--strict", "--follow-imports", "silent", "player.py", cwd=folder)
    assert "The game is over" in run(sys.executable, "player.py", embedded.url, cwd=folder)

    # With no bot at the table, each copy must long-poll for its turn.
    table = Api(embedded.url).create(seats=people(3))
    seat = "import player, sys; player.play(player.connect(*sys.argv[1:3]), sys.argv[3])"
    commands = [
        (sys.executable, "-c", seat, embedded.url, token, table.id) for token in table.seats
    ]
    told = at_once(partial(run, *command, cwd=folder) for command in commands)
    assert [lines.splitlines() for lines in told] == [
        [e["text"] for e in table.view(seen=0)["events"]]
    ] * 3
