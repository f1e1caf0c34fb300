"""The table as one seat sees it."""

from msgspec import Struct

from startable_engine.hosting import BaseTable
from startable_engine.stella._cards import Card, grid_image_url
from startable_engine.stella._scoring import Spark, spark, totals
from startable_engine.stella._state import ROUNDS, Phase, Result, State, dark_seat, faces, markers


class Player(Struct, frozen=True):
    """What everyone can see of a seat."""

    seat: int
    ready: bool
    """Whether it has made this round's selection."""
    count: int | None
    """How many cards it marked, or `null` until everyone has selected."""
    dark: bool
    """Whether it alone marked the most, and so loses points if it falls."""
    fallen: bool
    """Whether it has revealed a mark that nobody else made, and so earns no more this round."""
    stars: int
    """The stars that it has earned this round, before any penalty."""
    score: int
    """Its points from the rounds that have been scored."""


class RevealedMark(Struct, frozen=True):
    """A position revealed this round."""

    position: int
    """An index into `grid`, from 0."""
    scout: int
    """The seat that revealed it."""
    result: Spark
    """`fall` if no other seat marked it, `super_spark` if one did, and `spark` if more did."""
    seats: tuple[int, ...]
    """Every seat that marked it, the scout too."""


class Table(BaseTable, frozen=True, tag="stella"):
    """A game of Stella as one viewer sees it."""

    round: int
    """The round being played, from 1."""
    rounds: int
    """How many rounds the game has."""
    phase: Phase
    """Everyone selects at once, and then scouts reveal in turn. `over` follows the last round."""
    word: str
    """This round's clue."""
    first_scout: int
    """The seat that reveals first in this round."""
    grid: tuple[Card, ...]
    """Three rows of five cards. A card's index here is its position."""
    players: tuple[Player, ...]
    """By seat."""
    marks: tuple[int, ...] | None
    """The positions that you marked, which only you see. `null` until then, and for a spectator."""
    reveals: tuple[RevealedMark, ...]
    """What has been revealed this round, in order."""
    results: tuple[Result, ...]
    """One for each round that has been scored."""
    grid_image_url: str | None = None
    """The grid as one numbered JPEG, relative to the API's origin. `null` with your own `cards`."""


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
        grid_image_url=_image_url(state, grid),
    )


def _image_url(state: State, grid: tuple[Card, ...]) -> str | None:
    """The service can draw only the pictures that it has: the built-in ones, and its operator's."""
    if not isinstance(state.grid[0], int):
        in_deck = grid_image_url(state.deck, [])
        if not all(card.image_url == in_deck + card.id for card in grid):
            return None
    return grid_image_url(state.deck, [card.id for card in grid])
