"""A session as it stands. It is stored by position: add new fields last, with defaults."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from startable_engine import GAMES, Game

State = TypeVar("State")
AnyGame = Game[Any, Any, Any, Any, Any]
Status = Literal["lobby", "active", "finished"]


class Seat(Struct, frozen=True, array_like=True):
    name: str | None = None
    bot: str | None = None
    token: bytes | None = None  # a digest

    @property
    def open(self) -> bool:
        return self.name is None


class Waiting(Struct, frozen=True, array_like=True):
    """A decision that a seat faces."""

    seat: int
    opened: int  # the version that opened it
    deadline: int | None


class Session(Struct, Generic[State], frozen=True, array_like=True, kw_only=True):
    game: str  # first, so that a reader can learn the type of the rest
    id: str
    seats: tuple[Seat, ...]
    host: bytes  # a digest, like `invite`
    invite: bytes
    salt: bytes  # for the tokens that a retry must be able to make again
    seed: str
    seed_supplied: bool
    first_seat: int
    move_seconds: int | None
    trusted: bool  # made with an API key
    version: int = 0
    expires_at: int = 0
    state: State | None = None
    waiting: tuple[Waiting, ...] = ()
    moves: int = 0
    changes: int = 0  # to seats and the invite
    rematch: str | None = None

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def status(self) -> Status:
        return "lobby" if self.state is None else "active" if self.waiting else "finished"

    @property
    def deadline(self) -> int | None:
        return min([w.deadline for w in self.waiting if w.deadline], default=None)
