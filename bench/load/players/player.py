"""One player's game, from finding a table to the last move."""

import random
import time
from contextlib import closing

from bench.load.players.client import Client, View
from bench.load.players.tables import Seating
from bench.load.report.figures import FINISHED, SEEN


class Player:
    def __init__(self, client: Client, seating: Seating, think_seconds: float) -> None:
        self._client, self._think_seconds = client, think_seconds
        self._table, self._streams = seating.take_seat(client)

    def play(self) -> None:
        began = time.perf_counter()
        view = self._client.join(self._table.id, self._table.invite)
        with closing(self._client.stream(view.version)) as stream:  # it opens when first read
            while view.status != "finished":
                if view.you in view.waiting_on:
                    view = self._move(view)
                else:
                    news = next(stream) if self._streams else self._client.poll(view.version)
                    view = self._catch_up(view, news)
        if view.you == 0:
            self._client.measure(f"{FINISHED} {view.game}", since=began)

    def _move(self, view: View) -> View:
        time.sleep(self._think_seconds * random.uniform(0.5, 1.5))
        # Only a seat that moves alone is timed: the version that it makes is known, and all the
        # other seats are watching.
        if len(view.waiting_on) == 1:
            self._table.sent_at[view.version + 1] = time.perf_counter()
        return self._client.act(_any_move(view), view.version)

    def _catch_up(self, view: View, news: View) -> View:
        for version in range(view.version + 1, news.version + 1):
            if sent_at := self._table.sent_at.get(version):
                self._client.measure(SEEN, since=sent_at)
        # A stream repeats the Views that the player already got in answer to its own moves.
        return news if news.version > view.version else view


def _any_move(view: View) -> object:
    if pick := view.pick:
        chosen = random.sample(pick.options, random.randint(pick.min, pick.max))
        return {"type": pick.type, pick.field: chosen}
    return random.choice(view.legal_actions)
