"""How well a card fits a word, judged from the card's text and from what words evoke.

The built-in deck's themes serve as general knowledge, in both languages at once: a table may mix
its own words with built-in cards, or the reverse, and a bot is not told which.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from startable_engine.stella import _deck
from startable_engine.stella._cards import Card

# How strongly each kind of evidence ties a card to a word, from 0 to 1.
NAMED = 0.9  # the card's text has the word itself
TAGGED = 0.85  # the card is tagged with one of the word's themes
HINTED = 0.4  # the card's text has a cue for one of those themes
KINDRED = 0.08  # the card is tagged with a theme that often goes with them
# A word's themes and a card's tags come strongest first; each has this share of the last's weight.
THEME_FADE = 0.7
TAG_FADE = 0.9
# A move runs inside a request, so a card's text is read only this far. Whole tags always count.
SKIM = 240

Link = tuple[str | None, float]  # through which theme, if any, and how strongly

_SPACED_WORD = re.compile(r"[0-9a-zß-ӿ]+")  # Latin, Greek and Cyrillic
_UNSPACED_WORD = re.compile(r"[一-鿿々]+|[ァ-ー]{2,}")  # a run of kanji, or of katakana
_FILLER = frozenset(
    {"a", "an", "and", "at", "by", "for", "in", "is", "it", "of", "on", "s", "the", "to", "with"}
)


class _Text:
    """Text, made ready to search."""

    def __init__(self, text: str) -> None:
        self.folded = text.lower().strip()
        self.words = _SPACED_WORD.findall(self.folded)


class _Cues:
    """Terms to look for: as whole words where a script has spaces, and anywhere in Japanese."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._fragments: list[str] = []
        for term in terms:
            if _SPACED_WORD.fullmatch(term):
                self._words.update(_inflections(term))
            elif term:
                self._fragments.append(term)

    def occur_in(self, text: _Text) -> bool:
        return not self._words.isdisjoint(text.words) or any(
            map(text.folded.__contains__, self._fragments)
        )


class _Meaning(NamedTuple):
    names: _Cues
    themes: tuple[str, ...]
    kindred: tuple[str, ...]


def _inflections(word: str) -> tuple[str, ...]:
    if len(word) <= 3:  # or "car" would find "caring"
        return word, f"{word}s"
    stem = word.removesuffix("e")
    return word, word.removesuffix("s"), f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing"


_THEMES = _deck.themes()
_THEME_NAMED = {name: key for key, theme in _THEMES.items() for name in theme.name.values()}
_THEME_CUES = {
    key: _Cues(" ".join([*theme.name.values(), *theme.cues.values()]).split())
    for key, theme in _THEMES.items()
}
_WORDS = _deck.words()
_EVOKED = {text.lower(): word.themes for word in _WORDS for text in word.text.values()}
_COMPANIONS = {
    key: [other for word in _WORDS if key in word.themes for other in word.themes]
    for key in _THEMES
}


def fit(word: str, card: Card) -> float:
    """From 0, when nothing links the card to the word, towards 1, when anyone would mark it."""
    return combined(strength for _, strength in links(word, card))


def combined(strengths: Iterable[float]) -> float:
    """Combine the strengths as independent chances that the card fits."""
    return 1 - prod([1 - strength for strength in strengths])


def evoked(word: str) -> tuple[str, ...]:
    """The themes that a word brings to mind, strongest first."""
    return _meaning(word).themes


def links(word: str, card: Card) -> list[Link]:
    """All that ties the card to the word."""
    names, themes, kindred = _meaning(word)
    # Lowering Japanese is slow, and changes nothing.
    tags = [tag.lower() if tag.isascii() else tag for tag in card.tags]
    tagged = list(map(_THEME_NAMED.get, tags))
    other_tags = [tag for tag in tags if tag not in _THEME_NAMED]
    text = _Text(" ".join([card.description, card.emoji or "", *other_tags])[:SKIM])

    found: list[Link] = [(theme, KINDRED) for theme in kindred if theme in tagged]
    if word.lower() in other_tags or names.occur_in(text):
        found.append((None, NAMED))
    for rank, theme in enumerate(themes):
        strength = THEME_FADE**rank
        if theme in tagged:
            found.append((theme, strength * max(HINTED, TAGGED * TAG_FADE ** tagged.index(theme))))
        elif _THEME_CUES[theme].occur_in(text):
            found.append((theme, strength * HINTED))
    return found


@lru_cache(maxsize=512)
def _meaning(word: str) -> _Meaning:
    text = _Text(word)
    if themes := _EVOKED.get(text.folded):
        # A known phrase means more than its parts: "Upside down" is not about "down".
        terms = [text.folded]
    else:
        parts = text.words + _UNSPACED_WORD.findall(text.folded)
        terms = [text.folded, *[part for part in parts if part not in _FILLER][:4]]
        themes = _guess_themes(text, terms)
    companions = Counter(c for theme in themes[:2] for c in _COMPANIONS[theme] if c not in themes)
    kindred = tuple(theme for theme, _ in companions.most_common(5))
    return _Meaning(_Cues(terms), themes, kindred)


def _guess_themes(text: _Text, terms: list[str]) -> tuple[str, ...]:
    named = [_THEME_NAMED[term] for term in terms if term in _THEME_NAMED]
    cued = [theme for theme, cues in _THEME_CUES.items() if cues.occur_in(text)]
    known = [theme for term in terms for theme in _EVOKED.get(term, ())]
    return tuple(dict.fromkeys(named + cued + known))[:4]
