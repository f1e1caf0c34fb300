"""The `expert` bot, which asks a small neural network for its move. `make train` trains it."""

from collections.abc import Callable
from random import Random

from startable_engine.game import Decision
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
from startable_engine.startups._expert.features import describe, must_not_swap
from startable_engine.startups._expert.network import Network, shipped_network
from startable_engine.startups._view import Table


def expert(decision: Decision[Table, Action], rng: Random) -> Action:
    """Make the allowed move that the network prefers."""
    allowed = allowed_moves(decision)
    return allowed[0] if len(allowed) == 1 else max(allowed, key=judge(decision, shipped_network()))


def judge(decision: Decision[Table, Action], network: Network) -> Callable[[Action], int]:
    """A function that gives the network's preference for a move."""
    table = decision.table
    preferences = network.preferences(*describe(table, decision.seat))

    def merit(action: Action) -> int:
        match action:
            case Draw():
                return sum(each.draw for each in preferences.values())
            case Take(index):
                return preferences[table.market[index].company].take
            case Invest(company):
                return preferences[company].invest
            case Discard(company):
                return preferences[company].discard

    return merit


def allowed_moves(decision: Decision[Table, Action]) -> list[Action]:
    """The legal moves, less those that could stall and takes that leave a better card behind."""
    table = decision.table

    def allowed(action: Action) -> bool:
        match action:
            case Take(index):
                card = table.market[index]
                alike = [other for other in table.market if other.company == card.company]
                return card.chips == max(other.chips for other in alike)
            case Discard():
                return table.taken is None or not must_not_swap(table, decision.seat)
        return True

    return list(filter(allowed, decision.legal_actions))
