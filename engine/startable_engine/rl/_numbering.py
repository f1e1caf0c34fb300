"""Decisions as arrays, and numbers as moves.

A game takes part by having a module `_encoding` in its package, with the names of `Encoding`.
"""

from collections.abc import Callable, Sequence
from importlib import import_module
from operator import index
from random import Random
from typing import Any, Protocol, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from msgspec import convert
from numpy.typing import NDArray

from startable_engine import GAMES
from startable_engine.game import Decision, IllegalMove, InvalidSetup, Pick
from startable_engine.hosting import listed

Observation = dict[str, NDArray[Any]]
Part = tuple[int, int, Sequence[float]]


class Encoding(Protocol):
    ACTIONS: Sequence[Any]  # every move that `legal_actions` can list
    PICK: Pick | None  # the widest move that `pick` can describe

    def features(self, table: Any, seat: int) -> dict[str, Part]:
        """Each part of an observation, in order: its lowest and highest value, and its values."""


class Numbering:
    """A game's listed moves come first, then each option of its pick, then one to end the pick.

    `chosen` holds the options that a seat has picked so far.
    """

    def __init__(self, game: str) -> None:
        encoding = _encoding(game)
        self._game, self._features = game, encoding.features
        self._actions = encoding.ACTIONS
        self._numbers = {action: number for number, action in enumerate(self._actions)}
        self._options = encoding.PICK.options if encoding.PICK else ()
        self._done = len(self._actions) + len(self._options)
        self.size = self._done + bool(encoding.PICK)

    def space(self, example: Decision[Any, Any]) -> spaces.Space[Any]:
        parts = self._parts(example, ())
        low = np.array([low for low, _, values in parts for _ in values], np.float32)
        high = np.array([high for _, high, values in parts for _ in values], np.float32)
        mask = spaces.Box(0, 1, (self.size,), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})

    def observe(self, decision: Decision[Any, Any], chosen: Sequence[int]) -> Observation:
        values = [value for _, _, part in self._parts(decision, chosen) for value in part]
        mask = np.zeros(self.size, np.int8)
        mask[self._allowed(decision, chosen)] = 1
        return {"observation": np.array(values, np.float32), "action_mask": mask}

    def choose(self, decision: Decision[Any, Any], chosen: list[int], number: SupportsIndex) -> Any:
        """The move that a number makes, or `None` if it only adds to `chosen`."""
        number, allowed = index(number), self._allowed(decision, chosen)
        if number not in allowed:
            choices = listed(sorted(allowed), "or")
            raise IllegalMove("masked", f"The mask allows action {choices}, not {number}.")
        if not (pick := decision.pick) or number < len(self._actions):
            return self._actions[number]
        if number == self._done:
            rules: Any = GAMES[self._game]
            return convert({"type": pick.type, pick.field: sorted(chosen)}, rules.Action)
        chosen.append(self._options[number - len(self._actions)])
        return None

    def _parts(self, decision: Decision[Any, Any], chosen: Sequence[int]) -> list[Part]:
        own = self._features(decision.table, decision.seat)
        return [*own.values(), (0, 1, [option in chosen for option in self._options])]

    def _allowed(self, decision: Decision[Any, Any], chosen: Sequence[int]) -> list[int]:
        allowed = [self._numbers[action] for action in decision.legal_actions]
        if (pick := decision.pick) and len(chosen) < pick.max:
            numbered = enumerate(self._options, len(self._actions))
            allowed += [
                n for n, option in numbered if option in pick.options and option not in chosen
            ]
        if pick and len(chosen) >= pick.min:
            allowed.append(self._done)
        return allowed


def bot(
    game: str, policy: Callable[[Observation], SupportsIndex]
) -> Callable[[Decision[Any, Any], Random], Any]:
    """Make a bot, for the arena or a live table, of a function from observations to numbers."""
    numbering = Numbering(game)

    def play(decision: Decision[Any, Any], rng: Random) -> Any:
        chosen: list[int] = []
        while True:
            number = policy(numbering.observe(decision, chosen))
            if (action := numbering.choose(decision, chosen, number)) is not None:
                return action

    return play


def _encoding(game: str) -> Encoding:
    if game not in GAMES:
        raise InvalidSetup(f"`game` must be {listed(map(repr, GAMES), 'or')}, not {game!r}.")
    name = f"{getattr(GAMES[game], '__name__', game)}._encoding"
    try:
        return cast("Encoding", import_module(name))
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise InvalidSetup(f"`{game}` has no environment: it needs a module {name}.") from None
