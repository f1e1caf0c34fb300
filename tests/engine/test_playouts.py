"""What every registered game must hold to."""

from collections import Counter

import msgspec
import pytest

from startable_engine import GAMES, IllegalMove, stella
from startable_engine.stella._state import face_up
from tests.support.playouts import EVERY_ACTION, TABLES, playout


def startups_conserves(state):
    held = [card for each in state.investors for card in each.hand + each.portfolio]
    cards = Counter([*held, *state.removed, *state.deck, *(card for card, _ in state.market)])
    assert cards == {company: company for company in range(5, 11)}
    chips = [each.chips for each in state.investors] + [chips for _, chips in state.market]
    assert sum(chips) == 10 * len(state.investors)
    assert min(chips) >= 0
    holders = Counter(company for each in state.investors for company in each.anti_monopoly)
    assert holders == {company: 1 for each in state.investors for company in each.portfolio}


def stella_conserves(state):
    table = stella.view(state)
    assert len({card.id for card in table.grid}) == 15
    assert len(set(state.grid).union(*map(face_up, state.pile))) == 35 - 5 * table.round
    assert len({reveal.position for reveal in table.reveals}) == len(table.reveals)
    assert all(score >= 0 for result in table.results for score in result.scores)


CONSERVES = {"startups": startups_conserves, "stella": stella_conserves}


def is_offered(game, state, seat, action):
    if pick := game.pick(state, seat):
        return action.__struct_config__.tag == pick.type
    return action in game.legal_actions(state, seat)


@pytest.mark.parametrize(("id", "players"), TABLES)
def test_nothing_is_made_or_lost_and_the_game_ends(id, players):
    game = GAMES[id]
    for seed in range(20):
        for state, _ in playout(game, players, seed):
            CONSERVES[id](state)
            assert (game.outcome(state) is None) == bool(game.waiting_on(state))
        assert game.outcome(state).winners


@pytest.mark.parametrize(("id", "players"), TABLES)
def test_exactly_the_offered_actions_are_accepted(id, players):
    game = GAMES[id]
    for state, _ in playout(game, players, seed=players):
        for seat in range(players):
            legal = game.legal_actions(state, seat)
            assert len(set(legal)) == len(legal)
            assert set(legal) <= set(EVERY_ACTION)
            assert bool(legal or game.pick(state, seat)) == (seat in game.waiting_on(state))
            for action in EVERY_ACTION:
                try:
                    game.play(state, seat, action)
                except IllegalMove:
                    assert not is_offered(game, state, seat, action)
                else:
                    assert is_offered(game, state, seat, action)


@pytest.mark.parametrize(("id", "players"), TABLES)
def test_states_are_immutable_repeatable_and_survive_storage(id, players):
    game = GAMES[id]
    steps = list(playout(game, players, seed=1))
    assert steps == list(playout(game, players, seed=1))
    for step in steps:
        stored = msgspec.msgpack.encode(step)
        restored = msgspec.msgpack.decode(stored, type=tuple[game.State, tuple[game.Fact, ...]])
        assert restored == step
        assert hash(restored) == hash(step)  # nothing mutable is hashable


@pytest.mark.parametrize("id", GAMES)
def test_a_fact_is_told_the_same_way_from_any_later_state(id):
    game = GAMES[id]
    steps = list(playout(game, 3, seed=2))
    last, _ = steps[-1]
    for state, facts in steps:
        for fact in facts:
            assert game.tell(state, fact, 1, "ABC") == game.tell(last, fact, 1, "ABC")
