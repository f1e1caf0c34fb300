"""Startups, for 3 to 7 players. This package implements `startable_engine.Game`."""

from types import MappingProxyType

from startable_engine.startups import _bot, _expert
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
from startable_engine.startups._deal import INFO, Options, start, tidy
from startable_engine.startups._events import (
    AntiMonopolyMoved,
    Discarded,
    Drew,
    Event,
    Invested,
    RoundScored,
    RoundStarted,
    Took,
    redact,
)
from startable_engine.startups._facts import Fact
from startable_engine.startups._moves import REFUSALS, legal_actions, pick, play, waiting_on
from startable_engine.startups._sample import sample
from startable_engine.startups._scoring import Result, outcome
from startable_engine.startups._state import Payment, State
from startable_engine.startups._view import MarketCard, Player, Table, view
from startable_engine.startups._words import WORDS, tell

BOTS = MappingProxyType(
    {"random": _bot.random, "standard": _bot.standard, "expert": _expert.expert}
)
BOT_COSTS = MappingProxyType({"expert": 2})  # the CPU for a move, where `standard` takes 1

__all__ = [
    "BOTS",
    "INFO",
    "REFUSALS",
    "WORDS",
    "Action",
    "AntiMonopolyMoved",
    "Discard",
    "Discarded",
    "Draw",
    "Drew",
    "Event",
    "Fact",
    "Invest",
    "Invested",
    "MarketCard",
    "Options",
    "Payment",
    "Player",
    "Result",
    "RoundScored",
    "RoundStarted",
    "State",
    "Table",
    "Take",
    "Took",
    "legal_actions",
    "outcome",
    "pick",
    "play",
    "redact",
    "sample",
    "start",
    "tell",
    "tidy",
    "view",
    "waiting_on",
]
