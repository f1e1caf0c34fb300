"""The log has one entry for each version. It is stored by position, like the session."""

from msgspec import Struct

from startable_engine.hosting import BaseAction, BaseFact


class Reseated(Struct, frozen=True, array_like=True, tag=0):
    seat: int
    name: str | None
    bot: str | None
    token_replaced: bool
    previous_name: str | None  # lets older events keep the names of their time


class Began(Struct, frozen=True, array_like=True, tag=1):
    previous_seats: tuple[int, ...]
    seats: tuple[tuple[str | None, str | None], ...]  # (name, bot), for the record


class RanOut(Struct, frozen=True, array_like=True, tag=2):
    seat: int


class Rematched(Struct, frozen=True, array_like=True, tag=3):
    id: str


Note = Reseated | Began | RanOut | Rematched


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One version. Its events are its `notes`, then its `facts`, then the end if it is `final`."""

    facts: tuple[BaseFact, ...] = ()
    move: tuple[int, BaseAction] | None = None
    notes: tuple[Note, ...] = ()
    final: bool = False
