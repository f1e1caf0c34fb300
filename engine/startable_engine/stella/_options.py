"""Which cards and words a game is played with."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta

from startable_engine._common import Request
from startable_engine._text import END, plain_text
from startable_engine.game import InvalidSetup
from startable_engine.stella._cards import Language
from startable_engine.stella._state import CARDS_DEALT, ROUNDS

Word = Annotated[str, plain_text(40)]
WebAddress = Annotated[
    str, Meta(max_length=500, pattern=rf"^https?://[^\u0000-\u0020\u007f-\u009f]+{END}")
]


class CustomCard(Request, frozen=True):
    """A card of your own. Nothing fetches `image_url`; bots read `description` and `tags`."""

    id: Annotated[str, plain_text(64)]
    description: Annotated[str, plain_text(200)]
    image_url: WebAddress | None = None
    emoji: Annotated[str, plain_text(32)] | None = None
    tags: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()


class Options(Request, frozen=True):
    """The built-in `deck` in a `language`. Your own `words` or `cards` replace that part of it."""

    deck: Literal["base-1"] = "base-1"
    language: Language = "en"
    words: Annotated[tuple[Word, ...], Meta(min_length=ROUNDS, max_length=500)] | None = None
    cards: (
        Annotated[tuple[CustomCard, ...], Meta(min_length=CARDS_DEALT, max_length=200)] | None
    ) = None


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
