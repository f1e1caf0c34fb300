"""The table as one seat sees it."""

from msgspec import Struct

from startable_engine.hosting import BaseTable
from startable_engine.startups._scoring import MatchTieBreak, Result, full_result, match_tie_break
from startable_engine.startups._state import Phase, State, takeable_indexes


class MarketCard(Struct, frozen=True):
    """A card in the market, and the chips that lie on it."""

    company: int
    chips: int


class Player(Struct, frozen=True):
    """What everyone can see of a seat. `anti_monopoly` lists the companies whose chip it holds."""

    seat: int
    chips: int
    hand_size: int
    portfolio: tuple[int, ...]
    anti_monopoly: tuple[int, ...]


class Table(BaseTable, frozen=True, tag="startups"):
    """A game of Startups as one viewer sees it.

    `hand` and `draw_cost` are the viewer's own; a spectator has neither. `taken` is the company
    taken from the market this turn. `results` has a row for each scored round. `match_tie_break`
    is what decided first place in a finished match, if points did not.
    """

    round: int
    rounds: int
    phase: Phase
    deck_size: int
    market: tuple[MarketCard, ...]
    taken: int | None
    players: tuple[Player, ...]
    hand: tuple[int, ...] | None
    draw_cost: int | None
    results: tuple[Result, ...]
    match_tie_break: MatchTieBreak | None = None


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
