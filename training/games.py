"""Many rounds of Startups at once, played by the compiled copy of the rules in `native/`."""

import ctypes
import subprocess
from enum import IntEnum
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# These, and the layout of `GAME`, are as in native/game.h.
COMPANIES, MAX_PLAYERS, MOVES, OVER = 6, 7, 19, 2
COMPANY_FEATURES, TABLE_FEATURES = 32, 38
SECRET_COMPANY_FEATURES, SECRET_TABLE_FEATURES = 16, 8
CARDS = np.repeat(np.arange(COMPANIES), range(5, 11))
GAME = np.dtype(
    [
        ("random_state", np.uint32),
        ("players", np.intc),
        ("player", np.intc, MAX_PLAYERS),
        ("cards", np.intc, len(CARDS)),
        ("turn", np.intc),
        ("phase", np.intc),
        ("deck_size", np.intc),
        ("taken", np.intc),
        ("market_size", np.intc),
        ("market", np.intc, (len(CARDS), 2)),
        ("chips", np.intc, MAX_PLAYERS),
        ("anti_monopoly", np.intc, COMPANIES),
        ("hand", np.intc, (MAX_PLAYERS, COMPANIES)),
        ("portfolio", np.intc, (MAX_PLAYERS, COMPANIES)),
        ("winner", np.intc),
        ("scores", np.intc, MAX_PLAYERS),
        ("payouts", np.intc, (MAX_PLAYERS, COMPANIES)),
    ]
)


class Player(IntEnum):
    LEARNER = 0
    STANDARD = 1
    RANDOM = 2


class Positions(NamedTuple):
    """What the network is given. Each array has a row for each position."""

    companies: Array
    table: Array
    secret_companies: Array
    secret_table: Array
    allowed: Array


@cache
def native() -> ctypes.CDLL:
    """Compile and load the C code, which takes about a second."""
    sources = sorted(Path(__file__).with_name("native").glob("*.c"))
    with TemporaryDirectory() as folder:
        library = f"{folder}/startups.so"
        flags = ["-O2", "-Wall", "-shared", "-fPIC", "-flto"]
        subprocess.run(["cc", *flags, "-o", library, *sources], check=True)
        return ctypes.CDLL(library)


class Games:
    """Rounds that wait only for the learner's choices. All other moves are made at once."""

    def __init__(self, players: Array, seating: Array, rng: np.random.Generator) -> None:
        """Deal a round for each table size in `players`. `seating` has each seat's `Player`."""
        count = len(players)
        self.state = np.zeros(count, GAME)
        self.state["random_state"] = rng.integers(1, 2**32, count)
        self.state["players"] = players
        self.state["player"] = seating
        self.state["cards"] = rng.permuted(np.tile(CARDS, (count, 1)), axis=1)
        self.state["turn"] = rng.integers(players)
        native().deal_all(self.state.ctypes, count)

    def unfinished(self) -> Array:
        return np.flatnonzero(self.state["phase"] != OVER)

    def observe(self, games: Array) -> Positions:
        count = len(games)
        positions = Positions(
            np.empty((count, COMPANIES, COMPANY_FEATURES), np.float32),
            np.empty((count, TABLE_FEATURES), np.float32),
            np.empty((count, COMPANIES, SECRET_COMPANY_FEATURES), np.float32),
            np.empty((count, SECRET_TABLE_FEATURES), np.float32),
            np.empty((count, MOVES), np.bool_),
        )
        outputs = [array.ctypes for array in positions]
        native().observe_all(self.state.ctypes, games.ctypes, count, *outputs)
        return positions

    def play(self, games: Array, moves: Array) -> None:
        native().play_all(self.state.ctypes, games.ctypes, len(games), moves.ctypes)
