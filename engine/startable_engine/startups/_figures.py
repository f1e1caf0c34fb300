"""Facts about a table that the sentences of every language use."""

from collections import Counter
from collections.abc import Iterable

from startable_engine.startups._deal import CARDS, HAND_SIZE, REMOVED
from startable_engine.startups._scoring import Result, majority_holder
from startable_engine.startups._state import COMPANIES
from startable_engine.startups._view import Table


def shares(cards: Iterable[int]) -> list[tuple[int, int]]:
    """Each company among `cards`, and how many it has."""
    return sorted(Counter(cards).items())


def majorities(result: Result, seat: int) -> list[int]:
    return [company for company in COMPANIES if majority_holder(result.holdings, company) == seat]


def has_duplicate(table: Table, index: int) -> bool:
    """Whether another market card is of the same company, with as many chips."""
    return table.market.count(table.market[index]) > 1


def recent_result(table: Table) -> Result | None:
    """The previous round's result, but only early in the next, while players may be reading it."""
    players = len(table.players)
    drawn = len(CARDS) - REMOVED - HAND_SIZE * players - table.deck_size
    return table.results[-1] if table.results and drawn < players else None
