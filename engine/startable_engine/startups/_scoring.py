"""Scoring a round, and ranking a game."""

from collections.abc import Iterator, Sequence

from startable_engine._common import ranked, sole_highest
from startable_engine.game import Outcome
from startable_engine.startups._state import COMPANIES, Payment, Result, State

RECEIVED_CHIP_VALUE = 3


def score_round(state: State) -> Result:
    """Score the round whose last turn was `state.turn`'s."""
    seats = range(len(state.investors))
    holdings = tuple(tuple(sorted(each.portfolio + each.hand)) for each in state.investors)
    payments = tuple(_payments(holdings))
    paid = [sum(p.chips for p in payments if p.payer == seat) for seat in seats]
    received = [sum(p.chips for p in payments if p.payee == seat) for seat in seats]
    scores = tuple(
        state.investors[seat].chips - paid[seat] + RECEIVED_CHIP_VALUE * received[seat]
        for seat in seats
    )
    turns_ago = [(state.turn - seat) % len(seats) for seat in seats]
    ranking = tuple(sorted(seats, key=lambda s: (-scores[s], -received[s], turns_ago[s])))
    points = {ranking[0]: 2, ranking[1]: 1, ranking[-1]: -1}
    return Result(
        round=state.round,
        stalled=bool(state.deck),
        holdings=holdings,
        payments=payments,
        scores=scores,
        ranking=ranking,
        points=tuple(points.get(seat, 0) for seat in seats) if state.rounds > 1 else None,
    )


def _payments(holdings: Sequence[tuple[int, ...]]) -> Iterator[Payment]:
    for company in COMPANIES:
        shares = [holding.count(company) for holding in holdings]
        if (payee := sole_highest(shares)) is not None:
            for payer, chips in enumerate(shares):
                if chips and payer != payee:
                    yield Payment(company, payer, payee, chips)


def outcome(state: State) -> Outcome | None:
    """The result, once the game is over. A match's scores are its points."""
    if state.phase != "over":
        return None
    seats = range(len(state.investors))
    places = [[result.ranking.index(seat) for result in state.results] for seat in seats]
    scores = state.results[0].scores
    if state.rounds > 1:
        scores = tuple(sum(r.points[seat] for r in state.results if r.points) for seat in seats)
    # Firsts, seconds, then the last place taken: in a single round, that is just its ranking.
    merits = [(scores[s], places[s].count(0), places[s].count(1), -places[s][-1]) for s in seats]
    return ranked(scores, merits)
