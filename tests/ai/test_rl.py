import copy
import sys
from random import Random
from types import ModuleType

import numpy as np
import pytest
from msgspec.structs import replace
from pettingzoo.test import api_test, seed_test

from startable_engine import GAMES, IllegalMove, InvalidSetup, decision, rl, startups, stella
from startable_engine.rl import _numbering
from tests.support.shell import run
from tests.support.twins import twin

CARDS = [{"id": str(n), "description": "A card", "tags": ["Sea"]} for n in range(30)]
SETUPS = [
    ("startups", 3, {}),
    ("startups", 7, {"rounds": 4}),
    ("stella", 3, {"cards": CARDS, "words": ["Voyage", "b", "c", "d"]}),
    ("stella", 6, {"language": "ja"}),
]
MARK, DONE = 15, 30


def started(game, players=4, seed=1, **options):
    env = rl.env(game, players, **options)
    env.reset(seed=seed)
    return env


def allowed(observation):
    return np.flatnonzero(observation["action_mask"]).tolist()


def steps(env, rng):
    """Play at random, and pause before each step and at the end."""
    yield
    while not env.terminations[env.agent_selection]:
        env.step(rng.choice(allowed(env.observe(env.agent_selection))))
        yield


def seen(env, seat):
    return {name: array.tolist() for name, array in env.observe(f"player_{seat}").items()}


@pytest.mark.filterwarnings("error::UserWarning", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("game", "players", "options"), SETUPS)
def test_it_passes_pettingzoos_own_tests(game, players, options):
    api_test(rl.env(game, players, **options))
    seed_test(lambda: rl.env(game, players, **options), num_cycles=30)


@pytest.mark.parametrize("id", ["startups", "stella"])
def test_an_observation_is_the_same_whatever_the_secrets(id):
    """Each seat sees the same in a world that differs in all that it may not know."""
    game, rng = GAMES[id], Random(1)
    env = started(id, **({"rounds": 4} if id == "startups" else {}))
    table, changed = env.unwrapped, 0
    for _ in steps(env, rng):
        mover, viewer = env.possible_agents.index(env.agent_selection), rng.randrange(4)
        for seat in {mover, viewer}:
            other = copy.copy(table)
            other._state = twin(table._state, seat, rng)
            other._chosen = table._chosen if seat == mover else [rng.randrange(15)]
            assert seen(other, seat) == seen(table, seat)
            rival = (seat + 1) % 4
            changed += game.view(other._state, rival) != game.view(table._state, rival)
    assert changed > 30


def test_startups_numbers_are_as_documented():
    env, state = started("startups", 3), startups.start(3, "1")[0]
    moves = [startups.Draw(), *map(startups.Invest, range(5, 11))]
    moves += [*map(startups.Discard, range(5, 11)), *map(startups.Take, range(31))]
    assert env.action_space("player_0").n == len(moves)
    rng = Random(1)
    while waiting := startups.waiting_on(state):
        [seat] = waiting
        numbers = allowed(env.observe(f"player_{seat}"))
        assert {moves[n] for n in numbers} == set(startups.legal_actions(state, seat))
        env.step(number := rng.choice(numbers))
        state, _ = startups.play(state, seat, moves[number])
    assert [info["score"] for info in env.infos.values()] == list(startups.outcome(state).scores)


def test_startups_observation_puts_the_viewer_first():
    env = started("startups", 3, seed=5)
    hand = startups.view(startups.start(3, "5")[0], 0).hand
    assert seen(env, 0)["observation"][:6] == [hand.count(company) for company in range(5, 11)]
    for number in 0, 7 + hand[0] - 5, 0:  # draw, discard, and the next seat pays to draw
        env.step(number)
    chips = [seen(env, seat)["observation"][-6:-3] for seat in range(3)]
    assert chips == [[10, 9, 10], [9, 10, 10], [10, 10, 9]]


def test_the_largest_market_fits():
    env = started("startups", 3)
    state = env.unwrapped._state
    full = replace(state, deck=state.deck[:1], market=tuple((c, 0) for c in state.deck[1:]))
    env.unwrapped._state = full
    assert allowed(env.observe("player_0")) == list(range(13, 43))
    assert env.observation_space("player_0").contains(env.observe("player_0"))


