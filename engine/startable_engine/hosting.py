"""What the service, or a new game, may import from the engine besides its public names.

A game that follows the `Game` protocol will register in every later release, so `register` and the
five `Base` types stay. The other names here may change in any release.
"""

from startable_engine._bases import (
    BaseAction,
    BaseFact,
    BaseOptions,
    BaseState,
    BaseTable,
    Packed,
    Strict,
)
from startable_engine._common import (
    check_table,
    check_turn,
    ranked,
    sole_highest,
    standings,
    with_item,
    without_item,
)
from startable_engine._prose import (
    LABEL_LIMIT,
    TABLE_LIMIT,
    clipped,
    counted,
    fitted,
    listed,
    ordinal,
    worded,
)
from startable_engine._registry import GAMES, AnyGame, bot_cost, check_game, fresh_options, register
from startable_engine._text import folded, plain_text, trimmed, web_address
from startable_engine.game import LANGUAGES, Language, Wording

__all__ = [
    "GAMES",
    "LABEL_LIMIT",
    "LANGUAGES",
    "TABLE_LIMIT",
    "AnyGame",
    "BaseAction",
    "BaseFact",
    "BaseOptions",
    "BaseState",
    "BaseTable",
    "Language",
    "Packed",
    "Strict",
    "Wording",
    "bot_cost",
    "check_game",
    "check_table",
    "check_turn",
    "clipped",
    "counted",
    "fitted",
    "folded",
    "fresh_options",
    "listed",
    "ordinal",
    "plain_text",
    "ranked",
    "register",
    "sole_highest",
    "standings",
    "trimmed",
    "web_address",
    "with_item",
    "without_item",
    "worded",
]
