"""How well a card fits a word, judged from the card's text.

English and Japanese are read at once: a table may mix its own words with built-in cards, or the
reverse, and a bot is not told which.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice
from math import prod
from typing import NamedTuple

from startable_engine.stella import _deck
from startable_engine.stella._cards import Card
from startable_engine.stella._spelling import Spellings, Text, parts_of
from startable_engine.stella._vectors import Vector, closeness, known_words

# How strongly each kind of evidence ties a card to a word, from 0 to 1.
NAMED = 0.9  # the card's text has the word itself, or one that means the same
TAGGED = 0.85  # the card is tagged with one of a built-in word's themes
KINDRED = 0.08  # the card is tagged with a theme that often goes with them
# Each list comes strongest first, and each of its items has this share of the last one's weight.
THEME_FADE = 0.7  # a word's themes
TAG_FADE = 0.9  # a card's tags
RELATED_FADE = 0.5  # the three words on a card that are closest in meaning

# Closeness, as `_vectors` measures it.
SAME_MEANING = 0.6
EVOKES = 0.25  # of a word to a theme's name
HINTS = 0.8  # the share of its closeness to a word's theme that counts as closeness to the word

# A move runs inside a request, so a card's text is read only this far. Whole tags always count.
MOST_CHARACTERS, MOST_WORDS = 240, 24

Link = tuple[str, float]  # through which theme or word, and how strongly

_THEMES, _WORDS = _deck.themes(), _deck.words()
_THEME_NAMED = {name: theme for theme, names in _THEMES.items() for name in names.values()}
_BUILT_IN = {text.lower(): word for word in _WORDS for text in word.text.values()}


class _Clue(NamedTuple):
    """What is known of a round's word."""

    meanings: list[tuple[Vector, float]]  # each with its weight
    spellings: Spellings  # of all that has no vector
    themes: tuple[str, ...] = ()
    kindred: tuple[str, ...] = ()


class _Reading(NamedTuple):
    """What is known of a card."""

    text: Text
    words: dict[str, Vector]
    themes: dict[str, Vector]  # those of its tags that are built-in themes
    tags: list[str]  # with each built-in theme in English


def fit(word: str, card: Card) -> float:
    """From 0, when nothing links the card to the word, towards 1, when anyone would mark it."""
    return combined(strength for _, strength in links(word, card))


def combined(strengths: Iterable[float]) -> float:
    """Combine the strengths as independent chances that the card fits."""
    return 1 - prod([1 - strength for strength in strengths])


def links(word: str, card: Card) -> list[Link]:
    """All that ties the card to the word."""
    clue, reading = _clue(word), _reading(card)
    found = [(theme, KINDRED) for theme in clue.kindred if theme in reading.tags]
    for rank, theme in enumerate(clue.themes):
        if theme in reading.tags:
            found.append((theme, TAGGED * THEME_FADE**rank * TAG_FADE ** reading.tags.index(theme)))
    if word.lower() in reading.tags or clue.spellings.occur_in(reading.text):
        found.append((word, NAMED))
    return found + _related(clue, reading)


def _related(clue: _Clue, reading: _Reading) -> list[Link]:
    """The card's words that are closest in meaning to the clue."""
    # The themes of a built-in word have already been compared with a card's.
    words = reading.words if clue.themes else reading.words | reading.themes
    closest = dict.fromkeys(words, 0.0)
    for meaning, weight in clue.meanings:
        for word, vector in words.items():
            if (near := weight * closeness(meaning, vector)) > closest[word]:
                closest[word] = near
    best = sorted(closest, key=closest.__getitem__, reverse=True)[:3]
    # Squaring leaves little of the closeness that any two words have by chance.
    return [
        (word, NAMED * RELATED_FADE**rank * min(closest[word] / SAME_MEANING, 1) ** 2)
        for rank, word in enumerate(best)
    ]


def evoked(word: str) -> tuple[str, ...]:
    """Up to four themes that a word brings to mind, strongest first."""
    clue = _clue(word)
    if clue.themes or not clue.meanings:
        return clue.themes
    near = {
        theme: max(closeness(meaning, vector) for meaning, _ in clue.meanings)
        for theme, vector in _theme_vectors().items()
    }
    return tuple(theme for theme, _ in Counter(near).most_common(4) if near[theme] >= EVOKES)


@lru_cache(maxsize=512)
def _clue(word: str) -> _Clue:
    text = Text(word)
    if built_in := _BUILT_IN.get(text.folded):
        return _built_in_clue(text, built_in)
    known = dict(islice(known_words(text), 4))
    unknown = [term for term in (text.folded, *parts_of(text)[:4]) if term not in known]
    return _Clue([(vector, 1) for vector in known.values()], Spellings(unknown))


def _built_in_clue(text: Text, word: _deck.WordEntry) -> _Clue:
    # A phrase means more than its parts: "Upside down" is not about "down".
    english, themes = word.text["en"], word.themes
    known = [] if " " in english else [(vector, 1.0) for _, vector in known_words(Text(english))]
    hints = [(_theme_vectors()[theme], HINTS * THEME_FADE**n) for n, theme in enumerate(themes[:2])]
    companions = Counter(c for theme in themes[:2] for c in _companions(theme) if c not in themes)
    kindred = tuple(theme for theme, _ in companions.most_common(5))
    return _Clue(known + hints, Spellings([] if known else [text.folded]), themes, kindred)


@lru_cache(maxsize=2048)  # every bot reads the same grid, at every move
def _reading(card: Card) -> _Reading:
    # Lowering Japanese is slow, and changes nothing.
    tags = [tag.lower() if tag.isascii() else _THEME_NAMED.get(tag, tag) for tag in card.tags]
    themes = {tag: _theme_vectors()[tag] for tag in tags if tag in _THEMES}
    other_tags = [tag for tag in tags if tag not in themes]
    text = Text(" ".join([card.description, card.emoji or "", *other_tags])[:MOST_CHARACTERS])
    return _Reading(text, dict(islice(known_words(text), MOST_WORDS)), themes, tags)


@cache
def _companions(theme: str) -> list[str]:
    """The themes of each built-in word that has this one."""
    return [other for word in _WORDS if theme in word.themes for other in word.themes]


@cache
def _theme_vectors() -> dict[str, Vector]:
    return {theme: vector for theme in _THEMES for _, vector in known_words(Text(theme))}
