"""Wins and scores, with 95% confidence intervals.

The games of one deal use the same cards and are not independent, so each deal is one observation.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, variance

import msgspec
from msgspec import Struct

from startable_engine import GAMES
from startable_service.cli.arena.contest import Contest, Tallies

Z = NormalDist().inv_cdf(0.975)
MIN_DEALS = 5  # fewer deals get no interval


class Estimate(Struct, frozen=True):
    mean: float
    low: float | None = None
    high: float | None = None


class Standing(Struct, frozen=True):
    """One bot's results, as an average over the seats that it held. A shared win is split."""

    bot: str
    seats: int
    wins: Estimate
    score: Estimate
    ms_per_move: float


class Standings(Struct, frozen=True):
    game: str
    players: int
    deals: int
    games: int
    bots: list[Standing]


def standings(contest: Contest, deals: Sequence[Tallies]) -> Standings:
    def standing(name: str) -> Standing:
        tallies = [deal[name] for deal in deals]
        return Standing(
            bot=name,
            seats=contest.bots.count(name),
            wins=rate([each.wins / each.seats for each in tallies]),
            score=mean([each.score / each.seats for each in tallies]),
            ms_per_move=1000 * sum(t.seconds for t in tallies) / sum(t.moves for t in tallies),
        )

    players, rows = len(contest.bots), list(map(standing, dict.fromkeys(contest.bots)))
    return Standings(contest.game, players, len(deals), len(deals) * players, rows)


def mean(values: Sequence[float]) -> Estimate:
    """A mean with Student's interval."""
    centre = fmean(values)
    if len(values) < MIN_DEALS:
        return Estimate(centre)
    margin = _student_t(len(values) - 1) * sqrt(variance(values) / len(values))
    return Estimate(centre, centre - margin, centre + margin)


def rate(shares: Sequence[float]) -> Estimate:
    """A mean of shares from 0 to 1 with Wilson's interval, which holds even with no wins."""
    share, deals = fmean(shares), len(shares)
    if deals < MIN_DEALS:
        return Estimate(share)
    # The effective sample size: how many independent trials would have the variance of these deals.
    spread = variance(shares)
    trials = deals * share * (1 - share) / spread if spread > 1e-12 else deals
    correction = _student_t(deals - 1) ** 2 / trials
    centre = (share + correction / 2) / (1 + correction)
    margin = sqrt(correction * share * (1 - share) + correction**2 / 4) / (1 + correction)
    return Estimate(share, max(0.0, centre - margin), min(1.0, centre + margin))


def _student_t(degrees: int) -> float:
    """The 97.5% point of Student's t, by Fisher's expansion: within 2% if `degrees` >= 4."""
    return Z + (Z**3 + Z) / (4 * degrees) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * degrees**2)


def as_json(result: Standings) -> str:
    return msgspec.json.format(msgspec.json.encode(result)).decode()


def as_text(result: Standings) -> str:
    rows = [("Bot", "Seats", "Wins", "Score", "ms a move")] + [
        (
            b.bot,
            str(b.seats),
            _formatted(b.wins, ".1%"),
            _formatted(b.score, ".2f"),
            f"{b.ms_per_move:.2f}",
        )
        for b in result.bots
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    deals = "1 deal" if result.deals == 1 else f"{result.deals:,} deals"
    intervals = (
        "Brackets hold 95% confidence intervals."
        if result.deals >= MIN_DEALS
        else f"Confidence intervals need {MIN_DEALS} deals."
    )
    return "\n".join(
        [
            f"{GAMES[result.game].INFO.name}, {result.players} players: "
            f"{result.games:,} games over {deals}\n",
            *["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows],
            f"\nFigures are for one seat, so par is {1 / result.players:.1%}. {intervals}",
        ]
    )


def _formatted(estimate: Estimate, form: str) -> str:
    interval = "" if estimate.low is None else f" ({estimate.low:{form}} to {estimate.high:{form}})"
    return f"{estimate.mean:{form}}{interval}"
