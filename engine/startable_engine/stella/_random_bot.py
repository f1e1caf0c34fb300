"""The bot that knows only what is legal."""

from random import Random

from startable_engine.game import Decision
from startable_engine.stella._actions import Action, Select
from startable_engine.stella._view import Table


def random(decision: Decision[Table, Action], rng: Random) -> Action:
    if pick := decision.pick:
        return Select(tuple(sorted(rng.sample(pick.options, rng.randint(pick.min, pick.max)))))
    return rng.choice(decision.legal_actions)
