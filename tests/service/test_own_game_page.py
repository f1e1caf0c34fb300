"""docs/own-game.md, followed as its reader would."""

import json
import re
import sys
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from harness.processes import Process, Redis, free_port
from tests.support.client import BOT, Api, ok, people, refused
from tests.support.shell import run

PAGE = Path("docs/own-game.md").read_text()
SERVE, PLAY = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("stones"), free_port()
    for name, code in re.findall(r"Save this as `(\S+)`.*?```python\n(.*?)```", PAGE, re.DOTALL):
        (folder / name).write_text(code)
    _, *arguments = SERVE.replace("8000", str(port)).split()
    command = [sys.executable, *arguments, "--workers", "2", "--redis-url"]
    with Redis(folder) as redis, Process([*command, redis.url], port, folder) as process:
        process.url = f"http://127.0.0.1:{port}"
        yield process


def test_the_first_move_prints_what_the_page_says(server):
    printed = run("sh", "-ec", PLAY.replace("http://127.0.0.1:8000", server.url))
    assert f"prints `{printed.strip()}`" in PAGE


def test_a_whole_game_has_refusals_a_record_that_verifies_and_schemas(server):
    api = Api(server.url)
    table = api.create("stones", [*people(1), BOT], options={"heap": 2})
    refused(table.act(0, {"type": "remove", "count": 3}), 409, "too_many")
    refused(table.act(0, {"type": "draw"}), 409, "wrong_phase")
    view = ok(table.act(0, {"type": "remove", "count": 2}, language="ja"))
    assert (view["outcome"]["winners"], view["text"]["table"]) == ([0], "Aya wins.")

    (server.folder / "record.json").write_text(json.dumps(table.record()))
    assert "Aya" in run("python", "serve.py", "verify", "record.json", cwd=server.folder)
    document = ok(api.get("/openapi.json"))
    validate(document)
    assert "StonesView" in document["components"]["schemas"]


def test_the_arena_plays_it(server):
    command = ("python", "serve.py", "arena", "stones", "standard", "random", "--deal=1")
    assert re.search(r"^standard .* 100", run(*command, cwd=server.folder), re.MULTILINE)
