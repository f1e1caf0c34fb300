import asyncio
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from startable_service.cli import main
from startable_service.cli.operator import running
from startable_service.store.ids import new_id
from startable_service.store.sqlite import backups
from startable_service.store.sqlite.store import SqliteStore
from tests.support.client import BOT, Api


@pytest.fixture
def startable(monkeypatch, capsys):
    """Runs the command in this process, which is much quicker. It must end with `status`."""
    monkeypatch.setattr(running, "configure_logs", lambda level: None)

    def run(*arguments, status=0):
        monkeypatch.setattr("sys.argv", ["startable", *map(str, arguments)])
        try:
            ended = main() or 0
        except SystemExit as exit:
            ended = exit.code
        out, err = capsys.readouterr()
        if isinstance(ended, str):  # Python would print it, and exit with 1
            assert "\n" not in ended
            ended, err = 1, err + ended
        assert ended == status, err
        return SimpleNamespace(out=out, err=err)

    return run


@pytest.fixture(scope="session", params=["redis", "embedded"])
def served(request):
    """A store that is being served: a client, and the flag that names the store."""
    if request.param == "redis":
        flag = f"--redis-url={request.getfixturevalue('redis').url}"
        return SimpleNamespace(api=request.getfixturevalue("api"), flag=flag)
    server = request.getfixturevalue("embedded")
    return SimpleNamespace(api=Api(server.url), flag=f"--data-dir={server.folder}/startable-data")


@pytest.fixture(scope="session")
def finished_game(embedded):
    id = Api(embedded.url).create(seats=[BOT] * 3).id

    async def read():
        store = SqliteStore(embedded.folder / "startable-data", serving=False)
        session = await store.contents.read_session(id)
        await store.close()
        return session

    return asyncio.run(read())


@pytest.fixture
def make_backup(finished_game):
    """Call this with a path and a count, for a backup of that many games. It returns their ids."""

    def copy(id):
        head = finished_game.head.replace(finished_game.id.encode(), id.encode())
        return replace(finished_game, id=id, head=head)

    async def write(path, ids):
        async with backups.writing(path) as backup:
            await asyncio.gather(*(backup.write_session(copy(id), False) for id in ids))

    def make(path, count):
        path.parent.mkdir(exist_ok=True)
        path.touch()
        asyncio.run(write(path, ids := sorted(new_id() for _ in range(count))))
        return ids

    return make


@pytest.fixture
def sql():
    def execute(path, statement, *parameters):
        with closing(sqlite3.connect(path)) as db, db:
            return db.execute(statement, parameters).fetchall()

    return execute
