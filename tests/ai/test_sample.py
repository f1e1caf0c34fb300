"""What `sample` must hold to, in every registered game."""

from collections import Counter
from math import sqrt
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from startable_engine import GAMES, decision, decision_from_view, startups, stella
from startable_engine.stella._state import face_up, faces
from tests.support.client import any_move, ok, people
from tests.support.playouts import playout

# Some of the custom ids and words are also built-in ones, which must not then be dealt again.
CARDS = tuple(
    stella.CustomCard(card.id, f"No. {number}")
    for number, card in enumerate(stella.built_in_deck().cards[:40])
)
WORDS = ("freedom", "Home", "Teapot", "Anvil")
STELLAS = {
    "ja": stella.Options(language="ja"),
    "own words": stella.Options(language="ja", words=WORDS),
    "own cards": stella.Options(language="ja", cards=CARDS),
    "all own": stella.Options(cards=CARDS, words=WORDS),
}
TABLES = [
    *[
        pytest.param(game, players, None, id=f"{id}-{players}")
        for id, game in GAMES.items()
        for players in (game.INFO.min_players, game.INFO.max_players)
    ],
    pytest.param(startups, 4, startups.Options(rounds=4), id="match"),
    *[pytest.param(stella, 4, options, id=name) for name, options in STELLAS.items()],
]


def decisions(game, players, seed, options=None):
    for state, _ in playout(game, players, seed, options):
        for seat in game.waiting_on(state):
            yield state, decision(game, state, seat)


def played_out(game, state, rng):
    while waiting := game.waiting_on(state):
        action = game.BOTS["random"](decision(game, state, waiting[0]), rng)
        state, _ = game.play(state, waiting[0], action)
    return state


def worlds(game, known, count=1500):
    rng = Random(1)
    return [game.sample(known, rng) for _ in range(count)]


def assert_frequencies(seen, chances, trials):
    """Each thing came up as often as its chance says, within four standard deviations."""
    counts = Counter(seen)
    assert counts.keys() <= chances.keys()
    for thing, chance in chances.items():
        assert abs(counts[thing] - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_a_world_gives_the_same_decision_and_plays_to_its_end(game, players, options):
    rng = Random(players)
    for number, (state, known) in enumerate(decisions(game, players, players, options)):
        world = game.sample(known, rng)
        assert decision(game, world, known.seat) == known
        assert (game.view(world), game.waiting_on(world)) == (
            game.view(state),
            game.waiting_on(state),
        )
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(world), type=game.State) == world
        if number % 20 == 0:
            assert game.outcome(played_out(game, world, rng)).winners


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_generator_alone_decides_the_world(game):
    _, known = next(decisions(game, game.INFO.min_players, seed=1))
    assert game.sample(known, Random(1)) == game.sample(known, Random(1))
    assert game.sample(known, Random(1)) != game.sample(known, Random(2))


@pytest.mark.parametrize("game", [startups, stella])
def test_a_seat_with_no_move_is_refused(game):
    *_, (last, _) = playout(game, 3, seed=1)
    with pytest.raises(ValueError, match="Seat 1 has no move"):
        game.sample(decision(game, last, 1), Random(1))


def test_startups_unseen_cards_are_as_likely_in_any_hidden_place():
    state, known = list(decisions(startups, 4, seed=3))[31]
    rivals = [seat for seat in range(4) if seat != known.seat]

    def places(state):
        return [state.removed, state.deck, *[state.investors[seat].hand for seat in rivals]]

    hidden = Counter(sum(places(state), ()))
    chances = {company: count / hidden.total() for company, count in hidden.items()}
    sampled, rng = list(map(places, worlds(startups, known))), Random(2)
    assert all(Counter(sum(world, ())) == hidden for world in sampled)
    for place in range(5):
        assert_frequencies([rng.choice(world[place]) for world in sampled], chances, 1500)
    for depth in 0, -1:
        assert_frequencies([world[1][depth] for world in sampled], chances, 1500)


