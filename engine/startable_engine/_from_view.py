"""From the API's JSON back to the engine's types, so that one bot can play anywhere."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from msgspec import convert

from startable_engine.game import Decision, Game, Pick

_Action = TypeVar("_Action")
_Table = TypeVar("_Table")


def decision_from_view(
    game: Game[Any, Any, _Action, Any, _Table], view: Mapping[str, Any]
) -> Decision[_Table, _Action] | None:
    """The decision in a View, parsed from JSON, or `None` if its viewer has no move to make.

    Fields that a later server adds are ignored.
    """
    if view.get("game") != game.INFO.id:
        raise ValueError(
            f'This is not a View of {game.INFO.name}: its `game` must be "{game.INFO.id}".'
        )
    if view["you"] not in view["waiting_on"]:
        return None
    # Actions refuse unknown fields, since they are usually read from a user.
    known = {"type"}.union(
        *[each.__struct_fields__ for each in get_args(game.Action) or [game.Action]]
    )
    actions = [
        {name: action[name] for name in known & action.keys()} for action in view["legal_actions"]
    ]
    return Decision(
        seat=view["you"],
        table=convert(view["state"], game.Table),
        legal_actions=tuple(convert(action, game.Action) for action in actions),
        pick=convert(view["pick"], Pick | None),
    )
