"""The door for the service and for a new game: all that they may import but the public names.

It is not covered by the compatibility promise, and may change in any release.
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
from startable_engine._registry import GAMES, Rules, check_game, register
from startable_engine._text import folded, plain_text, trimmed, web_address
from startable_engine.game import LANGUAGES, Language, Wording

__all__ = [
    "GAMES",
    "LABEL_LIMIT",
    "LANGUAGES",
    "TABLE_LIMIT",
    "BaseAction",
    "BaseFact",
    "BaseOptions",
    "BaseState",
    "BaseTable",
    "Language",
    "Packed",
    "Rules",
    "Strict",
    "Wording",
    "check_game",
    "check_table",
    "check_turn",
    "clipped",
    "counted",
    "fitted",
    "folded",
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
