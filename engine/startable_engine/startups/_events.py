"""What one viewer may know of each fact, and the sentence that tells it."""

from collections.abc import Sequence

from startable_engine import game
from startable_engine._common import counted, listed
from startable_engine.startups import _facts as facts
from startable_engine.startups._state import Result, State


class RoundStarted(game.Event, frozen=True, tag="round_started"):
    """A round was dealt. `hand` is the viewer's own."""

    round: int
    first_seat: int
    hand: tuple[int, ...] | None


class Drew(game.Event, frozen=True, tag="drew"):
    """A seat paid onto the market indexes in `paid`, and drew. Only it is told the `company`."""

    seat: int
    company: int | None
    paid: tuple[int, ...]


class Took(game.Event, frozen=True, tag="took"):
    """A seat took a market card, and the chips on it."""

    seat: int
    index: int
    company: int
    chips: int


class Invested(game.Event, frozen=True, tag="invested"):
    """A seat put a card in its portfolio."""

    seat: int
    company: int


class Discarded(game.Event, frozen=True, tag="discarded"):
    """A seat put a card at the end of the market."""

    seat: int
    company: int


class AntiMonopolyMoved(game.Event, frozen=True, tag="anti_monopoly_moved"):
    """A seat got a company's anti-monopoly chip: from `previous_seat`, or as first investor."""

    seat: int
    company: int
    previous_seat: int | None


class RoundScored(game.Event, frozen=True, tag="round_scored"):
    """A round ended."""

    result: Result


Event = RoundStarted | Drew | Took | Invested | Discarded | AntiMonopolyMoved | RoundScored


def tell(state: State, fact: facts.Fact, seat: int | None, names: Sequence[str]) -> Event:
    """A fact as the seat may know it. `state` is the one that came with it, or a later one."""
    match fact:
        case facts.Drew(mover, company, paid):
            cost = f"pays {counted(len(paid), 'chip')} and " if paid else ""
            text = f"{names[mover]} {cost}draws a card."
            return Drew(mover, company if seat == mover else None, paid, text=text)
        case facts.Took(mover, index, company, chips):
            bonus = f" with {counted(chips, 'chip')}" if chips else ""
            text = f"{names[mover]} takes {_card(company)}{bonus} from the market."
            return Took(mover, index, company, chips, text=text)
        case facts.Invested(mover, company):
            return Invested(mover, company, text=f"{names[mover]} invests {_card(company)}.")
        case facts.Discarded(mover, company):
            return Discarded(mover, company, text=f"{names[mover]} discards {_card(company)}.")
        case facts.ChipMoved(mover, company, previous):
            source = "" if previous is None else f" from {names[previous]}"
            text = f"{names[mover]} gets the anti-monopoly chip of company {company}{source}."
            return AntiMonopolyMoved(mover, company, previous, text=text)
        case facts.Dealt(round_, first_seat, hands):
            text = f"Round {round_} is dealt, and {names[first_seat]} starts."
            return RoundStarted(
                round_, first_seat, None if seat is None else hands[seat], text=text
            )
        case facts.Scored(round_):
            result = state.results[round_ - 1]
            scores = listed(f"{names[s]} scores {result.scores[s]}" for s in result.ranking)
            ending = "stalls" if result.stalled else "ends"
            return RoundScored(result, text=f"Round {round_} {ending}: {scores}.")


def _card(company: int) -> str:
    return "an 8" if company == 8 else f"a {company}"
