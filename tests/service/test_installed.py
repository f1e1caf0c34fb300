"""The package works away from the checkout, with only its declared dependencies."""

import shutil
import sys

import pytest

from harness.processes import Process, free_port
from tests.support.client import BOT, Api, people
from tests.support.shell import UV, run


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_startable_plays_a_game(tmp_path, owned, source):
    if source == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path)
        [package] = tmp_path.glob("*.whl")
    else:
        copy = tmp_path / "repository"
        for folder in ("engine", "service"):
            shutil.copytree(folder, copy / folder)
        for file in ("pyproject.toml", "README.md", ".gitignore"):
            shutil.copy(file, copy)
        commit = "git -c user.name=test -c user.email=test@example.com commit -qm Copy"
        run("sh", "-c", f"git init -q && git add . && {commit}", cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(UV, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", "venv/bin/python", package, cwd=tmp_path)

    port = free_port()
    owned(Process([tmp_path / "venv/bin/startable", "serve", "--port", str(port)], port, tmp_path))
    api = Api(f"http://127.0.0.1:{port}")
    view = api.create("stella", [*people(1), BOT, BOT], options={"language": "ja"}).play()
    assert view["status"] == "finished"
    picture = view["state"]["grid"][0]["image_url"]
    for path in ("/", "/docs", "/static/reference/swagger-ui-bundle.js", "/openapi.json", picture):
        assert api.get(path).status_code == 200, path
    two_cards = ",".join(card["id"] for card in view["state"]["grid"][:2])
    assert api.get("/v1/games/stella/grid.jpg", cards=two_cards).status_code == 200
