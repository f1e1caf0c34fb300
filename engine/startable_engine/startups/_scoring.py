"""Scoring a round, and ranking a game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, get_args

from msgspec.structs import asdict

from startable_engine.game import Outcome
from startable_engine.hosting import ranked, sole_highest
from startable_engine.startups._state import COMPANIES, Payment, Reckoning, State
from startable_engine.startups._ties import Merits, deciding_step

RECEIVED_CHIP_VALUE = 3

# Tie-breaks are listed in the order in which they are tried.
TieBreak = Literal["chips_received", "latest_turn"]
MatchTieBreak = Literal["firsts", "seconds", "last_round"]
_ROUND_STEPS: tuple[TieBreak | None, ...] = (None, *get_args(TieBreak))
_MATCH_STEPS: tuple[MatchTieBreak | None, ...] = (None, *get_args(MatchTieBreak))


class Result(Reckoning, frozen=True):
    """How a round was scored."""

    chips: tuple[int, ...] = ()
    """By seat, the chips that it held before paying."""
    tie_break: TieBreak | None = None
    """What decided first place, or `null` if the scores did."""


def score_round(state: State) -> Reckoning:
    """Score the round whose last turn was `state.turn`'s."""
    seats = range(len(state.investors))
    holdings = tuple(tuple(sorted(each.portfolio + each.hand)) for each in state.investors)
    payments = tuple(_payments(holdings))
    paid, received = transfers(payments, len(seats))
    scores = tuple(
        state.investors[seat].chips - paid[seat] + RECEIVED_CHIP_VALUE * received[seat]
        for seat in seats
    )
    turns_ago = [(state.turn - seat) % len(seats) for seat in seats]
    ranking = tuple(sorted(seats, key=lambda s: (-scores[s], -received[s], turns_ago[s])))
    points = {ranking[0]: 2, ranking[1]: 1, ranking[-1]: -1}
    return Reckoning(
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
        if (payee := majority_holder(holdings, company)) is not None:
            for payer, holding in enumerate(holdings):
                if company in holding and payer != payee:
                    yield Payment(company, payer, payee, holding.count(company))


def majority_holder(holdings: Sequence[tuple[int, ...]], company: int) -> int | None:
    return sole_highest([holding.count(company) for holding in holdings])


def transfers(payments: Iterable[Payment], players: int) -> tuple[list[int], list[int]]:
    """The chips that each seat paid, and those that each received."""
    paid, received = [0] * players, [0] * players
    for payment in payments:
        paid[payment.payer] += payment.chips
        received[payment.payee] += payment.chips
    return paid, received


@lru_cache(maxsize=1024)  # every View of a match repeats its earlier rounds
def full_result(stored: Reckoning) -> Result:
    """A stored round, with the fields that can be worked out from it."""
    paid, received = transfers(stored.payments, len(stored.scores))
    chips = tuple(
        score + paid[seat] - RECEIVED_CHIP_VALUE * received[seat]
        for seat, score in enumerate(stored.scores)
    )
    tie_break = _ROUND_STEPS[deciding_step(round_merits(stored))]
    return Result(**asdict(stored), chips=chips, tie_break=tie_break)


def round_merits(result: Reckoning) -> Merits:
    """The last tie-break, who had the latest turn, is not stored. The ranking stands in for it."""
    _, received = transfers(result.payments, len(result.scores))
    return [(score, received[s], -result.ranking.index(s)) for s, score in enumerate(result.scores)]


def match_points(results: Sequence[Reckoning], seat: int) -> int:
    return sum(result.points[seat] for result in results if result.points)


def match_merits(results: Sequence[Reckoning]) -> Merits:
    merits = []
    for seat in range(len(results[0].ranking)):
        places = [result.ranking.index(seat) for result in results]
        merits.append((match_points(results, seat), places.count(0), places.count(1), -places[-1]))
    return merits


def match_tie_break(state: State) -> MatchTieBreak | None:
    if state.phase != "over" or state.rounds == 1:
        return None
    return _MATCH_STEPS[deciding_step(match_merits(state.results))]


def outcome(state: State) -> Outcome | None:
    """The result, once the game is over. A match's scores are its points."""
    if state.phase != "over":
        return None
    merits = match_merits(state.results) if state.rounds > 1 else round_merits(state.results[0])
    return ranked([score for score, *_ in merits], merits)
