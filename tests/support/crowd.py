"""Many games at once, played with keyed retries through whatever breaks meanwhile."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import httpx

from harness.processes import wait_until
from tests.support.client import Api, Table, any_move, ok, people


class PatientApi(Api):
    """Repeats a request, key and all, until it gets an answer that is not a 503."""

    setbacks = 0

    def request(self, *arguments, **rest):
        deadline = time.monotonic() + 40
        while time.monotonic() < deadline:
            try:
                response = super().request(*arguments, **rest)
                if response.status_code != 503:
                    return response
            except httpx.TransportError:
                pass
            self.setbacks += 1
            time.sleep(0.05)
        raise TimeoutError("the service did not recover")


class Crowd:
    """Plays until the `with` block ends, then checks each record against what was acknowledged."""

    def __init__(self, *servers, tables=8, pause=0):
        """Each table waits `pause` seconds after each move."""
        self.api = PatientApi(*(server.url for server in servers))
        self.moves, self._pause = 0, pause
        self._closing = threading.Event()
        self._pool = ThreadPoolExecutor(tables)
        self._players = [self._pool.submit(self._keep_playing, seed) for seed in range(tables)]

    def wait_for_moves(self, count=40):
        target = self.moves + count
        wait_until(lambda: self.moves >= target or any(p.done() for p in self._players), seconds=60)

    def _keep_playing(self, seed):
        rng, games = random.Random(seed), []
        while not self._closing.is_set():
            setup = {"game": rng.choice(["startups", "stella"]), "seats": people(3)}
            table = Table(self.api, ok(self.api.post_setup(setup, key=str(uuid4())), 201))
            view, acknowledged = table.view(), []
            while view["waiting_on"]:
                seat = view["waiting_on"][0]
                view = view if view["you"] == seat else table.view(seat)
                action = any_move(view, rng)
                view = ok(table.act(seat, action, key=str(uuid4()), seen=view["version"]))
                acknowledged.append({"seat": seat, "action": action})
                self.moves += 1
                self._closing.wait(self._pause)
            games.append((table, acknowledged))
        return games

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._pool.shutdown()
        games = [game for player in self._players for game in player.result()]
        assert games
        for table, acknowledged in games:
            assert table.record()["moves"] == acknowledged
