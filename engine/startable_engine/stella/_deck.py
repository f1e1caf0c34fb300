"""The built-in deck, read from its data files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from startable_engine.hosting import Language
from startable_engine.stella._cards import BUILT_IN_DECK, Card, Deck

T = TypeVar("T")
Translated = dict[Language, str]


class CardEntry(Struct, frozen=True, forbid_unknown_fields=True):
    emoji: str
    description: Translated
    themes: tuple[str, ...]


class WordEntry(Struct, frozen=True, forbid_unknown_fields=True):
    text: Translated
    themes: tuple[str, ...]


@cache
def built_in_deck(deck: str = BUILT_IN_DECK, language: Language = "en") -> Deck:
    """The built-in deck in one language. Raises `KeyError` for any other id."""
    if deck != BUILT_IN_DECK:
        raise KeyError(deck)
    vocabulary = themes()
    cards = tuple(
        Card(
            id=card_id,
            description=entry.description[language],
            emoji=entry.emoji,
            image_url=f"/v1/games/stella/cards/{card_id}",
            tags=tuple(vocabulary[theme][language] for theme in entry.themes),
        )
        for card_id, entry in read("cards", dict[str, CardEntry]).items()
    )
    return Deck(id=deck, cards=cards, words=tuple(word.text[language] for word in words()))


def themes() -> dict[str, Translated]:
    """The vocabulary that links cards to words: each theme, with its names."""
    return read("themes", dict[str, Translated])


def words() -> list[WordEntry]:
    """The clue words, with the themes that each evokes."""
    return read("words", dict[str, list[WordEntry]])["words"]


def read(name: str, shape: type[T]) -> T:
    """One of the deck's data files, checked against its shape."""
    path = files("startable_engine") / "stella" / "decks" / BUILT_IN_DECK / f"{name}.toml"
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), shape)
