"""Seeded random games, for the tests that every registered game must pass."""

from random import Random

from startable_engine import GAMES, decision, startups, stella

TABLES = [
    (id, players)
    for id, game in GAMES.items()
    for players in range(game.INFO.min_players, game.INFO.max_players + 1)
]
EVERY_ACTION = [
    startups.Draw(),
    *map(startups.Take, range(32)),
    *map(startups.Invest, range(5, 11)),
    *map(startups.Discard, range(5, 11)),
    *map(stella.Reveal, range(15)),
    stella.Select((0,)),
    stella.Select(tuple(range(5, 15))),
]


def playout(game, players, seed, options=None):
    """Yield each state of a random game, the last one too, with the facts that led to it."""
    rng = Random(seed)
    state, facts = game.start(players, str(seed), options, first_seat=rng.randrange(players))
    yield state, facts
    while waiting := game.waiting_on(state):
        seat = rng.choice(waiting)
        action = game.BOTS["random"](decision(game, state, seat), rng)
        state, facts = game.play(state, seat, action)
        yield state, facts
