"""People who play on while a deployment is disturbed, and remember what was acknowledged."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from uuid import uuid4

import httpx

from harness.processes import wait_until
from tests.support.client import Api, any_move, ok, people

_PATIENCE_SECONDS = 300


class PatientApi(Api):
    """Repeats a request until it is settled, as a good client does."""

    def __init__(self, url):
        super().__init__(url)
        # A kept connection would stay with one replica.
        self.http.headers["Connection"] = "close"
        self.retries = Counter()

    def request(self, method, *arguments, **rest):
        if method == "POST":
            rest["key"] = str(uuid4())
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                response = super().request(method, *arguments, **rest)
                if response.status_code != 503:
                    return response
                self.retries[response.json()["code"]] += 1
            except httpx.TransportError:
                self.retries["no answer"] += 1
            time.sleep(0.5)
        raise TimeoutError(self.retries)


class Players:
    """Four tables play inside the `with`. Afterwards, each record must hold exactly their moves."""

    def __init__(self, url):
        self.api = PatientApi(url)
        self._games = []  # each is a table, and its acknowledged moves
        self._stop = Event()
        self._pool = ThreadPoolExecutor(4)

    def __enter__(self):
        self._tables = [self._pool.submit(self._play_games) for _ in range(4)]
        self._wait_for_more_moves()
        return self

    def __exit__(self, error, *_):
        try:
            if not error:
                self._wait_for_more_moves()
        finally:
            self._stop.set()
            self._pool.shutdown()
        for table in self._tables:
            table.result()
        for table, moves in self._games:
            assert table.record()["moves"] == moves
        print(f"{self._moves_made()} moves are all kept. Retries: {dict(self.api.retries)}")

    def _moves_made(self):
        return sum(len(moves) for _, moves in self._games)

    def _wait_for_more_moves(self):
        enough = self._moves_made() + 20
        wait_until(
            lambda: self._moves_made() >= enough or any(table.done() for table in self._tables),
            _PATIENCE_SECONDS,
        )

    def _play_games(self):
        rng = random.Random(0)
        while not self._stop.is_set():
            table, moves = self.api.create("startups", people(3)), []
            self._games.append((table, moves))
            view = table.view()
            while view["waiting_on"]:
                self._stop.wait(0.3)  # once stopped, they hurry to the end
                [seat] = view["waiting_on"]
                action = any_move(table.view(seat), rng)
                view = ok(table.act(seat, action, seen=view["version"]))
                moves.append({"seat": seat, "action": action})
