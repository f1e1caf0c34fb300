"""The log has one entry for each version. It is stored by position, like the session."""

from typing import Generic, TypeVar

from msgspec import Struct

Action = TypeVar("Action")
Fact = TypeVar("Fact")


class SeatChanged(Struct, frozen=True, array_like=True, tag=0):
    seat: int
    name: str | None
    bot: str | None
    token_replaced: bool
    previous_name: str | None  # lets older events keep the names of their time


class Started(Struct, frozen=True, array_like=True, tag=1):
    previous_seats: tuple[int, ...]
    seats: tuple[tuple[str | None, str | None], ...]  # (name, bot), for the record


class TimedOut(Struct, frozen=True, array_like=True, tag=2):
    seat: int


class RematchCreated(Struct, frozen=True, array_like=True, tag=3):
    id: str


Note = SeatChanged | Started | TimedOut | RematchCreated


class Entry(Struct, Generic[Action, Fact], frozen=True, array_like=True, omit_defaults=True):
    """One version. Its events are its `notes`, then its `facts`, then the end if it is `final`."""

    facts: tuple[Fact, ...] = ()
    move: tuple[int, Action] | None = None
    notes: tuple[Note, ...] = ()
    final: bool = False
