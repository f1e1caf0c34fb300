"""Picture cards and the decks that hold them."""

from msgspec import Struct


class Card(Struct, frozen=True):
    """A picture card. `image_url` resolves against the API's origin."""

    id: str
    description: str
    emoji: str | None
    image_url: str | None
    tags: tuple[str, ...]


class Deck(Struct, frozen=True):
    """A built-in deck. Its ids, its words and their order never change."""

    id: str
    cards: tuple[Card, ...]
    words: tuple[str, ...]
