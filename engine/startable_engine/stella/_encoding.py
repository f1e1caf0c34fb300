"""Stella as numbers, for `startable_engine.rl`. Trained models depend on every index here."""

from collections.abc import Sequence
from functools import lru_cache

from startable_engine.stella._actions import MAX_MARKS, POSITIONS, Reveal
from startable_engine.stella._association import evoked, fit
from startable_engine.stella._cards import Card
from startable_engine.stella._deck import themes
from startable_engine.stella._moves import SELECTION
from startable_engine.stella._scoring import STARS
from startable_engine.stella._state import ROUNDS
from startable_engine.stella._view import Table

ACTIONS = tuple(map(Reveal, POSITIONS))
PICK = SELECTION

_THEMES = themes()
_MOST_STARS = MAX_MARKS * max(STARS.values())


def features(table: Table, seat: int) -> dict[str, tuple[int, int, Sequence[float]]]:
    """Each part of an observation, in order: its lowest and highest value, and its values."""
    players = table.players[seat:] + table.players[:seat]
    markers = {reveal.position: reveal.seats for reveal in table.reveals}
    word_themes, card_themes, fits = _reading(table.word, table.grid)
    return {
        "word_themes": (0, 1, word_themes),
        "card_themes": (0, 1, card_themes),
        "fit": (0, 1, fits),
        "marks": (0, 1, [position in (table.marks or ()) for position in POSITIONS]),
        "revealing": (0, 1, [table.phase == "reveal"]),
        "round": (1, ROUNDS, [table.round]),
        "revealed": (0, 1, [e.seat in markers.get(p, ()) for e in players for p in POSITIONS]),
        "first_scout": (0, 1, [each.seat == table.first_scout for each in players]),
        "ready": (0, 1, [each.ready for each in players]),
        "counts": (0, MAX_MARKS, [each.count or 0 for each in players]),
        "dark": (0, 1, [each.dark for each in players]),
        "fallen": (0, 1, [each.fallen for each in players]),
        "stars": (0, _MOST_STARS, [each.stars for each in players]),
        "scores": (0, ROUNDS * _MOST_STARS, [each.score for each in players]),
    }


@lru_cache(maxsize=256)  # the same at every step of a round
def _reading(word: str, grid: tuple[Card, ...]) -> tuple[list[bool], list[bool], list[float]]:
    word_themes = evoked(word)
    tags = [{tag.lower() for tag in card.tags} for card in grid]
    return (
        [theme in word_themes for theme in _THEMES],
        [not own.isdisjoint(names.values()) for own in tags for names in _THEMES.values()],
        [fit(word, card) for card in grid],
    )
