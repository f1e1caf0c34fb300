"""Dealing around cards and words that a table has already seen."""

import pytest

from startable_engine import shuffled, stella
from startable_engine.stella._state import face_up, faces

DECK = stella.built_in_deck()
IDS = [card.id for card in DECK.cards]


def dealt(options, seed="s"):
    state, _ = stella.start(3, seed, options)
    cards = [*state.grid, *(card for row in state.pile for card in face_up(row))]
    return [card.id for card in faces(state, cards)], list(state.words)


def own(cards, words):
    custom = tuple(stella.CustomCard(f"c{number}", "A card") for number in range(cards))
    return stella.Options(cards=custom, words=tuple(f"w{number}" for number in range(words)))


def test_avoided_cards_and_words_sink_in_their_shuffled_order():
    cards, words = shuffled(IDS, "s", "cards"), shuffled(DECK.words, "s", "words")
    avoid = stella.Avoid((*cards[59::-1], "unknown"), (words[2], f" {words[0].upper()} ", "zzz"))
    assert dealt(stella.Options(avoid=avoid)) == (
        [*cards[60:], *cards[:6]],
        [words[1], *words[3:6]],
    )


def test_avoiding_everything_or_nothing_is_the_plain_deal():
    assert stella.Options(avoid=stella.Avoid()) == stella.Options()
    assert dealt(stella.Options(avoid=stella.Avoid(tuple(IDS), DECK.words))) == dealt(None)


def test_fresh_options_avoid_the_latest_deal_first():
    second = stella.fresh_options(stella.Options(), "one")
    third = stella.fresh_options(second, "two")
    (cards_1, words_1), (cards_2, words_2) = dealt(None, "one"), dealt(second, "two")
    assert second.avoid == stella.Avoid(tuple(cards_1), tuple(words_1))
    assert third.avoid == stella.Avoid((*cards_2, *cards_1[:24]), (*words_2, *words_1))


@pytest.mark.parametrize(("cards", "words", "avoided"), [(45, 10, (15, 2)), (31, 4, (1, 0))])
def test_thirty_cards_and_eight_words_are_always_left(cards, words, avoided):
    options = own(cards, words)
    for seed in "abc":
        options = stella.fresh_options(options, seed)
        assert (len(options.avoid.cards), len(options.avoid.words)) == avoided


def test_the_smallest_deck_avoids_nothing():
    assert stella.fresh_options(own(30, 8), "s") == own(30, 8)
