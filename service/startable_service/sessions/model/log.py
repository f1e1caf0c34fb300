"""A session's log, with one entry for each version.

An entry holds the game's facts, and notes of what happened outside the rules. Fields are stored by
position, as the session's are.
"""

from msgspec import Struct

from startable_engine.hosting import BaseAction, BaseFact


class Reseated(Struct, frozen=True, array_like=True, tag=0):
    """A seat got another person, bot or token."""

    seat: int
    name: str | None
    bot: str | None
    token_replaced: bool
    previous_name: str | None  # so that earlier events can use the earlier name


class Began(Struct, frozen=True, array_like=True, tag=1):
    """The game was dealt."""

    previous_seats: tuple[int, ...]  # each seat's number in the lobby
    seats: tuple[tuple[str | None, str | None], ...]  # (name, bot), for the record


class RanOut(Struct, frozen=True, array_like=True, tag=2):
    """A seat ran out of time, so the clock made this entry's move."""

    seat: int


class Rematched(Struct, frozen=True, array_like=True, tag=3):
    """A rematch was made, as the session with this id."""

    id: str


class Renamed(Struct, frozen=True, array_like=True, tag=4):
    """A seat got another name, and kept everything else."""

    seat: int
    name: str
    bot: str | None
    previous_name: str


class ClockChanged(Struct, frozen=True, array_like=True, tag=5):
    """The host changed the time for each decision, or the wait before a player can be replaced.

    The previous values let history show the earlier clock.
    """

    move_seconds: int | None
    previous_seconds: int | None
    replace_after: int | None = None  # `None` if it stayed as it was
    previous_replace_after: int | None = None


class Paused(Struct, frozen=True, array_like=True, tag=6):
    """The host paused the game."""

    at: int


class Resumed(Struct, frozen=True, array_like=True, tag=7):
    """The pause was ended."""


Note = Reseated | Began | RanOut | Rematched | Renamed | ClockChanged | Paused | Resumed


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One version. Its events are its `notes`, then its `facts`, then the end if it is `final`."""

    facts: tuple[BaseFact, ...] = ()
    move: tuple[int, BaseAction] | None = None
    notes: tuple[Note, ...] = ()
    final: bool = False
