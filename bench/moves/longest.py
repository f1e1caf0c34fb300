"""The longest game there can be: a match whose four rounds all stall."""

from functools import cache

from msgspec import json

from startable_engine import startups


def stalling_moves(
    players: int, seed: str, options: startups.Options
) -> list[tuple[int, startups.Action]]:
    """One card is drawn, and then market cards are swapped until each round stalls."""
    state, _ = startups.start(players, seed, options)
    moves = []
    while waiting := startups.waiting_on(state):
        action = startups.legal_actions(state, waiting[0])[-1]
        state, _ = startups.play(state, waiting[0], action)
        moves.append((waiting[0], action))
    return moves


@cache
def longest_setup() -> bytes:
    """A Setup with all 2,400 moves."""
    players, seed, options = 7, "longest", startups.Options(rounds=4)
    moves = [{"seat": s, "action": action} for s, action in stalling_moves(players, seed, options)]
    seats = [{"name": f"Player {seat}"} for seat in range(players)]
    setup = {"game": "startups", "seats": seats, "options": options, "seed": seed}
    return json.encode(setup | {"moves": moves})
