from random import Random

import pytest

from startable_engine import decision, startups


def finished(bots, seed):
    rng = Random(seed)
    state, _ = startups.start(len(bots), str(seed), first_seat=seed % len(bots))
    while waiting := startups.waiting_on(state):
        [seat] = waiting
        action = startups.BOTS[bots[seat]](decision(startups, state, seat), rng)
        state, _ = startups.play(state, seat, action)
    return state


def test_standard_wins_four_games_in_five_against_three_random_bots():
    bots = ["standard", "random", "random", "random"]
    wins = sum(startups.outcome(finished(bots, seed)).winners == (0,) for seed in range(400))
    assert wins >= 320


@pytest.mark.parametrize("players", range(3, 8))
def test_a_table_of_standard_bots_does_not_stall(players):
    for seed in range(10):
        assert not finished(["standard"] * players, seed).results[0].stalled
