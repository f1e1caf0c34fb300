"""Installing the two packages away from the checkout, as a user would."""

import json
import shutil
import sys

from harness.processes import Process, free_port
from tests.support.client import BOT, Api, people
from tests.support.shell import UV, run

PLAY_EVERY_BOT = """
from random import Random
from startable_engine import GAMES, decision

for game in GAMES.values():
    for bot in game.BOTS.values():
        state, _ = game.start(players=3, seed="demo")
        while waiting := game.waiting_on(state):
            action = bot(decision(game, state, waiting[0]), Random(1))
            state, _ = game.play(state, waiting[0], action)
        assert game.outcome(state)
"""


class Environment:
    """A new virtual environment, and the installer that manages it: "pip" or "uv"."""

    def __init__(self, folder, installer):
        self.folder, self.python = folder, folder / "venv/bin/python"
        if installer == "pip":
            run(sys.executable, "-m", "venv", "venv", cwd=folder)
            self._pip = [self.python, "-m", "pip"]
        else:
            run(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
            self._pip = [UV, "pip"]

    def pip(self, *arguments):
        variables = {"VIRTUAL_ENV": str(self.folder / "venv"), "PIP_COMPILE": "false"}  # for speed
        return run(*self._pip, *arguments, cwd=self.folder, **variables)

    def packages(self):
        listed = json.loads(self.pip("list", "--format", "json"))
        return {package["name"].replace("_", "-") for package in listed} - {"pip", "setuptools"}


def copy_of_the_source(folder):
    """A git repository of the files that the packages are built from, committed or not."""
    for package in ("engine", "service"):
        shutil.copytree(package, folder / package)
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(file, folder)
    commit = "git -c user.name=test -c user.email=test@example.com commit -qm Copy"
    run("sh", "-c", f"git init -q && git add . && {commit}", cwd=folder)
    return folder


def requirement(source, form, subdirectory=""):
    """What a user gives the installer, to install from a "clone", a "git" URL or a "wheel"."""
    if form == "clone":
        return source / subdirectory
    if form == "git":
        return f"git+{source.as_uri()}" + (f"#subdirectory={subdirectory}" if subdirectory else "")
    wheels = source / subdirectory / "dist"
    run(UV, "build", "--out-dir", wheels, cwd=source / subdirectory)
    [wheel] = wheels.glob("*.whl")
    return wheel


def check_the_engine(environment):
    run(environment.python, "-c", PLAY_EVERY_BOT, cwd=environment.folder)


def check_the_service(environment):
    port = free_port()
    command = [environment.folder / "venv/bin/startable", "serve", "--port", str(port)]
    with Process(command, port, environment.folder):
        api = Api(f"http://127.0.0.1:{port}")
        view = api.create("stella", [*people(1), BOT, BOT], options={"language": "ja"}).play()
        assert view["status"] == "finished"
        cards = view["state"]["grid"][:2]
        pages = ["/", "/docs", "/static/reference/swagger-ui-bundle.js", "/openapi.json"]
        for path in (*pages, cards[0]["image_url"]):
            assert api.get(path).status_code == 200, path
        ids = ",".join(card["id"] for card in cards)
        assert api.get("/v1/games/stella/grid.jpg", cards=ids).status_code == 200
