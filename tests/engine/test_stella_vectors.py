"""What the bot makes of other people's words and photos. These examples are model-labelled."""

import sys
from importlib.resources import files

import pytest

from startable_engine.stella import Card, _deck
from startable_engine.stella._association import evoked, fit
from startable_engine.stella._spelling import Text
from startable_engine.stella._vectors import known_words
from tests.support.shell import run

# A word, and the one photo among these that it should bring to mind, in English and in Japanese.
PAIRS = [
    ("Cold", "Sledging in the snow", "寒い", "雪の日のそり遊び"),
    ("Pets", "Our dog in the garden", "ペット", "庭のいぬ"),
    ("Hungry", "Pizza for dinner", "空腹", "夕食のピザ"),
    ("Athlete", "The football final", "スポーツ", "サッカーの決勝"),
    ("Tired", "Asleep in bed", "眠い", "ベッドで寝る"),
    ("Homework", "First day of school", "宿題", "小学校の教室"),
    ("Fruit", "Picking apples", "くだもの", "りんご狩り"),
    ("Concert", "Playing the piano", "コンサート", "ピアノの練習"),
    ("Marriage", "The bride and groom", "結婚", "花嫁のドレス"),
    ("Ocean", "Boats on the beach", "海", "砂浜のボート"),
    ("Transport", "The train to Kyoto", "乗り物", "京都行きの電車"),
    ("Hospital", "A visit from the doctor", "病院", "お医者さんの診察"),
]
ENGLISH, JAPANESE = [pair[:2] for pair in PAIRS], [pair[2:] for pair in PAIRS]


def photo(description):
    return Card("photo", description, None, None, ())


@pytest.mark.parametrize("words", [ENGLISH, JAPANESE], ids=["en", "ja"])
@pytest.mark.parametrize("photos", [ENGLISH, JAPANESE], ids=["en", "ja"])
def test_a_word_finds_its_photo_in_either_language(words, photos):
    cards = [photo(description) for _, description in photos]
    missed = [
        word
        for (word, _), wanted in zip(words, cards, strict=True)
        if max(cards, key=lambda card: fit(word, card)) != wanted
    ]
    assert len(missed) <= 2, missed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("IMG 0042 The PUPPIES", ["puppy"]),
        ("ＤＯＧ", ["dog"]),  # noqa: RUF001
        ("ﾋﾟｻﾞの夜🐋", ["ピザ", "夜", "🐋"]),
        ("白いねこが見ている", ["白い", "ねこ", "見"]),
        ("xyzzy 강아지", []),
    ],
)
def test_words_are_found_however_they_are_typed(text, words):
    assert [word for word, _ in known_words(Text(text))] == words


def test_any_word_evokes_the_themes_that_it_is_close_to():
    assert all(evoked(f"The {theme}")[0] == theme for theme in _deck.themes())
    assert (evoked("Ocean")[0], evoked("Xyzzy")) == ("sea", ())


def test_the_vectors_are_small_and_are_not_read_until_a_bot_needs_them():
    folder = files("startable_engine") / "stella" / "vectors"
    assert sum(len(file.read_bytes()) for file in folder.iterdir()) <= 3_000_000
    script = """
from startable_engine import stella
stella.view(stella.start(3, "seed")[0])
print(stella._vectors._dictionary.cache_info().currsize)
"""
    assert run(sys.executable, "-c", script).strip() == "0"
