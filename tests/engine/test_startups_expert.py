from importlib.resources import files
from random import Random

import pytest

from startable_engine import decision, startups
from startable_engine.startups import _expert
from startable_engine.startups._deal import CARDS, HAND_SIZE, REMOVED
from startable_engine.startups._expert import network
from startable_engine.startups._moves import TURN_LIMIT

expert = startups.BOTS["expert"]


def positions(bots, seed):
    """Each state of a round, the finished one included."""
    rng = Random(seed)
    state, _ = startups.start(len(bots), str(seed), first_seat=seed % len(bots))
    yield state
    while waiting := startups.waiting_on(state):
        [seat] = waiting
        action = startups.BOTS[bots[seat]](decision(startups, state, seat), rng)
        state, _ = startups.play(state, seat, action)
        yield state


def wins(bots, rounds):
    ends = (list(positions(bots, seed))[-1] for seed in range(rounds))
    return sum(startups.outcome(state).winners == (0,) for state in ends)


def test_expert_beats_three_standard_bots():
    # An equal player would win 75 of these rounds, and 90 or more about one time in 35.
    assert wins(["expert", "standard", "standard", "standard"], rounds=300) >= 90


def test_expert_beats_three_random_bots():
    assert wins(["expert", "random", "random", "random"], rounds=60) >= 45


@pytest.mark.parametrize("players", range(3, 8))
def test_hidden_cards_cannot_change_its_move(players):
    rng = Random(players)
    *states, _ = positions(["expert"] * players, seed=players)
    for state in states:
        known = decision(startups, state, state.turn)
        other = startups.sample(known, rng)
        assert (other.investors, other.removed) != (state.investors, state.removed)
        assert expert(decision(startups, other, state.turn), Random(1)) == expert(known, Random(1))


@pytest.mark.parametrize("players", range(3, 8))
def test_even_weights_that_want_to_stall_cannot(players, monkeypatch):
    class Staller:
        """Always takes if it can, and always discards if it may."""

        def preferences(self, companies, table):
            wishes = network.Preferences(draw=0, take=1, invest=0, discard=1)
            return dict.fromkeys(range(5, 11), wishes)

    monkeypatch.setattr(_expert, "shipped_network", Staller)
    longest = 2 * (len(CARDS) - REMOVED - HAND_SIZE * players) * players
    assert longest < TURN_LIMIT
    for seed in range(3):
        *_, state = positions(["expert"] * players, seed)
        assert not state.results[0].stalled
        assert state.turns_done < longest


def test_a_packed_layer_multiplies_as_a_matrix_does():
    rng = Random(1)
    for _ in range(50):
        matrix = [[rng.randint(-9000, 9000) for _ in range(7)] for _ in range(20)]
        inputs = [rng.choice([0, rng.randint(-9000, 9000)]) for _ in matrix]
        layer = network._Layer(matrix)
        assert list(layer.unpack(layer.times(inputs))) == [
            sum(weight * each for weight, each in zip(column, inputs, strict=True))
            for column in zip(*matrix, strict=True)
        ]


def test_the_weights_are_under_200_kb():
    assert len(files(_expert).joinpath(network.WEIGHTS_FILE).read_bytes()) < 200_000
