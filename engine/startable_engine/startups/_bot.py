"""Bots for Startups."""

from collections import Counter
from math import exp, sqrt
from random import Random

from startable_engine.game import Decision
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
from startable_engine.startups._scoring import RECEIVED_CHIP_VALUE
from startable_engine.startups._state import COMPANIES
from startable_engine.startups._view import Table

# What a drawn card is worth, in chips, on top of its price. Drawing is also what ends a round.
DRAW_VALUE = 1.0
# Enough to vary close calls, so that a person cannot read the bot's hand from its moves.
WHIM = 0.2


def random(decision: Decision[Table, Action], rng: Random) -> Action:
    return rng.choice(decision.legal_actions)


def standard(decision: Decision[Table, Action], rng: Random) -> Action:
    """Make the move that leaves the best expected payout."""
    table = decision.table
    prospects = _Prospects(table, decision.seat)

    def merit(action: Action) -> float:
        match action:
            case Draw():
                return DRAW_VALUE - (table.draw_cost or 0)
            case Take(index):
                card = table.market[index]
                return card.chips + max(prospects.change(card.company, +1), -1.0)
            case Invest(company):
                # Show the cards that will be kept anyway; doubtful ones stay free to leave.
                return 0.01 * prospects.held[company]
            case Discard(company):
                return prospects.change(company, -1)

    actions = decision.legal_actions
    if table.taken is not None:
        # Investing after every take shrinks the market for good, so these bots cannot stall.
        actions = tuple(action for action in actions if isinstance(action, Invest))
    return max(actions, key=lambda action: merit(action) + rng.uniform(0, WHIM))


class _Prospects:
    """What a holding in each company is likely to pay or cost, judged from the open cards."""

    def __init__(self, table: Table, seat: int) -> None:
        self.held = Counter(table.players[seat].portfolio + (table.hand or ()))
        self._rivals = [player.portfolio for player in table.players if player.seat != seat]
        seen = self.held + Counter(card.company for card in table.market)
        seen.update(company for portfolio in self._rivals for company in portfolio)
        self._unseen = {company: company - seen[company] for company in COMPANIES}
        # The chance that an unseen card ends up with one given rival, and with this seat.
        unseen = sum(self._unseen.values())
        from_deck = table.deck_size / len(table.players)
        self._to_rival = (3 + from_deck) / unseen
        self._to_me = from_deck / unseen

    def change(self, company: int, cards: int) -> float:
        held = self.held[company]
        return self._payout(company, held + cards) - self._payout(company, held)

    def _payout(self, company: int, held: int) -> float:
        unseen = self._unseen[company]
        rivals = [cards.count(company) + unseen * self._to_rival for cards in self._rivals]
        doubt = 0.15 + 0.3 * sqrt(unseen * self._to_rival)
        lead = held + unseen * self._to_me - max(rivals) - doubt
        wins = 1 / (1 + exp((0.5 - lead) / doubt))
        loses = 1 / (1 + exp((0.5 + lead) / doubt))
        return wins * RECEIVED_CHIP_VALUE * sum(rivals) - loses * held
