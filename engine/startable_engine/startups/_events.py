"""What one viewer may know of each fact."""

from startable_engine import game
from startable_engine.startups import _facts as facts
from startable_engine.startups._scoring import Result, full_result
from startable_engine.startups._state import State


class RoundStarted(game.Event, frozen=True, tag="round_started"):
    """A round was dealt."""

    round: int
    """The round's number, from 1."""
    first_seat: int
    """The seat that takes the round's first turn."""
    hand: tuple[int, ...] | None
    """The company of each card that the viewer was dealt. For a spectator it is `null`."""


class Drew(game.Event, frozen=True, tag="drew"):
    """A seat drew a card from the deck."""

    seat: int
    company: int | None
    """The card's company. It is `null` for everyone but the seat that drew it."""
    paid: tuple[int, ...]
    """The place, from 0, of each market card on which the seat put a chip."""


class Took(game.Event, frozen=True, tag="took"):
    """A seat took a market card, and the chips on it."""

    seat: int
    index: int
    """The place, from 0, that the card had in the market."""
    company: int
    """The card's company, from 5 to 10."""
    chips: int
    """The chips that lay on the card, which are now the seat's."""


class Invested(game.Event, frozen=True, tag="invested"):
    """A seat put a card in its portfolio."""

    seat: int
    company: int
    """The card's company, from 5 to 10."""


class Discarded(game.Event, frozen=True, tag="discarded"):
    """A seat put a card at the end of the market."""

    seat: int
    company: int
    """The card's company, from 5 to 10."""


class AntiMonopolyMoved(game.Event, frozen=True, tag="anti_monopoly_moved"):
    """A seat got a company's anti-monopoly chip."""

    seat: int
    company: int
    """The company, from 5 to 10."""
    previous_seat: int | None
    """The seat that held the chip, or `null` if this is the company's first investor."""


class RoundScored(game.Event, frozen=True, tag="round_scored"):
    """A round ended."""

    result: Result


Event = RoundStarted | Drew | Took | Invested | Discarded | AntiMonopolyMoved | RoundScored


def redact(state: State, fact: facts.Fact, seat: int | None) -> Event:
    """A fact as the seat may know it, with no `text`. `state` is from the fact's move or later."""
    match fact:
        case facts.Drew(mover, company, paid):
            return Drew(mover, company if seat == mover else None, paid, text="")
        case facts.Took(mover, index, company, chips):
            return Took(mover, index, company, chips, text="")
        case facts.Invested(mover, company):
            return Invested(mover, company, text="")
        case facts.Discarded(mover, company):
            return Discarded(mover, company, text="")
        case facts.ChipMoved(mover, company, previous):
            return AntiMonopolyMoved(mover, company, previous, text="")
        case facts.Dealt(round_, first_seat, hands):
            return RoundStarted(round_, first_seat, None if seat is None else hands[seat], text="")
        case facts.Scored(round_):
            return RoundScored(full_result(state.results[round_ - 1]), text="")
