"""Picture cards, the decks that hold them, and the addresses of their pictures."""

from collections.abc import Iterable
from urllib.parse import quote

from msgspec import Struct

BUILT_IN_DECK = "base-1"
GRID_PATH = "/v1/games/stella/grid.jpg"


class Card(Struct, frozen=True):
    """A picture card."""

    id: str
    """Unique in its deck. `avoid` and the grid image name a card by this."""
    description: str
    """What the picture shows, to use as its alternative text."""
    emoji: str | None
    """A stand-in for the picture, or `null` if the card has none."""
    image_url: str | None
    """The picture, or `null` if the card has none. Resolve it against the API's origin."""
    tags: tuple[str, ...]
    """What the picture brings to mind, for bots to read."""


class Deck(Struct, frozen=True):
    """Cards and words, in the order from which they are shuffled."""

    id: str
    cards: tuple[Card, ...]
    words: tuple[str, ...]
    """The clues, of which a game draws one for each round."""


def grid_image_url(deck: str, card_ids: Iterable[str]) -> str:
    """Where the service draws these cards of a deck. For one card, that is its picture alone."""
    of_deck = "" if deck == BUILT_IN_DECK else f"deck={quote(deck, safe='')}&"
    return f"{GRID_PATH}?{of_deck}cards={','.join(card_ids)}"
