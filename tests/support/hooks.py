"""An app with a webhook, as its author would drive it."""

import json
from itertools import pairwise
from uuid import uuid4

from standardwebhooks import Webhook

from harness.processes import wait_until
from harness.receiver import Answer
from tests.support.client import Table, ok, people

PLAYERS = [seat | {"player": f"player-{n}"} for n, seat in enumerate(people(3))]
HANG, LOST = Answer(after=600), Answer(None)


def setting(**receivers):
    """`STARTABLE_APPS`, in which an app's key is its name and `-key`."""
    return json.dumps({name: receiver.app(f"{name}-key") for name, receiver in receivers.items()})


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
