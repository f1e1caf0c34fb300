"""The table as one seat sees it."""

from msgspec import Struct

from startable_engine.hosting import BaseTable
from startable_engine.startups._scoring import MatchTieBreak, Result, full_result, match_tie_break
from startable_engine.startups._state import Phase, State, takeable_indexes


class MarketCard(Struct, frozen=True):
    """A card in the market, and the chips that lie on it."""

    company: int
    """The card's company, from 5 to 10."""
    chips: int


class Player(Struct, frozen=True):
    """What everyone can see of a seat."""

    seat: int
    chips: int
    hand_size: int
    portfolio: tuple[int, ...]
    """The company of each card that it has laid face up, in ascending order."""
    anti_monopoly: tuple[int, ...]
    """The companies whose anti-monopoly chip it holds. It may not take their market cards."""


class Table(BaseTable, frozen=True, tag="startups"):
    """A game of Startups as one viewer sees it."""

    round: int
    """The present round, from 1."""
    rounds: int
    """1 for a single round, or 4 for a match."""
    phase: Phase
    """A turn is `take` and then `play`. It is `over` once the game is."""
    deck_size: int
    """The cards left to draw. The round ends with the turn in which the last is drawn."""
    market: tuple[MarketCard, ...]
    """The cards that lie face up in the middle, oldest first."""
    taken: int | None
    """The company that was taken from the market this turn, and so cannot be discarded. Otherwise
    it is `null`."""
    players: tuple[Player, ...]
    """One for each seat, in order."""
    hand: tuple[int, ...] | None
    """The company of each of the viewer's own cards, in ascending order. For a spectator it is
    `null`."""
    draw_cost: int | None
    """The chips that the viewer would pay to draw. For a spectator it is `null`."""
    results: tuple[Result, ...]
    """One for each round that has been scored."""
    match_tie_break: MatchTieBreak | None = None
    """What decided first place in a finished match: more first places, more second places or the
    last round. It is `null` if the points did, or if no match has finished."""


def view(state: State, seat: int | None = None) -> Table:
    """The table as the seat sees it; with no seat, as a spectator does."""
    players = [
        Player(number, each.chips, len(each.hand), each.portfolio, each.anti_monopoly)
        for number, each in enumerate(state.investors)
    ]
    return Table(
        round=state.round,
        rounds=state.rounds,
        phase=state.phase,
        deck_size=len(state.deck),
        market=tuple([MarketCard(company, chips) for company, chips in state.market]),
        taken=state.taken,
        players=tuple(players),
        hand=None if seat is None else state.investors[seat].hand,
        draw_cost=None if seat is None else len(takeable_indexes(state, seat)),
        results=tuple(map(full_result, state.results)),
        match_tie_break=match_tie_break(state),
    )
