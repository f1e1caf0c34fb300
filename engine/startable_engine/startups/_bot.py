"""The `random` and `standard` bots for Startups."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import comb, prod
from random import Random

from startable_engine.game import Decision
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
from startable_engine.startups._scoring import RECEIVED_CHIP_VALUE
from startable_engine.startups._state import COMPANIES
from startable_engine.startups._view import Table

# A move's merit is in points. These values were tuned against `random`. Measure any change with
# `startable arena`, and make it in training/native/opponents.c too.
CHIP = 1.5  # a chip scores a point, and also pays for draws
LOST_CARD = 1 + RECEIVED_CHIP_VALUE  # a card in a rival's company costs 1 and gives the rival 3
ANTI_MONOPOLY = 0.6  # a cost, since its holder cannot take the company's cards from the market
EXPOSURE = 0.06  # the share of a card's worth that is lost by showing it
NOISE = 0.05  # varies close calls, so that a person cannot read the bot's hand from its moves
# The bot chooses its cards, so it gets more than an even share of those that it wants.
SELECTION_BONUS = 1.4


def random(decision: Decision[Table, Action], rng: Random) -> Action:
    return rng.choice(decision.legal_actions)


def standard(decision: Decision[Table, Action], rng: Random) -> Action:
    """Make the move that leaves the best expected payout."""
    table = decision.table
    prospects = _Prospects(table, decision.seat)

    def merit(action: Action) -> float:
        match action:
            case Draw():
                return prospects.of_drawing() - CHIP * (table.draw_cost or 0)
            case Take(index):
                card = table.market[index]
                return prospects.change(card.company, +1) + CHIP * card.chips
            case Invest(company):
                blocked = ANTI_MONOPOLY * _wins_anti_monopoly(table, decision.seat, company)
                return EXPOSURE * prospects.change(company, -1) - blocked
            case Discard(company):
                return prospects.change(company, -1)

    actions = decision.legal_actions
    if table.taken is not None:
        # Investing after every take shrinks the market for good, so these bots cannot stall.
        actions = tuple(action for action in actions if isinstance(action, Invest))
    return max(actions, key=lambda action: merit(action) + rng.uniform(0, NOISE))


def _wins_anti_monopoly(table: Table, seat: int, company: int) -> bool:
    """Whether one more face-up card would bring the seat the company's chip."""
    shown = [player.portfolio.count(company) for player in table.players]
    return shown[seat] == max(shown) and company not in table.players[seat].anti_monopoly


class _Prospects:
    """What a holding in each company is likely to pay or cost, judged from the open cards."""

    def __init__(self, table: Table, seat: int) -> None:
        self._held = Counter(table.players[seat].portfolio + (table.hand or ()))
        self._rivals = [player.portfolio for player in table.players if player.seat != seat]
        seen = self._held + Counter(card.company for card in table.market)
        seen.update(company for portfolio in self._rivals for company in portfolio)
        self._unseen = Counter({company: company - seen[company] for company in COMPANIES})
        # The chance that a loose card ends up with one given rival, and with this seat.
        from_deck = table.deck_size / len(table.players)
        self._to_rival = (3 + from_deck) / self._unseen.total()
        self._to_me = SELECTION_BONUS * from_deck / self._unseen.total()

    def of_drawing(self) -> float:
        """The worth of an unseen card. One that does harm can be discarded."""
        gains = [n * max(self.change(company, +1), 0) for company, n in self._unseen.items() if n]
        return sum(gains) / self._unseen.total()

    def change(self, company: int, cards: int) -> float:
        """What gaining or losing a card of the company is worth."""
        held = self._held[company]
        shown = tuple([portfolio.count(company) for portfolio in self._rivals])
        after = _payout(company, held + cards, shown, self._to_me, self._to_rival)
        return after - _payout(company, held, shown, self._to_me, self._to_rival)


@lru_cache(maxsize=64)  # one decision asks for the same holding several times
def _payout(
    company: int, held: int, shown: tuple[int, ...], to_me: float, to_rival: float
) -> float:
    """The expected gain from a company, given how many of its cards each rival has `shown`."""
    loose = company - held - sum(shown)  # unseen, or in the market
    theirs = sum(shown) + len(shown) * to_rival * loose
    at_most = list(accumulate(_binomial(loose, to_rival))) + [1.0] * company

    def nobody_passes(limit: int) -> float:
        return prod([at_most[limit - cards] for cards in shown]) if limit >= max(shown) else 0

    payout, wins = 0.0, nobody_passes(held - 1)
    for mine, chance in enumerate(_binomial(loose, to_me), start=held):
        wins_or_ties = nobody_passes(mine)
        income = RECEIVED_CHIP_VALUE * min(theirs, company - mine)
        payout += chance * (wins * income - (1 - wins_or_ties) * LOST_CARD * mine)
        wins = wins_or_ties  # with one card more, a tie is a win
    return payout


def _binomial(tries: int, chance: float) -> list[float]:
    """The chance of each number of successes, from 0 to `tries`."""
    return [comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(tries + 1)]
