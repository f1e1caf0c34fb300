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
    first_scout: int
    word: str
    grid: tuple[Card, ...]


class Selected(game.Event, frozen=True, tag="selected"):
    """A seat made its selection. What it marked, and how much, is still secret."""

    seat: int


class CountsAnnounced(game.Event, frozen=True, tag="counts_announced"):
    """Everyone has selected. `counts` are by seat."""

    counts: tuple[int, ...]
    dark_seat: int | None


class Revealed(game.Event, frozen=True, tag="revealed"):
    """The scout named a mark. `seats` are all who marked it; `stars` are gained here, by seat.

    `description` is the card's, which the next round may replace in the grid.
    """

    position: int
    scout: int
    result: Spark
    seats: tuple[int, ...]
    stars: tuple[int, ...]
    description: str = ""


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
