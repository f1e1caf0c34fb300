"""The longest game there can be: a match whose four rounds all stall."""

from functools import cache

from msgspec import json

from startable_engine import startups


@cache
def longest_setup() -> bytes:
    """A Setup with all 2,400 moves. One card is drawn, and then market cards are swapped."""
    players, seed, options = 7, "longest", startups.Options(rounds=4)
    state, _ = startups.start(players, seed, options)
    moves = []
    while waiting := startups.waiting_on(state):
        action = startups.legal_actions(state, waiting[0])[-1]
        state, _ = startups.play(state, waiting[0], action)
        moves.append({"seat": waiting[0], "action": action})
    seats = [{"name": f"Player {seat}"} for seat in range(players)]
    setup = {"game": "startups", "seats": seats, "options": options, "seed": seed}
    return json.encode(setup | {"moves": moves})
