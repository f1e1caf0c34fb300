"""What a viewer may know of each fact, and the sentence that tells it."""

from collections.abc import Sequence

from startable_engine import game
from startable_engine._common import listed, sole_highest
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
    """The scout named a mark. `seats` are all who marked it; `stars` are gained here, by seat."""

    position: int
    scout: int
    result: Spark
    seats: tuple[int, ...]
    stars: tuple[int, ...]


class RoundScored(game.Event, frozen=True, tag="round_scored"):
    """A round ended."""

    result: Result


Event = RoundStarted | Selected | CountsAnnounced | Revealed | RoundScored


def tell(state: State, fact: facts.Fact, seat: int | None, names: Sequence[str]) -> Event:
    """A fact as the seat may know it, which in Stella is the same for every seat."""
    match fact:
        case facts.Opened(round_, grid):
            word, scout = state.words[round_ - 1], state.first_scouts[round_ - 1]
            text = f"Round {round_} begins with the word “{word}”."
            return RoundStarted(round_, scout, word, faces(state, grid), text=text)
        case facts.Selected(mover):
            return Selected(mover, text=f"{names[mover]} has selected.")
        case facts.Counted(counts):
            dark = sole_highest(counts)
            marked = listed(f"{names[s]} marked {count}" for s, count in enumerate(counts))
            text = f"{marked}, so {'nobody' if dark is None else names[dark]} is in the dark."
            return CountsAnnounced(counts, dark, text=text)
        case facts.Revealed(position, scout, seats, stars, dealt):
            result = spark(seats)
            others = [names[s] for s in seats if s != scout]
            ending = f"a {result.replace('_', ' ')} with {listed(others)}" if others else "a fall"
            [card] = faces(state, [dealt])
            text = f"{names[scout]} reveals “{card.description}”: {ending}."
            return Revealed(position, scout, result, seats, stars, text=text)
        case facts.Scored(round_):
            scored = state.results[round_ - 1]
            scores = listed(f"{names[s]} scores {score}" for s, score in enumerate(scored.scores))
            return RoundScored(scored, text=f"Round {round_} ends: {scores}.")
