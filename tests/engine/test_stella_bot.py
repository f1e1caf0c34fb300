from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from startable_engine import decision, stella
from startable_engine.stella import Card, CustomCard, Options, Result, Reveal, built_in_deck
from startable_engine.stella._association import fit
from startable_engine.stella._bot import _appeal

standard = stella.BOTS["standard"]


def card(description, *tags):
    return Card("custom", description, None, None, tags)


def choosing(word, cards, seat=0, results=()):
    """A seat's decision when `cards` start the grid, and the rest of it means nothing."""
    state, _ = stella.start(4, "seed")
    known = decision(stella, state, seat)
    grid = (*cards, *[card("…")] * (15 - len(cards)))
    return replace(known, table=replace(known.table, word=word, grid=grid, results=results))


def marks(known, seed=0):
    return set(standard(known, Random(seed)).positions)


def finished(bots, seed, options=None):
    rng = Random(seed)
    state, _ = stella.start(len(bots), str(seed), options, seed % len(bots))
    while waiting := stella.waiting_on(state):
        seat = waiting[0]
        action = stella.BOTS[bots[seat]](decision(stella, state, seat), rng)
        state, _ = stella.play(state, seat, action)
    return state


def shared_marks(tables):
    """The mean intersection over union of two seats' marks in a round."""
    return fmean(
        len({*one} & {*other}) / len({*one, *other})
        for table in tables
        for result in table.results
        for one, other in combinations(result.marks, 2)
    )


def scores(bots, seed, options=None):
    return stella.outcome(finished(bots, seed, options)).scores


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("word", ["Melody", "旋律", "A love song", "楽しい音楽"])
def test_it_marks_the_built_in_cards_that_fit_a_word_in_either_language(word, language):
    deck = {each.id: each for each in built_in_deck(language=language).cards}
    ids = ["octopus-orchestra", "flamingo-ball", "wolf-mask", "desert-ship", "keyhole-eye"]
    fits = [fit(word, deck[each]) for each in ids]
    assert min(fits[:2]) > 1.5 * max(fits[2:])
    assert fits.index(max(fits)) in marks(choosing(word, [deck[each] for each in ids]))


@pytest.mark.parametrize(
    ("word", "fitting"),
    [
        ("Voyage", card("Two boats ride the waves")),
        ("航海", card("波に揺れる二そうの舟")),
        ("Voyage", card("No. 7", "Sea")),
        ("Teapots", card("A teapot, upside down")),
        ("TEAPOT", card("No. 7", *["x" * 40] * 19, "teapot")),
        ("赤いポスト", card("丘の上のポストに雪が積もる")),
        ("Happiness", card("Everyone is laughing")),
        ("château", card("Un CHÂTEAU de sable")),
        ("Aiko's day", card("IMG 0042 Aiko")),
        ("🐋", Card("custom", "No. 7", "🐋🎈", None, ())),
    ],
)
def test_it_reads_custom_cards_and_words(word, fitting):
    assert fit(word, fitting) > 0.15
    assert all(0 in marks(choosing(word, [fitting]), seed) for seed in range(5))


@pytest.mark.parametrize(
    ("word", "description"),
    [("Cat", "A cathedral"), ("Car", "A caring nurse"), ("The teapot", "The anvil")],
)
def test_a_part_of_a_word_or_a_filler_word_is_no_match(word, description):
    assert fit(word, card(description)) < 0.15


@pytest.mark.parametrize("word", ["Xyzzy", "ぴよ", " ", "(.*[", "the"])
def test_it_makes_a_few_guesses_when_nothing_fits(word):
    known = choosing(word, built_in_deck().cards[:5])
    assert {len(marks(known, seed)) for seed in range(20)} <= {2, 3, 4}


def test_it_marks_fewer_cards_when_its_rivals_do_for_fear_of_the_dark():
    def count_after(rivals_marks):
        past = Result(1, "Hope", (tuple(range(rivals_marks)),) * 4, None, (), (0,) * 4, (0,) * 4)
        known = choosing("Voyage", [card("A voyage")] * 15, results=(past,) * 3)
        return sum(len(marks(known, seed)) for seed in range(20))

    assert count_after(5) < count_after(9)


def test_it_reveals_its_safest_mark_first():
    known = choosing("Voyage", [card("An anvil"), card("No. 7", "sea"), card("A boat")])
    for left, safest in ([0, 1, 2], 1), ([0, 2], 2):
        scouting = replace(known, pick=None, legal_actions=tuple(map(Reveal, left)))
        assert {standard(scouting, Random(seed)) for seed in range(5)} == {Reveal(safest)}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_bots_at_one_table_share_about_half_of_their_marks(language):
    games = [finished(["standard"] * 4, n, Options(language=language)) for n in range(40)]
    assert shared_marks([stella.view(game) for game in games]) <= 0.55


def test_a_bots_taste_lasts_from_round_to_round_and_differs_by_seat_and_by_deal():
    cards = built_in_deck().cards

    def appeal_of_middle_row(seat, top=20, bottom=30):
        grid = [*cards[top : top + 5], *cards[:5], *cards[bottom : bottom + 5]]
        # The best fit is spared from taste, so keep it out of the row that is compared.
        grid[0] = card("A voyage")
        return tuple(_appeal(choosing("Voyage", grid).table, seat)[5:10])

    assert appeal_of_middle_row(0) == appeal_of_middle_row(0, top=40)
    assert len({appeal_of_middle_row(s, bottom=b) for s in range(4) for b in (30, 50)}) == 8


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_no_seat_is_bolder_than_another(players):
    """Nerve decides who wins, and shows in far fewer games than the wins do."""
    games = [finished(["standard"] * players, n) for n in range(40)]
    rounds = [result.marks for game in games for result in game.results]
    counts = [fmean(len(marks[seat]) for marks in rounds) for seat in range(players)]
    assert max(counts) - min(counts) < 0.5


@pytest.mark.parametrize("seat", range(4))
def test_no_taste_overlooks_an_obvious_card(seat):
    for word, theme in ("Melody", "music"), ("Midnight", "night"), ("Treasure", "wealth"):
        assert 0 in marks(choosing(word, [card("No. 7", theme), *built_in_deck().cards[:14]], seat))


def test_the_same_randomness_gives_the_same_game():
    assert scores(["standard"] * 3, 1) == scores(["standard"] * 3, 1)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_it_finishes_a_game_with_the_largest_custom_cards(players):
    cards = tuple(CustomCard(str(n), "海" * 200, tags=("x" * 40,) * 20) for n in range(30))
    options = Options(cards=cards, words=("海", "Voyage", "x" * 40, "?"))
    assert len(scores(["standard"] * players, 1, options)) == players


@pytest.mark.parametrize("language", ["en", "ja"])
def test_two_of_them_score_half_as_much_again_as_two_random_bots(language):
    games = [scores(["standard", "random"] * 2, n, Options(language=language)) for n in range(60)]
    assert sum(sum(game[0::2]) for game in games) >= 1.5 * sum(sum(game[1::2]) for game in games)
