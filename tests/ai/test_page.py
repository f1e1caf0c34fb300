"""docs/ai.md and the search example, followed as their reader would."""

import re
import shlex
import sys
from math import prod
from pathlib import Path

import pytest

from startable_engine import GAMES, rl
from startable_engine.rl._numbering import _encoding
from tests.support.shell import run

PAGE = Path("docs/ai.md").read_text()


def without_times(standings):
    return re.sub(r" +[\d.]+$", "", standings.strip(), flags=re.MULTILINE)


def test_the_examples_run_in_order(embedded, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    pattern = r"(?:Save this as `(\S+)`[^\n]*\n\n)?```(python|console)\n(.*?)```"
    blocks = re.findall(pattern, PAGE, re.DOTALL)
    assert [file for file, _, _ in blocks if file] == ["mine.py", "trained.py"]
    for file, language, text in blocks:
        if file:
            (tmp_path / file).write_text(text)
        elif language == "python":
            exec(text.replace("http://127.0.0.1:8000", embedded.url), {})
        else:
            command, _, shown = text.removeprefix("$ ").partition("\n")
            printed = run(*shlex.split(command), cwd=tmp_path)
            assert without_times(shown) in without_times(printed)
    del sys.modules["mine"]


@pytest.mark.parametrize("id", ["startups", "stella"])
def test_the_parts_of_an_observation_are_as_documented(id):
    line = PAGE.partition(f"**{id.title()}:**")[2].partition("\n")[0]
    sizes = {
        name: prod(int(factor) for factor in re.findall(r"\d+", size.replace("n", "5")))
        for name, size in re.findall(r"`(\w+)` \((.*?)\)", line)
    }
    assert rl.env(id, 5).observation_space("player_0")["observation"].shape == (
        sum(sizes.values()),
    )
    sizes.pop("chosen", None)
    game = GAMES[id]
    parts = _encoding(id).features(game.view(game.start(5, "seed")[0], 0), 0)
    assert [(name, len(values)) for name, (_, _, values) in parts.items()] == list(sizes.items())


def test_the_search_player_runs_in_the_arena_and_against_a_server(embedded):
    folder = "examples/search"
    standings = run("startable", "arena", "startups", "search:choose", "--deal=1", cwd=folder)
    assert re.search(r"^search:choose +1 +[\d.]+%", standings, re.MULTILINE)
    told = run("python", "search.py", embedded.url, cwd=folder)
    assert "Search invests" in told
    assert "Round 1 ends" in told
