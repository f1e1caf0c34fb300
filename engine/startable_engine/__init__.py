"""The rules of Startups and Stella: pure, immutable and repeatable from a seed.

The public names are those in `__all__` here and in each game's package.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from startable_engine import hosting, startups, stella
from startable_engine._from_view import decision_from_view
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

# The registry. To add a game, add the name of its package here.
for _package in ("startups", "stella"):
    hosting.register(import_module(f"{__name__}.{_package}"))

GAMES: Mapping[str, Game[Any, Any, Any, Any, Any]] = hosting.GAMES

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
    "decision_from_view",
    "shuffled",
    "startups",
    "stella",
]
