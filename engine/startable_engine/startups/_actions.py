"""The four moves. A turn is a `Draw` or a `Take`, then an `Invest` or a `Discard`."""

from typing import Annotated

from msgspec import Meta

from startable_engine.hosting import BaseAction

Company = Annotated[int, Meta(ge=5, le=10)]


class Draw(BaseAction, frozen=True, tag="draw"):
    """Put a chip on each market card that you could take, and draw from the deck."""


class Take(BaseAction, frozen=True, tag="take"):
    """Take a market card, and the chips on it."""

    index: Annotated[int, Meta(ge=0)]
    """The card's place in the table's `market`, from 0."""


class Invest(BaseAction, frozen=True, tag="invest"):
    """Put a card from your hand face up in your portfolio."""

    company: Company
    """The card's company, from 5 to 10."""


class Discard(BaseAction, frozen=True, tag="discard"):
    """Put a card from your hand at the end of the market."""

    company: Company
    """The card's company, from 5 to 10. It cannot be the table's `taken`."""


Action = Draw | Take | Invest | Discard
