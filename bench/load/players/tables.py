"""Seating players. Every player at a table is in the same process.

So a table needs no help from Locust's master to fill, and one clock times a move from its sending
to its arrival at another seat.
"""

import itertools
import os
import threading
from dataclasses import dataclass, field
from typing import Any

from locust.dispatch import UsersDispatcher

from bench.load.players.client import Client
from bench.load.players.webhooks import APP_KEY, WebhookTimer

_API_KEY = os.environ.get("STARTABLE_API_KEYS", "").partition(",")[0].strip() or APP_KEY


@dataclass
class Table:
    """What the players of one session know of each other."""

    id: str
    invite: str
    sent_at: dict[int, float] = field(default_factory=dict)  # by the version that the move makes


class Seating:
    """Gives out one process's open seats, and creates a table when there are none."""

    def __init__(self, environment: Any) -> None:
        self._options = environment.parsed_options
        self._webhooks = WebhookTimer(environment)
        self._open_seats: list[tuple[Table, bool]] = []
        self._lock = threading.Lock()
        # Each worker starts at another place in the mix, so that a small run has all of it.
        self._table_numbers = itertools.count(environment.runner.worker_index)
        self._player_numbers = itertools.count(environment.runner.worker_index)
        environment.events.test_stop.add_listener(lambda **_: self._open_seats.clear())

    def take_seat(self, client: Client) -> tuple[Table, bool]:
        """Return the table, and whether this player follows it on a stream."""
        with self._lock:
            if not self._open_seats:
                table = self._create_table(client)
                self._open_seats = [
                    (table, _in_share(next(self._player_numbers), self._options.streams))
                    for _ in range(self._options.seats)
                ]
            return self._open_seats.pop()

    def _create_table(self, client: Client) -> Table:
        number = next(self._table_numbers)
        game = "stella" if _in_share(number, self._options.stella) else "startups"
        # The app takes tables in pairs, so that it gets both games.
        for_app = APP_KEY and _in_share(number // 2, self._options.apps)
        setup = {"game": game, "seats": [{}] * self._options.seats}
        table = Table(*client.create(setup, APP_KEY if for_app else _API_KEY))
        if for_app:
            self._webhooks.expect(table.id, table.sent_at)
        return table


def whole_tables(options: Any) -> type[UsersDispatcher]:
    """A dispatcher that deals out tables to the workers, where Locust's deals out single users."""

    class TableDispatcher(UsersDispatcher):
        def new_dispatch(
            self, target_user_count: int, spawn_rate: float, user_classes: Any = None
        ) -> None:
            tables = target_user_count // options.seats
            super().new_dispatch(tables, spawn_rate / options.seats, user_classes)

        def __next__(self) -> dict[str, dict[str, int]]:
            return {
                worker: {user: tables * options.seats for user, tables in counts.items()}
                for worker, counts in super().__next__().items()
            }

    return TableDispatcher


def _in_share(number: int, share: float) -> bool:
    """True for that share of 0, 1, 2 and so on, evenly spread, so a small run has the mix too."""
    return int((number + 1) * share) > int(number * share)
