"""The table as one seat sees it."""

from msgspec import Struct

from startable_engine.hosting import BaseTable
from startable_engine.stella._cards import Card
from startable_engine.stella._scoring import Spark, spark, totals
from startable_engine.stella._state import ROUNDS, Phase, Result, State, dark_seat, faces, markers


class Player(Struct, frozen=True):
    """What everyone can see of a seat.

    `count` is how many cards it marked, known once all have selected. `stars` is this round's,
    before any penalty; `score` is the total of the scored rounds.
    """

    seat: int
    ready: bool
    count: int | None
    dark: bool
    fallen: bool
    stars: int
    score: int


class RevealedMark(Struct, frozen=True):
    """A position revealed this round. `seats` are all who marked it."""

    position: int
    scout: int
    result: Spark
    seats: tuple[int, ...]


class Table(BaseTable, frozen=True, tag="stella"):
    """A game of Stella as one viewer sees it.

    `grid` is three rows of five. `marks` is the viewer's own, once made. `results` has a row for
    each scored round. `grid_image_url` is the grid as one numbered picture, relative to the API's
    origin; custom cards have none.
    """

    round: int
    rounds: int
    phase: Phase
    word: str
    first_scout: int
    grid: tuple[Card, ...]
    players: tuple[Player, ...]
    marks: tuple[int, ...] | None
    reveals: tuple[RevealedMark, ...]
    results: tuple[Result, ...]
    grid_image_url: str | None = None


def view(state: State, seat: int | None = None) -> Table:
    """The table as the seat sees it; with no seat, as a spectator does."""
    dark, scores = dark_seat(state), totals(state)
    players = [
        Player(
            seat=number,
            ready=bool(seeker.marks),
            count=None if state.phase == "select" else len(seeker.marks),
            dark=number == dark,
            fallen=seeker.fallen,
            stars=sum(seeker.stars),
            score=scores[number],
        )
        for number, seeker in enumerate(state.seekers)
    ]
    reveals = []
    for position, scout in state.reveals:
        seats = markers(state, position)
        reveals.append(RevealedMark(position, scout, spark(seats), seats))
    grid = faces(state, state.grid)
    return Table(
        round=state.round,
        rounds=ROUNDS,
        phase=state.phase,
        word=state.words[state.round - 1],
        first_scout=state.first_scouts[state.round - 1],
        grid=grid,
        players=tuple(players),
        marks=None if seat is None else state.seekers[seat].marks or None,
        reveals=tuple(reveals),
        results=state.results,
        grid_image_url=_image_url(grid) if isinstance(state.grid[0], int) else None,
    )


def _image_url(built_in: tuple[Card, ...]) -> str:
    return f"/v1/games/stella/grid.jpg?cards={','.join([card.id for card in built_in])}"
