"""The client as an npm package, and its types."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.client.installing import npm
from tests.client.runtimes import WEB
from tests.support.shell import run

TSC = Path("tests/browser/lint/node_modules/.bin/tsc").absolute()
# An `@ts-expect-error` fails the build unless the next line is an error.
PROGRAM = """
import { Problem, Startable, type StellaView } from "startable";

const server = new Startable("SERVER_URL");
const seats = [{ name: "Aya" }, { bot: "standard" }, { bot: "random" }] as const;
const { session, tokens } = await server.create({ game: "stella", seats: [...seats] });
const view = await server.table(session.id, tokens.seats[0]).refresh();
if (view.game === "stella") console.log(view.state?.grid.length);
// @ts-expect-error: only Stella has a grid
view.state?.grid;

const stella = server.table<StellaView>(session.id, tokens.seats[0]);
// @ts-expect-error: that is a move of Startups
const refusal = await stella.act({ type: "draw" }).catch((error) => error);
if (refusal instanceof Problem) console.log(refusal.status, refusal.code === "a_new_code");
"""


@pytest.mark.parametrize("source", ["folder", "packed file"])
def test_a_typescript_program_installs_the_client_and_runs(source, tmp_path, server):
    package = shutil.copytree(WEB, tmp_path / "web")
    if source == "packed file":
        [packed] = json.loads(npm("pack", "--json", package, cwd=tmp_path))
        assert packed["version"] == version("startable")
        files = {file["path"] for file in packed["files"]}
        assert files == {"package.json", "client.js", "client.d.ts", "api.d.ts"}
        shutil.rmtree(package)
        package = tmp_path / packed["filename"]
    app = tmp_path / "app"
    app.mkdir()
    (app / "package.json").write_text('{"type": "module"}')
    (app / "main.ts").write_text(PROGRAM.replace("SERVER_URL", server.url))

    npm("install", package, cwd=app)
    run(TSC, "--strict", "--skipDefaultLibCheck", "--module", "nodenext", "main.ts", cwd=app)

    assert run("node", "main.js", cwd=app).split() == ["15", "409", "false"]
