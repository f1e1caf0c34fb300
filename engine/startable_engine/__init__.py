"""The rules of Startups and Stella: pure, immutable and repeatable from a seed.

The public names are those in `__all__` here and in each game's package.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from startable_engine import startups, stella
from startable_engine.game import (
    Decision,
    Event,
    Game,
    GameInfo,
    IllegalMove,
    InvalidSetup,
    Outcome,
    Pick,
    decision,
)
from startable_engine.shuffle import shuffled

GAMES: Mapping[str, Game[Any, Any, Any, Any, Any]] = MappingProxyType(
    {startups.INFO.id: startups, stella.INFO.id: stella}
)

__all__ = [
    "GAMES",
    "Decision",
    "Event",
    "Game",
    "GameInfo",
    "IllegalMove",
    "InvalidSetup",
    "Outcome",
    "Pick",
    "decision",
    "shuffled",
    "startups",
    "stella",
]
