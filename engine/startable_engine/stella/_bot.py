"""The bot that plays Stella as a person might: it marks what fits, and minds the dark."""

from math import exp, prod
from random import Random
from statistics import fmean

from startable_engine.game import Decision
from startable_engine.stella._actions import MAX_MARKS, Action, Reveal, Select
from startable_engine.stella._association import fit
from startable_engine.stella._scoring import STARS
from startable_engine.stella._view import Table

# Taste scales each card's fit and a whim adds to it, so bots agree only on the obvious.
TASTE = 0.35
WHIM = 0.12
# A card that fits less than this is marked only to make up a small selection.
PLAUSIBLE = 0.3
FEWEST_MARKS = 3
# How many marks to expect from a rival who has yet to show any.
USUAL_MARKS = 5
# A temperament for each seat: how many more marks than its rivals it thinks it can get away with.
NERVE = (0.0, 1.0, -1.0, 0.5, -0.5, 1.5)


def standard(decision: Decision[Table, Action], rng: Random) -> Action:
    """Mark the cards that best fit the word, and reveal the safest mark first."""
    table = decision.table
    if decision.pick:
        return _select(table, decision.seat, rng)
    reveals = [action for action in decision.legal_actions if isinstance(action, Reveal)]
    return max(reveals, key=lambda r: (fit(table.word, table.grid[r.position]), rng.random()))


def _select(table: Table, seat: int, rng: Random) -> Select:
    appeal = [
        fit(table.word, card) * rng.uniform(1 - TASTE, 1 + TASTE) + rng.uniform(0, WHIM)
        for card in table.grid
    ]
    favourites = sorted(range(len(appeal)), key=appeal.__getitem__, reverse=True)[:MAX_MARKS]
    plausible = sum(appeal[position] >= PLAUSIBLE for position in favourites)

    habits = [_habit(table, player.seat) for player in table.players if player.seat != seat]
    odds = [_odds(appeal[position], len(habits)) for position in favourites]
    count = max(
        range(FEWEST_MARKS, max(FEWEST_MARKS, plausible) + 1),
        key=lambda n: _expected_score(odds[:n], _risk_of_dark(n - NERVE[seat], habits)),
    )
    return Select(tuple(sorted(favourites[:count])))


def _habit(table: Table, seat: int) -> float:
    """How many marks the seat tends to make."""
    return fmean([USUAL_MARKS, *[len(result.marks[seat]) for result in table.results]])


def _risk_of_dark(count: float, habits: list[float]) -> float:
    """The chance that every rival makes fewer marks than `count`."""
    return prod([1 / (1 + exp(habit + 0.5 - count)) for habit in habits])


def _odds(appeal: float, rivals: int) -> tuple[float, float]:
    """The chances that no rival marks a card, and that exactly one does."""
    marks = min(0.2 + 0.7 * appeal, 0.9)
    return (1 - marks) ** rivals, rivals * marks * (1 - marks) ** (rivals - 1)


def _expected_score(odds: list[tuple[float, float]], risk_of_dark: float) -> float:
    """What marks should score when revealed in order, until the first fall."""
    standing, stars, penalty = 1.0, 0.0, 0.0
    for sparks_so_far, (nobody, one) in enumerate(odds):
        stars += standing * (one * STARS["super_spark"] + (1 - nobody - one) * STARS["spark"])
        penalty += standing * nobody * sparks_so_far
        standing *= 1 - nobody
    return stars - risk_of_dark * penalty
