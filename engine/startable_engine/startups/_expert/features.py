"""The table as the network's inputs: whole numbers about each company, and about the whole table.

The weights depend on the order and meaning of these numbers. After a change, make the same change
in `training/native/features.c` and run `make train`.
"""

from startable_engine.hosting import sole_highest
from startable_engine.startups._scoring import RECEIVED_CHIP_VALUE
from startable_engine.startups._state import COMPANIES
from startable_engine.startups._view import Player, Table

Features = list[int]


def must_not_swap(table: Table, seat: int) -> bool:
    """The rule against stalling: one seat, chosen by the deck's size, must invest after a take.

    Only a swap (a take and then a discard) leaves both the deck and the market as large as they
    were. A swap does not change which seat this is, so every lap of the table has a turn that is
    not a swap. There are at most two such turns for each card in the deck: one draws it, and one
    takes it from the market for good. So a round lasts at most 2 * deck * players turns, which is
    266 at the worst table size, and under the limit of 300.
    """
    return seat == table.deck_size % len(table.players)


def describe(table: Table, seat: int) -> tuple[list[Features], Features]:
    """The features of each company, and those of the table."""
    known = _Knowledge(table, seat)
    return [known.of_company(company) for company in COMPANIES], known.of_table()


class _Knowledge:
    """What a seat knows of the table."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table = table
        self._hand = table.hand or ()
        self._me = table.players[seat]
        self._rivals = table.players[seat + 1 :] + table.players[:seat]
        # The next two seats to move, and the seat that moved last.
        self._neighbours = self._rivals[0], self._rivals[1], self._rivals[-1]
        cards = [player.portfolio for player in table.players]
        cards[seat] += self._hand
        self._held = {company: [each.count(company) for each in cards] for company in COMPANIES}
        self._scores = self._scores_so_far()

    def of_company(self, company: int) -> Features:
        me, held = self._me, self._held[company]
        mine, in_hand = held[me.seat], self._hand.count(company)
        shown = mine - in_hand
        offers = [card.chips for card in self._table.market if card.company == company]
        unseen = company - sum(held) - len(offers)
        theirs = sorted([held[rival.seat] for rival in self._rivals], reverse=True)
        lead = mine - theirs[0]
        has_chip = company in me.anti_monopoly
        would_win_chip = not has_chip and shown == theirs[0]
        holder = next((rival for rival in self._rivals if company in rival.anti_monopoly), None)
        return [
            *(company, unseen, self._table.taken == company),
            *(in_hand, in_hand > 0, shown, mine == 0, mine == 1),
            *(len(offers), len(offers) > 0, max(offers, default=0), sum(offers)),
            *(theirs[0], theirs[1], sum(theirs), len(theirs) - theirs.count(0)),
            *(lead <= -2, lead == -1, lead == 0, lead == 1, lead == 2, lead >= 3),
            *[held[neighbour.seat] for neighbour in self._neighbours],
            *[neighbour is holder for neighbour in self._neighbours],
            *(has_chip, would_win_chip),
            *((self._lead_of(holder), holder.chips) if holder else (0, 0)),
        ]

    def of_table(self) -> Features:
        table, me = self._table, self._me
        players, deck = len(table.players), table.deck_size
        return [
            *[feature for rival in self._neighbours for feature in self._of_rival(rival)],
            1,  # its weights are the network's biases
            *[players == size for size in range(3, 8)],
            *(deck, deck // players, deck % players),
            *(deck == 0, deck == 1, deck == 2, deck <= players, deck <= 2 * players),
            *(table.phase == "play", table.taken is not None, must_not_swap(table, me.seat)),
            *(me.chips, min(me.chips, 3), self._draw_cost(me), len(me.portfolio)),
            *(len(table.market), sum(card.chips for card in table.market)),
            self._scores[me.seat],
            max(map(self._lead_of, self._rivals)),
            max(rival.chips for rival in self._rivals),
        ]

    def _of_rival(self, rival: Player) -> Features:
        cost = self._draw_cost(rival)
        return [rival.chips, self._lead_of(rival), cost, rival.chips < cost]

    def _draw_cost(self, player: Player) -> int:
        return sum(card.company not in player.anti_monopoly for card in self._table.market)

    def _lead_of(self, rival: Player) -> int:
        return self._scores[rival.seat] - self._scores[self._me.seat]

    def _scores_so_far(self) -> list[int]:
        """Each seat's score if the round ended now and the rivals had no cards in hand."""
        scores = [player.chips for player in self._table.players]
        for held in self._held.values():
            if (payee := sole_highest(held)) is not None:
                for payer, cards in enumerate(held):
                    if payer != payee:
                        scores[payer] -= cards
                        scores[payee] += RECEIVED_CHIP_VALUE * cards
        return scores
