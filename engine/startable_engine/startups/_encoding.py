"""Startups as numbers, for `startable_engine.rl`. Trained models depend on every index here."""

from collections.abc import Sequence

from startable_engine.startups._actions import Discard, Draw, Invest, Take
from startable_engine.startups._deal import CARDS, HAND_SIZE, INFO, REMOVED, STARTING_CHIPS
from startable_engine.startups._sample import unseen
from startable_engine.startups._scoring import match_points
from startable_engine.startups._state import COMPANIES
from startable_engine.startups._view import MarketCard, Table

# The market can grow as large as the largest deck, since every card drawn may be discarded.
SLOTS = len(CARDS) - REMOVED - HAND_SIZE * INFO.min_players

ACTIONS = (Draw(), *map(Invest, COMPANIES), *map(Discard, COMPANIES), *map(Take, range(SLOTS)))
PICK = None


def features(table: Table, seat: int) -> dict[str, tuple[int, int, Sequence[float]]]:
    """Each part of an observation, in order: its lowest and highest value, and its values."""
    players = table.players[seat:] + table.players[:seat]
    market = table.market + (MarketCard(company=0, chips=0),) * (SLOTS - len(table.market))
    chips, most, hidden = STARTING_CHIPS * len(players), max(COMPANIES), unseen(table)
    return {
        "hand": (0, HAND_SIZE + 1, _by_company(table.hand or ())),
        "unseen": (0, most, [hidden[company] for company in COMPANIES]),
        "taken": (0, 1, _by_company([table.taken])),
        "playing": (0, 1, [table.phase == "play"]),
        "deck_size": (0, SLOTS, [table.deck_size]),
        "round": (1, 4, [table.round]),
        "market": (0, 1, _by_company(*[[card.company] for card in market])),
        "market_chips": (0, chips, [card.chips for card in market]),
        "portfolios": (0, most, _by_company(*[each.portfolio for each in players])),
        "anti_monopoly": (0, 1, _by_company(*[each.anti_monopoly for each in players])),
        "chips": (0, chips, [each.chips for each in players]),
        "points": (-4, 8, [match_points(table.results, each.seat) for each in players]),
    }


def _by_company(*piles: Sequence[int | None]) -> list[int]:
    return [pile.count(company) for pile in piles for company in COMPANIES]
