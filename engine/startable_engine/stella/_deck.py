"""The built-in decks, read from the data files under `decks/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from startable_engine.hosting import Language
from startable_engine.stella._cards import Card, Deck

DECKS = ("base-1",)

T = TypeVar("T")
Translated = dict[Language, str]


class CardEntry(Struct, frozen=True, forbid_unknown_fields=True):
    emoji: str
    description: Translated
    themes: tuple[str, ...]


class ThemeEntry(Struct, frozen=True, forbid_unknown_fields=True):
    name: Translated
    cues: Translated


class WordEntry(Struct, frozen=True, forbid_unknown_fields=True):
    text: Translated
    themes: tuple[str, ...]


@cache
def built_in_deck(deck: str = "base-1", language: Language = "en") -> Deck:
    """A built-in deck in one language. Raises `KeyError` for an unknown deck."""
    vocabulary = themes(deck)
    cards = tuple(
        Card(
            id=card_id,
            description=entry.description[language],
            emoji=entry.emoji,
            image_url=f"/v1/games/stella/cards/{card_id}",
            tags=tuple(vocabulary[theme].name[language] for theme in entry.themes),
        )
        for card_id, entry in read(deck, "cards", dict[str, CardEntry]).items()
    )
    return Deck(id=deck, cards=cards, words=tuple(word.text[language] for word in words(deck)))


def themes(deck: str) -> dict[str, ThemeEntry]:
    """The vocabulary that links cards to words."""
    return read(deck, "themes", dict[str, ThemeEntry])


def words(deck: str) -> list[WordEntry]:
    """The clue words, with the themes that each evokes."""
    return read(deck, "words", dict[str, list[WordEntry]])["words"]


def read(deck: str, name: str, shape: type[T]) -> T:
    """One of a deck's data files, checked against its shape."""
    if deck not in DECKS:
        raise KeyError(deck)
    path = files("startable_engine") / "stella" / "decks" / deck / f"{name}.toml"
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), shape)
