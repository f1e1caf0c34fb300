"""Everything about a game of Stella, secrets included."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, msgpack

from startable_engine.hosting import BaseState, Language, Packed, sole_highest
from startable_engine.stella._cards import Card
from startable_engine.stella._deck import built_in_deck

ROUNDS = 4
ROW = 5
CARDS_DEALT = 30  # three rows, and three to replace them

Phase = Literal["select", "reveal", "over"]
Dealt = int | Card  # a number stands for that card of the built-in deck


class Result(Struct, frozen=True):
    """The reckoning of a round, which everyone may see."""

    round: int
    """Counted from 1."""
    word: str
    """The round's clue."""
    marks: tuple[tuple[int, ...], ...]
    """By seat, the positions that it marked, whether or not they were revealed."""
    dark_seat: int | None
    """The seat that alone marked the most, or `null` if that count was shared."""
    fallen_seats: tuple[int, ...]
    """The seats that revealed a mark which nobody else had made."""
    penalties: tuple[int, ...]
    """By seat, the points lost by falling in the dark."""
    scores: tuple[int, ...]
    """By seat, the points for this round, after any penalty."""


class Seeker(Packed, frozen=True):
    """One seat in the present round."""

    marks: tuple[int, ...] = ()  # ascending; empty until the seat has selected
    stars: tuple[int, ...] = ()  # what each card earned
    fallen: bool = False


class State(BaseState, frozen=True):
    """A position, with every secret. Its fields are private: read it through `view`."""

    deck: str
    language: Language
    # A state is read and written at every move, so it keeps only the cards that are still to be
    # seen. Facts hold those of earlier rounds.
    grid: tuple[Dealt, ...]
    pile: tuple[bytes, ...]  # the rows to come, each packed by `face_down`
    words: tuple[str, ...]
    first_scouts: tuple[int, ...]  # by round
    seekers: tuple[Seeker, ...]
    round: int = 1
    phase: Phase = "select"
    scout: int | None = None
    reveals: tuple[tuple[int, int], ...] = ()  # (position, scout)
    results: tuple[Result, ...] = ()


def face_down(row: tuple[Dealt, ...]) -> bytes:
    """A row as bytes, so that its cards are not decoded until their round comes."""
    return msgpack.encode(row)


def face_up(row: bytes) -> tuple[Dealt, ...]:
    return msgpack.decode(row, type=tuple[Dealt, ...])


def faces(state: State, cards: Iterable[Dealt]) -> tuple[Card, ...]:
    built_in = built_in_deck(language=state.language).cards
    return tuple([built_in[card] if isinstance(card, int) else card for card in cards])


def dark_seat(state: State) -> int | None:
    """Who is in the dark. Nobody is until all have selected."""
    if state.phase == "select":
        return None
    return sole_highest([len(seeker.marks) for seeker in state.seekers])


def markers(state: State, position: int) -> tuple[int, ...]:
    return tuple([seat for seat, seeker in enumerate(state.seekers) if position in seeker.marks])


def unrevealed(state: State, seat: int) -> list[int]:
    revealed = {position for position, _ in state.reveals}
    return [mark for mark in state.seekers[seat].marks if mark not in revealed]
