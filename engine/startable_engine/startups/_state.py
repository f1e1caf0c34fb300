"""Everything about a game of Startups, secrets included."""

from typing import Literal

from msgspec import Struct

from startable_engine.hosting import BaseState, Packed

COMPANIES = range(5, 11)
Phase = Literal["take", "play", "over"]


class Payment(Struct, frozen=True):
    """Chips paid to a company's majority holder. Each is worth 3 to the payee."""

    company: int
    """The company, from 5 to 10."""
    payer: int
    """The seat that pays."""
    payee: int
    """The seat that has the most cards of the company."""
    chips: int
    """One for each of the payer's cards of the company."""


class Reckoning(Struct, frozen=True):
    """A scored round as it is stored. Viewers get a `Result`, which adds some derived fields."""

    round: int
    """The round's number, from 1."""
    stalled: bool
    """Whether the round ran out of turns before its deck ran out of cards."""
    holdings: tuple[tuple[int, ...], ...]
    """By seat, the company of each card in its portfolio and its hand, in ascending order."""
    payments: tuple[Payment, ...]
    """Who paid whom. Nobody pays for a company whose biggest holders are tied."""
    scores: tuple[int, ...]
    """By seat: its `chips`, less those that it paid, plus 3 for each that it received."""
    ranking: tuple[int, ...]
    """The seats, best first. Tie-breaks leave no two level."""
    points: tuple[int, ...] | None
    """By seat, the match points that this round earned, or `null` if it is not part of a match."""


class Investor(Packed, frozen=True):
    """One seat's chips and cards. Cards are sorted, so that their order reveals nothing."""

    chips: int
    hand: tuple[int, ...]
    portfolio: tuple[int, ...] = ()
    anti_monopoly: tuple[int, ...] = ()


class State(BaseState, frozen=True):
    """A position, with every secret. Its fields are private: read it through `view`."""

    seed: str
    rounds: int
    round: int
    investors: tuple[Investor, ...]
    removed: tuple[int, ...]
    deck: tuple[int, ...]  # top first
    turn: int  # whose turn it is
    turns_done: int = 0
    phase: Phase = "take"
    market: tuple[tuple[int, int], ...] = ()  # (company, chips)
    taken: int | None = None
    results: tuple[Reckoning, ...] = ()


def takeable_indexes(state: State, seat: int) -> tuple[int, ...]:
    """The market cards that the seat may take. To draw, it must put a chip on each of them."""
    barred = state.investors[seat].anti_monopoly
    return tuple([i for i, (company, _) in enumerate(state.market) if company not in barred])