def test_stellas_selection_goes_a_mark_at_a_time():
    env = started("stella", 3)
    assert allowed(env.observe("player_0")) == list(range(MARK, DONE))
    assert allowed(env.observe("player_1")) == []
    env.step(MARK + 14)
    assert allowed(env.observe("player_0")) == [*range(MARK, MARK + 14), DONE]
    assert seen(env, 0)["observation"][-15:] == [0] * 14 + [1]
    for position in range(9):
        env.step(MARK + position)
    assert allowed(env.observe("player_0")) == [DONE]
    for number in DONE, MARK, DONE, MARK, DONE:
        env.step(number)
    assert allowed(env.observe("player_0")) == [*range(9), 14]


def test_the_reward_comes_at_the_end_and_a_shared_win_is_split():
    env, rewards = started("stella", 3), {}
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, info = env.last()
        assert over or (rewards[agent], info) == (0, {})
        numbers = allowed(observation)  # the first two seats think alike, and the third falls
        mine = DONE if DONE in numbers else None if over else numbers[-(agent == "player_2")]
        env.step(mine)
    assert rewards == {"player_0": 0.5, "player_1": 0.5, "player_2": 0}


@pytest.mark.parametrize("number", [DONE, 0, -1, 99])
def test_a_masked_action_is_refused_and_changes_nothing(number):
    env = started("stella")
    before = seen(env, 0)
    with pytest.raises(IllegalMove, match=f"allows action 15, 16, .* or 29, not {number}"):
        env.step(number)
    assert seen(env, 0) == before


def test_one_seed_decides_a_run_of_different_games():
    def deals(seed):
        env = started("stella", seed=seed)
        return [(seen(env, 0), env.reset())[0] for _ in range(3)]

    first = deals(1)
    assert first == deals(np.int64(1)) != deals(2)
    assert first[0] != first[1] != first[2]


def test_a_copy_plays_on_alone():
    env = started("startups")
    before, other = seen(env, 0), copy.deepcopy(env)
    other.step(0)
    assert seen(env, 0) == before != seen(other, 0)


def test_it_renders_a_spectators_table_in_the_games_language():
    env = started("stella", 3, render_mode="ansi", language="ja")
    table = stella.view(stella.start(3, "1", stella.Options(language="ja"))[0])
    assert env.render() == stella.WORDS["ja"].table(table, env.possible_agents, None)


@pytest.mark.parametrize("id", ["startups", "stella"])
def test_a_policy_plays_the_same_game_as_a_bot_and_in_the_environment(id):
    def policy(observation):
        numbers = np.flatnonzero(observation["action_mask"])
        return numbers[int(observation["observation"].sum()) % len(numbers)]

    env, game, bot = started(id), GAMES[id], rl.bot(id, policy)
    while not env.terminations[env.agent_selection]:
        env.step(policy(env.last()[0]))
    state, _ = game.start(4, "1")
    while waiting := game.waiting_on(state):
        state, _ = game.play(state, waiting[0], bot(decision(game, state, waiting[0]), Random()))
    assert state == env.unwrapped._state


@pytest.mark.parametrize(
    ("game", "arguments", "cause"),
    [
        ("chess", {}, "'startups' or 'stella', not 'chess'"),
        ("stella", {"players": 7}, "3 to 6 players"),
        ("startups", {"round": 4}, "unknown field `round`"),
        ("startups", {"rounds": 2}, "rounds"),
        ("startups", {"render_mode": "human"}, "'ansi' or None"),
    ],
)
def test_a_wrong_setup_names_its_cause(game, arguments, cause):
    with pytest.raises(InvalidSetup, match=cause):
        rl.env(game, **arguments)


def test_a_game_with_no_encoding_says_what_it_needs(monkeypatch):
    monkeypatch.setattr(_numbering, "GAMES", {"nim": ModuleType("nim")})
    with pytest.raises(InvalidSetup, match=r"`nim` has no environment: .* nim\._encoding"):
        rl.env("nim")


def test_without_the_extra_the_engine_works_and_rl_says_what_to_install():
    script = """
import sys
sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
import startable_engine
try:
    import startable_engine.rl
except ImportError as error:
    print(error)
"""
    assert "startable_engine.rl needs" in run(sys.executable, "-c", script)
