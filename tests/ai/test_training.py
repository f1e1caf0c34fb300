"""Training's copies of the rules, the bots and the network must agree with the engine's."""

import sys
from ctypes import c_double
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from startable_engine import decision, startups
from startable_engine.shuffle import shuffled
from startable_engine.startups import Discard, Draw, Invest, Take, _expert
from startable_engine.startups._deal import CARDS
from startable_engine.startups._expert import features
from startable_engine.startups._expert import network as engine
from training import experience, ppo
from training.__main__ import main
from training.export import engine_weights
from training.games import GAME, MAX_PLAYERS, OVER, Games, Player, native
from training.network import Outputs

ONLY_GAME = np.array([0])


def number(action, table):
    """Training's number for a move."""
    match action:
        case Draw():
            return 0
        case Take(index):
            return 1 + table.market[index].company - 5
        case Invest(company):
            return 7 + company - 5
        case Discard(company):
            return 13 + company - 5


def dealt_alike(players, seed):
    state, _ = startups.start(players, str(seed), first_seat=seed % players)
    games = Games([players], [[Player.LEARNER] * MAX_PLAYERS], np.random.default_rng(seed))
    games.state = np.zeros(1, GAME)
    games.state[["random_state", "players", "turn"]] = 1, players, seed % players
    games.state["cards"] = np.array(shuffled(CARDS, str(seed), "round-1")) - 5
    native().deal(games.state.ctypes)
    return state, games


def side_by_side(players, seed):
    """Play a round by both sets of rules, yielding each position, and compare the results."""
    state, games = dealt_alike(players, seed)
    rng = np.random.default_rng(seed)
    while waiting := startups.waiting_on(state):
        known = decision(startups, state, waiting[0])
        assert games.state["turn"] == known.seat
        yield known, games
        allowed = _expert.allowed_moves(known)
        move = number(allowed[rng.integers(len(allowed))], known.table)
        action = next(each for each in allowed if number(each, known.table) == move)
        state, _ = startups.play(state, known.seat, action)
        native().play(games.state.ctypes, move)
    [game], outcome = games.state, startups.outcome(state)
    assert game["phase"] == OVER
    assert (tuple(game["scores"][:players]), game["winner"]) == (outcome.scores, *outcome.winners)


@pytest.fixture(scope="module")
def network():
    """A network whose outputs are as large as a trained one's."""
    network = ppo.untrained(np.random.default_rng(1))
    network.weights["output"] *= 10
    return network


@pytest.mark.parametrize("players", range(3, 8))
def test_the_rules_and_features_are_the_engines(players):
    for seed in range(12):
        for known, games in side_by_side(players, seed):
            seen = games.observe(ONLY_GAME)
            expected = features.describe(known.table, known.seat)
            assert (seen.companies[0].tolist(), seen.table[0].tolist()) == expected
            allowed = _expert.allowed_moves(known)
            assert {*np.flatnonzero(seen.allowed)} == {number(a, known.table) for a in allowed}


@pytest.mark.parametrize("players", range(3, 8))
def test_the_standard_bot_is_the_engines(players):
    for seed in range(4):
        for known, games in side_by_side(players, seed):
            move = native().standard_move(games.state.ctypes, c_double(0))
            # Rounding may break a tie either way, so the engine's bot gets a tiny push towards it.
            options = [
                each
                for each in known.legal_actions
                if known.table.taken is None or isinstance(each, Invest)
            ]
            pushes = iter([1e-9 * (number(each, known.table) == move) for each in options])
            rng = SimpleNamespace(uniform=lambda *_, pushes=pushes: next(pushes))
            assert number(startups.BOTS["standard"](known, rng), known.table) == move


def test_the_engine_runs_the_network_that_was_trained(network):
    exported = engine.Network(engine_weights(network))
    unit = engine.WEIGHT_UNIT * engine.INPUT_UNIT
    for known, games in side_by_side(5, seed=1):
        [preferences] = network.forward(games.observe(ONLY_GAME)).preferences
        merit = _expert.judge(known, exported)
        for action in known.legal_actions:
            expected = preferences[number(action, known.table)]
            assert merit(action) / unit == pytest.approx(expected, abs=0.1)


def test_the_gradients_match_the_effect_of_small_changes(network, monkeypatch):
    rng = np.random.default_rng(2)
    positions = experience.mixed_tables(8, rng).observe(np.arange(8))
    exact = {name: matrix.astype(float) for name, matrix in network.weights.items()}
    monkeypatch.setattr(network, "weights", exact)
    slopes = Outputs(*(rng.normal(size=each.shape) for each in network.forward(positions)))

    def loss():
        return sum((a * b).sum() for a, b in zip(network.forward(positions), slopes, strict=True))

    before = loss()
    gradients = network.backward(slopes)
    for name, matrix in exact.items():
        change = rng.normal(0, 1e-8, matrix.shape)
        matrix += change
        assert loss() - before == pytest.approx((gradients[name] * change).sum(), rel=1e-3), name
        matrix -= change


def test_a_seed_gives_the_same_weights_every_time(tmp_path, monkeypatch):
    monkeypatch.setattr(ppo, "GAMES_PER_ITERATION", 100)

    def trained(seed):
        output = tmp_path / "weights.msgpack"
        arguments = ["--iterations=1", f"--seed={seed}", f"--output={output}"]
        monkeypatch.setattr(sys, "argv", ["training", *arguments])
        main()
        return msgspec.msgpack.decode(output.read_bytes())

    assert trained(1) == trained(1) != trained(2)
