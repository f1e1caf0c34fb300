"""Which cards and words a game is played with."""

from collections import Counter
from typing import Annotated, Literal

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
from startable_engine.stella._state import CARDS_DEALT, ROUNDS

Word = Annotated[str, plain_text(40)]
CardId = Annotated[str, plain_text(64)]
WebAddress = Annotated[str, web_address(500)]


class CustomCard(Strict, frozen=True):
    """A card of your own. Nothing fetches `image_url`; bots read `description` and `tags`."""

    id: CardId
    description: Annotated[str, plain_text(200)]
    image_url: WebAddress | None = None
    emoji: Annotated[str, plain_text(32)] | None = None
    tags: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()


class Avoid(Strict, frozen=True):
    """Cards, by id, and words that are dealt only if the rest run out."""

    cards: Annotated[tuple[CardId, ...], Meta(max_length=1000)] = ()
    words: Annotated[tuple[Word, ...], Meta(max_length=1000)] = ()


class Options(BaseOptions, frozen=True):
    """The built-in `deck` in a `language`. Your own `words` or `cards` replace that part of it.

    What `avoid` names goes to the bottom of its pile after the shuffle.
    """

    deck: Literal["base-1"] = "base-1"
    language: Language = "en"
    words: Annotated[tuple[Word, ...], Meta(min_length=ROUNDS, max_length=500)] | None = None
    cards: (
        Annotated[tuple[CustomCard, ...], Meta(min_length=CARDS_DEALT, max_length=200)] | None
    ) = None
    avoid: Avoid | UnsetType = UNSET

    def __post_init__(self) -> None:
        # An unset field is not encoded, so release 1.1 can read options that avoid nothing.
        if not (self.avoid and (self.avoid.cards or self.avoid.words)):
            force_setattr(self, "avoid", UNSET)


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
        return
    if len(options.cards) < CARDS_DEALT:
        raise InvalidSetup(f"`cards` needs at least {CARDS_DEALT} cards.")
    [(commonest, times)] = Counter(card.id for card in options.cards).most_common(1)
    if times > 1:
        raise InvalidSetup(f"Each of `cards` needs its own id, but {times} have `{commonest}`.")
