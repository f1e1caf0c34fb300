from typing import Annotated

from msgspec import Meta

import startable_engine
from startable_engine.hosting import BaseAction, BaseFact, BaseOptions, BaseState, BaseTable


class Options(BaseOptions, frozen=True):
    """There are none."""


class Draw(BaseAction, frozen=True, tag="draw"):
    """Draw the card that has `depth` others on top of it."""

    depth: Annotated[int, Meta(ge=0)]


class State(BaseState, frozen=True):
    deck: tuple[int, ...]
    cards: tuple[int, ...]  # by seat; 0 until drawn
    turn: int


class Fact(BaseFact, frozen=True, tag=0):
    seat: int
    card: int


class Table(BaseTable, frozen=True, tag="highcard"):
    """`card` is the viewer's own."""

    deck_size: int
    drawn: tuple[bool, ...]
    card: int | None


class Drew(startable_engine.Event, frozen=True, tag="drew"):
    """A seat drew. Only it is told the `card`."""

    seat: int
    card: int | None


Action = Draw
Event = Drew