def test_startups_later_rounds_are_dealt_afresh():
    match = decisions(startups, 3, 1, startups.Options(rounds=4))
    state, known = next((s, d) for s, d in match if d.table.deck_size == 0)

    def next_deck(world):
        return startups.play(world, known.seat, known.legal_actions[0])[0].deck

    assert len({next_deck(world) for world in [state, *worlds(startups, known, 20)]}) == 21


def test_startups_turn_limit_is_as_near_as_the_table_shows_and_never_nearer():
    nothing_taken = True
    for state, known in decisions(startups, 3, seed=4):
        turns = startups.sample(known, Random(1)).turns_done
        assert turns == state.turns_done if nothing_taken else turns <= state.turns_done
        nothing_taken &= known.table.taken is None
    assert not nothing_taken


def test_stellas_hidden_marks_fall_evenly_among_the_unrevealed_cards():
    _, known = next(each for each in decisions(stella, 4, 2) if len(each[1].table.reveals) == 3)
    sampled = worlds(stella, known)
    for rival in known.table.players[: known.seat] + known.table.players[known.seat + 1 :]:
        shown = {each.position: int(rival.seat in each.seats) for each in known.table.reveals}
        chance = (rival.count - sum(shown.values())) / 12
        marks = [mark for world in sampled for mark in world.seekers[rival.seat].marks]
        assert_frequencies(marks, dict.fromkeys(range(15), chance) | shown, 1500)


def test_stellas_secret_counts_and_later_cards_and_words_fall_evenly():
    state, _ = stella.play(stella.start(3, "seed")[0], 1, stella.Select((0,)))
    sampled = worlds(stella, decision(stella, state, 0))
    counts = [len(world.seekers[1].marks) for world in sampled]
    assert_frequencies(counts, dict.fromkeys(range(1, 11), 0.1), 1500)

    deck = stella.built_in_deck()
    spare = set(range(len(deck.cards))) - set(state.grid)
    cards = [card for world in sampled for card in face_up(world.pile[0])]
    assert_frequencies(cards, dict.fromkeys(spare, 5 / len(spare)), 1500)
    unheard = set(deck.words) - {state.words[0]}
    words = [word for world in sampled for word in world.words[1:]]
    assert_frequencies(words, dict.fromkeys(unheard, 3 / len(unheard)), 1500)


@pytest.mark.parametrize("options", STELLAS.values(), ids=STELLAS)
def test_stellas_worlds_differ_from_the_truth_only_in_its_secrets(options):
    rng = Random(1)
    for seed in range(3):
        for state, known in decisions(stella, 5, seed, options):
            world = stella.sample(known, rng)
            pairs = zip(world.seekers, state.seekers, strict=True)
            seekers = tuple(replace(guess, marks=true.marks) for guess, true in pairs)
            assert replace(world, seekers=seekers, pile=state.pile, words=state.words) == state

            cards = faces(world, sum(map(face_up, world.pile), world.grid))
            assert len({card.id for card in cards}) == 35 - 5 * world.round
            assert len({word.lower() for word in world.words}) == 4


def with_new_fields(value):
    if isinstance(value, dict):
        return {name: with_new_fields(each) for name, each in value.items()} | {"novelty": 1}
    return list(map(with_new_fields, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("id", GAMES)
def test_a_servers_view_gives_the_engines_decision(api, id):
    game, rng = GAMES[id], Random(1)
    table = api.create(id, people(game.INFO.min_players), seed="seed")
    state, _ = game.start(game.INFO.min_players, "seed")
    assert decision_from_view(game, table.view()) is None
    while waiting := game.waiting_on(state):
        view = table.view(seat := waiting[-1])
        assert decision_from_view(game, view) == decision(game, state, seat)
        assert decision_from_view(game, with_new_fields(view)) == decision(game, state, seat)
        move = any_move(view, rng)
        view = ok(table.act(seat, move))
        state, _ = game.play(state, seat, msgspec.convert(move, game.Action))
        assert (decision_from_view(game, view) is None) == (seat not in game.waiting_on(state))


def test_what_is_not_a_view_of_the_game_is_refused():
    for wrong in {"game": "stella"}, {"code": "not_found", "status": 404}:
        with pytest.raises(ValueError, match="not a View of Startups"):
            decision_from_view(startups, wrong)
