"""What a viewer may know of each fact."""

from startable_engine import game
from startable_engine.hosting import sole_highest
from startable_engine.stella import _facts as facts
from startable_engine.stella._cards import Card
from startable_engine.stella._scoring import Spark, spark
from startable_engine.stella._state import Result, State, faces


class RoundStarted(game.Event, frozen=True, tag="round_started"):
    """A round opened, with its word and its cards."""

    round: int
    """Counted from 1."""
    first_scout: int
    """The seat that will reveal first."""
    word: str
    """The round's clue."""
    grid: tuple[Card, ...]
    """Three rows of five cards. A card's index here is its position."""


class Selected(game.Event, frozen=True, tag="selected"):
    """A seat made its selection. What it marked, and how much, is still secret."""

    seat: int


class CountsAnnounced(game.Event, frozen=True, tag="counts_announced"):
    """Everyone has selected."""

    counts: tuple[int, ...]
    """By seat, how many cards it marked."""
    dark_seat: int | None
    """The seat that alone marked the most, or `null` if that count is shared."""


class Revealed(game.Event, frozen=True, tag="revealed"):
    """The scout named a mark."""

    position: int
    """An index into the round's grid, from 0."""
    scout: int
    """The seat that revealed it."""
    result: Spark
    """`fall` if no other seat marked it, `super_spark` if one did, and `spark` if more did."""
    seats: tuple[int, ...]
    """Every seat that marked it, the scout too."""
    stars: tuple[int, ...]
    """By seat, the stars gained on this card."""
    description: str = ""
    """The card's description, since the same move may open a round that replaces the card."""


class RoundScored(game.Event, frozen=True, tag="round_scored"):
    """A round ended."""

    result: Result


Event = RoundStarted | Selected | CountsAnnounced | Revealed | RoundScored


def redact(state: State, fact: facts.Fact, seat: int | None) -> Event:
    """A fact as the seat may know it, with no `text`. In Stella every seat knows the same."""
    match fact:
        case facts.Opened(round_, grid):
            word, scout = state.words[round_ - 1], state.first_scouts[round_ - 1]
            return RoundStarted(round_, scout, word, faces(state, grid), text="")
        case facts.Selected(mover):
            return Selected(mover, text="")
        case facts.Counted(counts):
            return CountsAnnounced(counts, sole_highest(counts), text="")
        case facts.Revealed(position, scout, seats, stars, dealt):
            [card] = faces(state, [dealt])
            return Revealed(position, scout, spark(seats), seats, stars, card.description, text="")
        case facts.Scored(round_):
            return RoundScored(state.results[round_ - 1], text="")
