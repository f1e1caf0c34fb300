"""Which cards and words a game is played with."""

import re
from collections import Counter
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import force_setattr, replace

from startable_engine.game import InvalidSetup
from startable_engine.hosting import (
    BaseOptions,
    Language,
    Strict,
    folded,
    plain_text,
    trimmed,
    web_address,
)
from startable_engine.stella._cards import BUILT_IN_DECK, GRID_PATH, Card
from startable_engine.stella._state import CARDS_DEALT, ROUNDS

_MOST_ITEMS_MENDED = 2000  # a longer list is refused anyway
_ONE_LINE = re.compile(r"\A[^\r\n\t]+\Z")
_LONGEST_ADDRESS = 500
_ON_THE_WEB = web_address(_LONGEST_ADDRESS).pattern
_ON_THIS_SERVER = rf"^{re.escape(GRID_PATH)}\?[!-~]+\Z"

Word = Annotated[str, plain_text(40)]
CardId = Annotated[str, plain_text(64)]
Address = Annotated[
    str, Meta(max_length=_LONGEST_ADDRESS, pattern=f"{_ON_THE_WEB}|{_ON_THIS_SERVER}")
]


class CustomCard(Strict, frozen=True):
    """A card of your own."""

    id: CardId
    """Different for each card. A whole number is read as its digits."""
    description: Annotated[str, plain_text(200)]
    """What the picture shows. Bots read it, and players see it if there is no picture."""
    image_url: Address | None = None
    """An http or https address, which the server never fetches, or one from an operator's deck."""
    emoji: Annotated[str, plain_text(32)] | None = None
    """A stand-in for the picture."""
    tags: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()
    """What the picture brings to mind, strongest first, for bots to read."""

    def face(self) -> Card:
        """The card as a table shows it."""
        return Card(self.id, self.description, self.emoji, self.image_url, tuple(self.tags))

    @staticmethod
    def mend(fields: dict[str, Any]) -> None:
        """Take a card as a spreadsheet exports it, with numbers for text and "" for nothing."""
        for name in "id", "description":
            if name in fields:
                fields[name] = _as_text(fields[name])
        for name in "image_url", "emoji", "tags":
            if fields.get(name) == "":
                del fields[name]
        _mend_list(fields, "tags")


class Avoid(Strict, frozen=True):
    """Cards and words that are dealt only if the rest run out."""

    cards: Annotated[tuple[CardId, ...], Meta(max_length=1000)] = ()
    """Ids of cards. Any that the deck lacks are ignored."""
    words: Annotated[tuple[Word, ...], Meta(max_length=1000)] = ()
    """Words, which match whatever their case, width or spacing."""

    @staticmethod
    def mend(fields: dict[str, Any]) -> None:
        _mend_list(fields, "cards")
        _mend_list(fields, "words")


class Options(BaseOptions, frozen=True):
    """The cards and the words to play with."""

    deck: Annotated[str, plain_text(64)] = BUILT_IN_DECK
    """An id from `GET /v1/games/stella/decks`. The default is the built-in deck."""
    language: Language = "en"
    """The language of the built-in words, descriptions and tags."""
    words: Annotated[tuple[Word, ...], Meta(min_length=ROUNDS, max_length=500)] | None = None
    """Your own clues, or `null` for the deck's. With no `seed`, repeats are dropped."""
    cards: (
        Annotated[tuple[CustomCard, ...], Meta(min_length=CARDS_DEALT, max_length=200)] | None
    ) = None
    """Your own cards, or `null` for the deck's."""
    avoid: Avoid | UnsetType = UNSET
    """What goes to the bottom of its pile after the shuffle."""

    def __post_init__(self) -> None:
        # An unset field is not encoded, so avoiding nothing is the same request as leaving it out.
        if not (self.avoid and (self.avoid.cards or self.avoid.words)):
            force_setattr(self, "avoid", UNSET)

    @staticmethod
    def mend(fields: dict[str, Any]) -> None:
        _mend_list(fields, "words")


def _mend_list(fields: dict[str, Any], name: str) -> None:
    """Take a list that was split from a file: trim its items, and drop the blank ones.

    A list that is valid as it stands is left alone, since a record must be dealt as it was played.
    """
    items = fields.get(name)
    if type(items) is not list or len(items) > _MOST_ITEMS_MENDED:
        return
    if not all(type(item) is str and _ONE_LINE.search(item) for item in items):
        texts = (trimmed(item) if type(item) is str else _as_text(item) for item in items)
        fields[name] = [text for text in texts if text != ""]


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def tidy(options: Options) -> Options:
    """Trim the words, and drop blanks and repeats, unless that would leave too few."""
    firsts: dict[str, str] = {}
    for word in options.words or ():
        if reading := folded(word):
            firsts.setdefault(reading, trimmed(word))
    return replace(options, words=tuple(firsts.values())) if len(firsts) >= ROUNDS else options


def check_options(options: Options) -> None:
    if options.words is not None and len(options.words) < ROUNDS:
        raise InvalidSetup(f"`words` needs at least {ROUNDS} words, one for each round.")
    if options.cards is None:
        if options.deck != BUILT_IN_DECK:  # the service writes out the cards of its operator's
            raise InvalidSetup(f"There is no built-in deck `{options.deck}`, so give its `cards`.")
        return
    if len(options.cards) < CARDS_DEALT:
        raise InvalidSetup(f"`cards` needs at least {CARDS_DEALT} cards.")
    [(commonest, times)] = Counter(card.id for card in options.cards).most_common(1)
    if times > 1:
        raise InvalidSetup(f"Each of `cards` needs its own id, but {times} have `{commonest}`.")
