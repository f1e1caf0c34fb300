"""One player's game, from finding a table to the last move."""

import itertools
import os
import random
import threading
import time
from argparse import Namespace
from contextlib import closing
from dataclasses import dataclass, field

from bench.load.players.client import Client, View
from bench.load.players.webhooks import APP_KEY

_API_KEY = os.environ.get("STARTABLE_API_KEYS", "").partition(",")[0].strip() or APP_KEY


@dataclass
class Table:
    """What the players of one session know of each other."""

    id: str
    invite: str
    sent_at: dict[int, float] = field(default_factory=dict)  # by the version that the move makes


_open_seats: list[Table] = []  # a table, once for each seat that it has left
apps_tables: dict[str, Table] = {}  # by id, until a webhook has told of the end
_seating = threading.Lock()
_table_numbers, _player_numbers = itertools.count(), itertools.count()


class Player:
    def __init__(self, client: Client, settings: Namespace) -> None:
        self._client, self._settings = client, settings
        self._table = self._find_table()

    def _find_table(self) -> Table:
        with _seating:
            if not _open_seats:
                seats = self._settings.seats
                number = next(_table_numbers)
                game = "stella" if _in_share(number, self._settings.stella) else "startups"
                # By pairs of tables, so that the app gets both games.
                for_app = APP_KEY and _in_share(number // 2, self._settings.apps)
                setup = {"game": game, "seats": [{}] * seats}
                table = Table(*self._client.create(setup, APP_KEY if for_app else _API_KEY))
                if for_app:
                    apps_tables[table.id] = table
                _open_seats.extend([table] * seats)
            return _open_seats.pop()

    def play(self) -> None:
        began = time.perf_counter()
        view = self._client.join(self._table.id, self._table.invite)
        streams = _in_share(next(_player_numbers), self._settings.streams)
        with closing(self._client.stream(view.version)) as stream:  # it opens when first read
            while view.status != "finished":
                if view.you in view.waiting_on:
                    view = self._move(view)
                else:
                    news = next(stream) if streams else self._client.poll(view.version)
                    view = self._catch_up(view, news)
        if view.you == 0:
            self._client.measure(f"finished {view.game}", since=began)

    def _move(self, view: View) -> View:
        time.sleep(self._settings.think * random.uniform(0.5, 1.5))
        # Time only a lone mover: its version is known, and the others are all watching.
        if len(view.waiting_on) == 1:
            self._table.sent_at[view.version + 1] = time.perf_counter()
        return self._client.act(_any_move(view), view.version)

    def _catch_up(self, view: View, news: View) -> View:
        for version in range(view.version + 1, news.version + 1):
            if sent_at := self._table.sent_at.get(version):
                self._client.measure("move seen by another seat", since=sent_at)
        # A stream also brings what the answer to the player's own move has already told.
        return news if news.version > view.version else view


def _in_share(number: int, share: float) -> bool:
    """True for that share of 0, 1, 2 and so on, evenly spread, so a small run has the mix too."""
    return int((number + 1) * share) > int(number * share)


def _any_move(view: View) -> object:
    if pick := view.pick:
        chosen = random.sample(pick.options, random.randint(pick.min, pick.max))
        return {"type": pick.type, pick.field: chosen}
    return random.choice(view.legal_actions)
