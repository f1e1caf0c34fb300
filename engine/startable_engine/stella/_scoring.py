"""What a reveal earns, what a round scores, and who wins."""

from collections.abc import Sized
from typing import Literal

from startable_engine.game import Outcome
from startable_engine.hosting import ranked
from startable_engine.stella._state import Result, State, dark_seat

Spark = Literal["fall", "super_spark", "spark"]
STARS = {"super_spark": 3, "spark": 2}


def spark(markers: Sized) -> Spark:
    """The result of revealing a card that these seats marked, the scout among them."""
    return "fall" if len(markers) == 1 else "super_spark" if len(markers) == 2 else "spark"


def score_round(state: State) -> Result:
    dark = dark_seat(state)
    penalties = tuple(
        len(seeker.stars) if seeker.fallen and seat == dark else 0
        for seat, seeker in enumerate(state.seekers)
    )
    return Result(
        round=state.round,
        word=state.words[state.round - 1],
        marks=tuple(seeker.marks for seeker in state.seekers),
        dark_seat=dark,
        fallen_seats=tuple(seat for seat, seeker in enumerate(state.seekers) if seeker.fallen),
        penalties=penalties,
        scores=tuple(sum(s.stars) - lost for s, lost in zip(state.seekers, penalties, strict=True)),
    )


def totals(state: State) -> list[int]:
    """Each seat's points from the scored rounds."""
    return [sum([r.scores[seat] for r in state.results]) for seat in range(len(state.seekers))]


def outcome(state: State) -> Outcome | None:
    """The result, once the game is over. Equal totals share a rank, and the win."""
    if state.phase != "over":
        return None
    scores = totals(state)
    return ranked(scores, scores)
