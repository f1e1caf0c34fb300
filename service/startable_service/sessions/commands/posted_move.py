"""A move's body, which is parsed before the session is loaded and its game is known."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import get_args

from msgspec import Struct, defstruct

from startable_engine.hosting import GAMES, BaseAction
from startable_service.decoding import BadInput, decode
from startable_service.sessions.model.idempotency import fingerprint_of
from startable_service.sessions.model.per_game import union

# By `type` and then by game, since two games may each have an action with the same name.
_ACTIONS: dict[str, dict[str, type[BaseAction]]] = defaultdict(dict)
for _id, _game in GAMES.items():
    for _action in get_args(_game.Action) or [_game.Action]:
        _ACTIONS[_action.__struct_config__.tag][_id] = _action

# Structs that decode only a body's `type`, and ignore its other fields.
_TYPES = {defstruct(tag, [], tag=tag): actions for tag, actions in _ACTIONS.items()}
_AnyType = union(_TYPES)


class PostedMove(Struct, frozen=True, dict=True):
    """What the body means to each game that has an action of its `type`."""

    actions: dict[str, BaseAction | str]  # by game: its action, or why the body is not one

    @staticmethod
    def read(data: bytes) -> "PostedMove":
        """Raises `BadInput` unless it is an action of some game."""
        return _read_cached(data) if len(data) < 100 else _read(data)

    @cached_property
    def fingerprint(self) -> bytes:
        return fingerprint_of(self.action_in(None))

    def action_in(self, game: str | None) -> BaseAction:
        """The action for this game, or else another game's, which the rules will refuse."""
        actions = [self.actions[game]] if game in self.actions else [*self.actions.values()]
        for action in actions:
            if not isinstance(action, str):
                return action
        raise BadInput(actions[0])


def _read(data: bytes) -> PostedMove:
    actions = _TYPES[type(decode(data, _AnyType))]
    move = PostedMove({game: _action_or_error(data, action) for game, action in actions.items()})
    move.action_in(None)
    return move


_read_cached = lru_cache(1024)(_read)  # the same few moves come again and again


def _action_or_error(data: bytes, action: type[BaseAction]) -> BaseAction | str:
    try:
        read: BaseAction = decode(data, action)
    except BadInput as error:
        return str(error)
    return read
