"""Bots for Stella. `standard` plays as a person might: it marks what fits, and minds the dark."""

from hashlib import blake2s
from math import exp, prod
from random import Random
from statistics import fmean

from startable_engine.game import Decision
from startable_engine.stella._actions import MAX_MARKS, Action, Reveal, Select
from startable_engine.stella._association import Link, combined, fit, links
from startable_engine.stella._scoring import STARS
from startable_engine.stella._state import ROW
from startable_engine.stella._view import Table

# Each bot is keen on half of all topics and cool to the rest, and counts a topic's evidence so
# many times over. Bots then agree only on the cards that fit too well for taste to matter.
KEEN, COOL = 3.0, 0.03
OBVIOUS = 0.85
# A whim adds to each card's appeal, so that a bot's marks cannot be learnt by heart.
WHIM = 0.03
# A card with less appeal than this is marked only to make up a small selection.
PLAUSIBLE = 0.4
SMALL_SELECTION = 3
# A bold bot tries one more card than seems plausible, and a timid one fewer. Nerve decides much of
# a round, so it is drawn anew for each.
NERVES = (-1, 0, 1)
# How many marks to expect from a rival who has yet to show any.
USUAL_MARKS = 5


def random(decision: Decision[Table, Action], rng: Random) -> Action:
    if pick := decision.pick:
        return Select(tuple(sorted(rng.sample(pick.options, rng.randint(pick.min, pick.max)))))
    return rng.choice(decision.legal_actions)


def standard(decision: Decision[Table, Action], rng: Random) -> Action:
    """Mark the cards that best fit the word, and reveal the safest mark first."""
    table = decision.table
    if decision.pick:
        return _select(table, decision.seat, rng)
    reveals = [action for action in decision.legal_actions if isinstance(action, Reveal)]
    return max(reveals, key=lambda r: (fit(table.word, table.grid[r.position]), rng.random()))


def _select(table: Table, seat: int, rng: Random) -> Select:
    appeal = [each + rng.uniform(0, WHIM) for each in _appeal(table, seat)]
    plausible = sum(each >= PLAUSIBLE for each in appeal)
    most = min(max(plausible, SMALL_SELECTION) + rng.choice(NERVES), MAX_MARKS)
    favourites = sorted(range(len(appeal)), key=appeal.__getitem__, reverse=True)[:most]

    habits = [_habit(table, player.seat) for player in table.players if player.seat != seat]
    popularity = _popularity(appeal, fmean(habits))
    chances = [popularity[position] for position in favourites]
    count = max(range(1, most + 1), key=lambda n: _expected_score(chances[:n], habits))
    return Select(tuple(sorted(favourites[:count])))


def _appeal(table: Table, seat: int) -> list[float]:
    """How well each card fits the word, to the seat's taste. No taste overrules the best fit."""
    # A bot remembers nothing, so its taste comes from the bottom row, which stays the longest. The
    # first word would last all game, but a short list has too few of them to be fair to each seat.
    taste = f"{seat}:{[card.id for card in table.grid[-ROW:]]}"
    evidence = [links(table.word, card) for card in table.grid]
    fits = [combined(strength for _, strength in each) for each in evidence]
    obvious = min(OBVIOUS, max(fits))
    return [
        plain if plain >= obvious else _to_taste(each, taste)
        for plain, each in zip(fits, evidence, strict=True)
    ]


def _to_taste(evidence: list[Link], taste: str) -> float:
    return combined(1 - (1 - strength) ** _liking(taste, topic) for topic, strength in evidence)


def _liking(taste: str, topic: str) -> float:
    return KEEN if blake2s(f"{taste}:{topic}".encode()).digest()[0] % 2 else COOL


def _habit(table: Table, seat: int) -> float:
    """How many marks the seat tends to make."""
    return fmean([USUAL_MARKS, *[len(result.marks[seat]) for result in table.results]])


def _popularity(appeal: list[float], marks: float) -> list[float]:
    """For each card, the chance that a rival who makes so many marks spends one on it."""
    pull = [0.1 + each for each in appeal]  # any card may catch somebody's eye
    total = sum(pull)
    return [min(marks * each / total, 0.9) for each in pull]


def _expected_score(chances: list[float], habits: list[float]) -> float:
    """What marks with these chances should score, when revealed in order until the first fall."""
    rivals = len(habits)
    standing, stars, penalty = 1.0, 0.0, 0.0
    for sparks_so_far, chance in enumerate(chances):
        nobody, one = (1 - chance) ** rivals, rivals * chance * (1 - chance) ** (rivals - 1)
        stars += standing * (one * STARS["super_spark"] + (1 - nobody - one) * STARS["spark"])
        penalty += standing * nobody * sparks_so_far
        standing *= 1 - nobody
    risk_of_dark = prod([1 / (1 + exp(habit + 0.5 - len(chances))) for habit in habits])
    return stars - risk_of_dark * penalty
