"""Making up a whole position that agrees with what one seat knows, for bots that search."""

from collections import Counter
from random import Random

from msgspec.structs import astuple

from startable_engine.game import Decision
from startable_engine.startups._actions import Action
from startable_engine.startups._deal import CARDS, REMOVED
from startable_engine.startups._state import Investor, Reckoning, State
from startable_engine.startups._view import Table


def sample(decision: Decision[Table, Action], rng: Random) -> State:
    """A position in which the seat has this same decision, and all that it cannot see is random."""
    table = decision.table
    if table.hand is None or not decision.legal_actions:
        raise ValueError(f"Seat {decision.seat} has no move, and `sample` needs a seat that has.")
    hidden = list(unseen(table).elements())
    rng.shuffle(hidden)

    def dealt(count: int) -> tuple[int, ...]:
        return tuple(sorted([hidden.pop() for _ in range(count)]))

    investors = tuple(
        Investor(
            player.chips,
            table.hand if player.seat == decision.seat else dealt(player.hand_size),
            player.portfolio,
            player.anti_monopoly,
        )
        for player in table.players
    )
    stored = len(Reckoning.__struct_fields__)
    return State(
        seed=f"{rng.getrandbits(128):x}",
        rounds=table.rounds,
        round=table.round,
        investors=investors,
        removed=tuple(hidden[:REMOVED]),
        deck=tuple(hidden[REMOVED:]),
        turn=decision.seat,
        turns_done=_fewest_turns_played(table),
        phase=table.phase,
        market=tuple([(card.company, card.chips) for card in table.market]),
        taken=table.taken,
        results=tuple(Reckoning(*astuple(result)[:stored]) for result in table.results),
    )


def unseen(table: Table) -> Counter[int]:
    """How many of each company's cards are in other hands, in the deck, or removed."""
    cards = Counter(CARDS)
    cards.subtract(table.hand or ())
    cards.subtract([card.company for card in table.market])
    cards.subtract([company for player in table.players for company in player.portfolio])
    return cards


def _fewest_turns_played(table: Table) -> int:
    """A table has no count of turns, but each face-up card needed a turn to get there."""
    invested = sum(len(player.portfolio) for player in table.players)
    return invested + len(table.market) + (table.taken is not None)
