import hashlib
import re
from collections import Counter

import msgspec
import pytest

from startable_engine.stella import Options, _deck, built_in_deck

LANGUAGES = ["en", "ja"]


@pytest.mark.parametrize(
    ("language", "digest"),
    [
        ("en", "d6cd3c1aca31bee08c5a2ca0258f41a88dc4d1eed1f3e2b628bf5ab6acebfaee"),
        ("ja", "c652812f982b95aeae30bf8b05d2bc3a939cbcb82ed7086f18109b260eeb19b9"),
    ],
)
def test_ids_words_and_their_order_never_change(language, digest):
    # Stored games and records are dealt from this order. To change it, add another deck.
    deck = built_in_deck("base-1", language)
    listing = "\n".join([*(card.id for card in deck.cards), *deck.words])
    assert hashlib.sha256(listing.encode()).hexdigest() == digest


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_deck_has_84_different_cards_and_110_different_words(language):
    deck = built_in_deck(language=language)
    assert len(deck.cards) == len({card.description for card in deck.cards}) == 84
    assert len(deck.words) == len({word.lower() for word in deck.words}) == 110


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_deck_keeps_the_limits_of_a_custom_one(language):
    deck = msgspec.to_builtins(built_in_deck(language=language))
    cards = [card | {"image_url": None} for card in deck["cards"]]
    msgspec.convert({"cards": cards, "words": deck["words"]}, Options)


def test_a_card_has_a_kebab_case_id_a_picture_and_three_or_four_emoji():
    for card in built_in_deck().cards:
        assert re.fullmatch(r"[a-z]+(-[a-z]+)+", card.id)
        assert card.image_url == f"/v1/games/stella/cards/{card.id}"
        assert len(re.sub("\u200d.|\ufe0f", "", card.emoji)) in (3, 4), card.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_descriptions_tags_and_words_are_in_the_asked_language(language):
    deck = built_in_deck(language=language)
    texts = [text for card in deck.cards for text in (card.description, *card.tags)]
    assert {text.isascii() for text in (*texts, *deck.words)} == {language == "en"}


def test_each_word_suggests_several_cards_and_each_card_several_words():
    cards, words = built_in_deck().cards, _deck.words()
    links = [(w.text["en"], c.id) for w in words for c in cards if set(w.themes) & set(c.tags)]
    cards_for, words_for = Counter(word for word, _ in links), Counter(card for _, card in links)
    assert min(cards_for[word.text["en"]] for word in words) >= 8
    assert min(words_for[card.id] for card in cards) >= 8


def test_every_theme_has_its_own_names_and_is_on_a_card_and_a_word():
    themes = _deck.themes()
    assert len({name for names in themes.values() for name in names.values()}) == 2 * len(themes)
    assert {tag for card in built_in_deck().cards for tag in card.tags} == set(themes)
    assert {theme for word in _deck.words() for theme in word.themes} == set(themes)


@pytest.mark.parametrize("deck", ["base-2", "", "../decks/base-1"])
def test_an_unknown_deck_is_a_key_error(deck):
    with pytest.raises(KeyError):
        built_in_deck(deck)
