"""An app with a webhook, as its author would drive it."""

import asyncio
import json
from itertools import pairwise
from uuid import uuid4

from msgspec.structs import replace
from standardwebhooks import Webhook

from harness.processes import wait_until
from harness.receiver import Answer
from startable_service.now import now_ms
from startable_service.sessions.model.indexes import index
from startable_service.store import open_store
from startable_service.store.protocol import IndexEntries
from tests.support import commits
from tests.support.client import Table, ok, people

PLAYERS = [seat | {"player": f"player-{n}"} for n, seat in enumerate(people(3))]
HANG, LOST = Answer(after=600), Answer(None)


def setting(**receivers):
    """`STARTABLE_APPS`, in which an app's key is its name and `-key`."""
    return json.dumps({name: receiver.app(f"{name}-key") for name, receiver in receivers.items()})


def copy_session(id, times, redis_url, data_dir=None):
    """Copy one of `quiz`'s sessions in the store, which is much quicker than creating more."""

    async def copy():
        store = open_store(redis_url, data_dir)
        stored, entries = (
            await store.load(id, after=0),
            IndexEntries(1, (), index("quiz"), now_ms()),
        )
        fields = {"log": stored.log, "index_entries": entries, "expires_at": now_ms() * 2}
        made = [commits.first(**fields) for _ in range(times)]
        made = [replace(c, head=stored.head.replace(id.encode(), c.id.encode())) for c in made]
        for start in range(0, times, 200):
            await asyncio.gather(*map(store.commit, made[start : start + 200]))
        await store.close()
        return {commit.id for commit in made}

    return asyncio.run(copy())


class App:
    def __init__(self, name, api, receiver):
        self.key, self.api, self.receiver = f"{name}-key", api, receiver
        self.scripts = {}
        receiver.answer = self._answer

    def _answer(self, attempt):
        return next(self.scripts.get(attempt.session["app"]["group"], iter(())), Answer())

    def create(self, game="startups", seats=PLAYERS, answers=(), app=(), **setup):
        """The receiver gives this table's attempts the `answers`, and after those 204."""
        group = str(uuid4())
        self.scripts[group] = iter(answers)
        setup |= {"game": game, "seats": seats, "app": {"group": group, **dict(app)}}
        return Table(self.api, ok(self.api.post_setup(setup, self.key, key=group), 201))

    def attempts(self, table, at_least):
        wait_until(lambda: len(self.receiver.of(table.id)) >= at_least)
        return self.receiver.of(table.id)

    def caught_up(self, table, seconds=30):
        """Wait for all the table's events, check each promise, and return the attempts."""
        events = table.view(seen=0)["events"]
        wait_until(lambda: len(self.receiver.events(table.id)) >= len(events), seconds)
        attempts = self.receiver.of(table.id)
        assert self.receiver.events(table.id)[: len(events)] == events
        firsts = {}
        for attempt in attempts:
            Webhook(self.receiver.secret).verify(attempt.body, attempt.headers)
            assert attempt.events == firsts.setdefault(attempt.id, attempt).events
        changes = [first for first in firsts.values() if first.events]
        for earlier, later in pairwise(changes):
            assert earlier.events[-1]["version"] < later.events[0]["version"]
            answers = [a.answer.status for a in attempts if a.id == earlier.id and a.at <= later.at]
            assert {200, 202, 204} & set(answers), "a message overtook one that had not been taken"
        return attempts
