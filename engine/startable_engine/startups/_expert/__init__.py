"""The `expert` bot, which asks a small neural network for its move. `make train` trains it."""

from random import Random

from startable_engine.game import Decision
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
from startable_engine.startups._expert.features import describe, must_not_swap
from startable_engine.startups._expert.network import Network, shipped_network
from startable_engine.startups._view import Table


def expert(decision: Decision[Table, Action], rng: Random) -> Action:
    """Make the allowed move that the network prefers."""
    merits = judge(decision, shipped_network())
    return max(merits, key=merits.__getitem__)


def judge(decision: Decision[Table, Action], network: Network) -> dict[Action, float]:
    """The network's preference for each move that the bot allows itself."""
    table = decision.table
    preferences = network.preferences(*describe(table, decision.seat))

    def merit(action: Action) -> float:
        match action:
            case Draw():
                return sum(each.draw for each in preferences.values())
            case Take(index):
                return preferences[table.market[index].company].take
            case Invest(company):
                return preferences[company].invest
            case Discard(company):
                return preferences[company].discard

    return {action: merit(action) for action in decision.legal_actions if _allows(decision, action)}


def _allows(decision: Decision[Table, Action], action: Action) -> bool:
    table = decision.table
    match action:
        case Take(index):  # of one company's cards, only the one with the most chips
            card = table.market[index]
            alike = [other for other in table.market if other.company == card.company]
            return card.chips == max(other.chips for other in alike)
        case Discard():
            return table.taken is None or not must_not_swap(table, decision.seat)
    return True
