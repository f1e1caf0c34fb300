"""Stella, for 3 to 6 players. This package implements `startable_engine.Game`."""

from types import MappingProxyType

from startable_engine.stella import _bot
from startable_engine.stella._actions import Action, Reveal, Select
from startable_engine.stella._cards import BUILT_IN_DECK, Card, Deck, grid_image_url
from startable_engine.stella._deal import INFO, start
from startable_engine.stella._deck import built_in_deck
from startable_engine.stella._events import (
    CountsAnnounced,
    Event,
    Revealed,
    RoundScored,
    RoundStarted,
    Selected,
    redact,
)
from startable_engine.stella._facts import Fact
from startable_engine.stella._moves import REFUSALS, legal_actions, pick, play, waiting_on
from startable_engine.stella._options import Avoid, CustomCard, Options, tidy
from startable_engine.stella._piles import fresh_options
from startable_engine.stella._sample import sample
from startable_engine.stella._scoring import outcome
from startable_engine.stella._state import Result, State
from startable_engine.stella._view import Player, RevealedMark, Table, view
from startable_engine.stella._words import WORDS, tell

BOTS = MappingProxyType({"random": _bot.random, "standard": _bot.standard})

__all__ = [
    "BOTS",
    "BUILT_IN_DECK",
    "INFO",
    "REFUSALS",
    "WORDS",
    "Action",
    "Avoid",
    "Card",
    "CountsAnnounced",
    "CustomCard",
    "Deck",
    "Event",
    "Fact",
    "Options",
    "Player",
    "Result",
    "Reveal",
    "Revealed",
    "RevealedMark",
    "RoundScored",
    "RoundStarted",
    "Select",
    "Selected",
    "State",
    "Table",
    "built_in_deck",
    "fresh_options",
    "grid_image_url",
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
