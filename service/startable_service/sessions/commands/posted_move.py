"""A move as it was sent, before its session says which game it is for."""

from collections import defaultdict
from functools import lru_cache
from typing import get_args

from msgspec import Struct, defstruct

from startable_engine.hosting import GAMES, BaseAction
from startable_service.decoding import BadInput, decode
from startable_service.sessions.model.per_game import union

# Two games may each have an action of one name.
_ACTIONS: dict[str, dict[str, type[BaseAction]]] = defaultdict(dict)
for _id, _game in GAMES.items():
    for _action in get_args(_game.Action) or [_game.Action]:
        _ACTIONS[_action.__struct_config__.tag][_id] = _action

# Reads the `type`, and passes over the rest.
_TYPES = {defstruct(tag, [], tag=tag): actions for tag, actions in _ACTIONS.items()}
_AnyType = union(_TYPES)


class PostedMove(Struct, frozen=True):
    """What the body means to each game that has an action of its `type`."""

    readings: dict[str, BaseAction | str]  # an action, or what is wrong with it

    @staticmethod
    def read(data: bytes) -> "PostedMove":
        """Raises `BadInput` unless it is an action of some game."""
        return _read_short(data) if len(data) < 100 else _read(data)

    def action_in(self, game: str | None) -> BaseAction:
        """Another game's action is well formed: the rules refuse it, with `wrong_phase`."""
        readings = [self.readings[game]] if game in self.readings else [*self.readings.values()]
        for reading in readings:
            if not isinstance(reading, str):
                return reading
        raise BadInput(readings[0])


def _read(data: bytes) -> PostedMove:
    actions = _TYPES[type(decode(data, _AnyType))]
    attempt = PostedMove({game: _reading(data, action) for game, action in actions.items()})
    attempt.action_in(None)
    return attempt


_read_short = lru_cache(1024)(_read)  # the same few moves come again and again


def _reading(data: bytes, action: type[BaseAction]) -> BaseAction | str:
    try:
        read: BaseAction = decode(data, action)
    except BadInput as error:
        return str(error)
    return read
