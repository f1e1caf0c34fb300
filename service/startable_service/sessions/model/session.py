"""A session's present state.

Fields are stored by position, less any defaults at the end. So a new field goes last, with a
default, and raises `codec.FORMAT`. Times are milliseconds since the epoch.
"""

from typing import Literal

from msgspec import Struct

from startable_engine.hosting import GAMES, AnyGame, BaseState, Language

Status = Literal["lobby", "active", "finished"]


class Seat(Struct, frozen=True, array_like=True, omit_defaults=True):
    name: str | None = None
    bot: str | None = None
    token: bytes | None = None  # a digest
    player: str | None = None  # the app's id for the person, kept after they leave a game
    timeouts: int = 0  # in a row; counted only for `bot_after_timeouts`
    replaced: bool = False  # a bot has it because its person was absent for `replace_after`

    @property
    def open(self) -> bool:
        return self.name is None


class OpenDecision(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A seat that must move, and for how long the table will wait."""

    seat: int
    opened: int  # the version that opened it
    deadline: int | None
    replaceable_at: int | None = None  # from then on, other players may hand the seat to a bot


class App(Struct, frozen=True, array_like=True):
    """The app that a session belongs to, and what it asked for."""

    name: str
    group: str | None
    metadata: dict[str, str]
    language: Language
    remind_seconds: int | None


class Session(Struct, frozen=True, array_like=True, kw_only=True, omit_defaults=True):
    game_id: str  # first, because it decides the type of `state`
    id: str
    seats: tuple[Seat, ...]
    host: bytes  # a digest
    invite: bytes | None  # a digest, or `None` while it is revoked
    salt: bytes  # tokens are derived from it, so that a retry gets the same ones
    seed: str
    seed_supplied: bool
    first_seat: int
    move_seconds: int | None
    trusted: bool  # made with an API key
    version: int = 0
    expires_at: int = 0
    state: BaseState | None = None
    decisions: tuple[OpenDecision, ...] = ()
    moves: int = 0
    seat_changes: int = 0  # with none, no bot can have finished the game for a person
    rematch: str | None = None
    bot_after_timeouts: int | None = None
    app: App | None = None
    created_at: int = 0  # 0 if it was stored without one
    unused: bool = False  # holds its place, since stored sessions have a value here
    private: bool = False
    replace_after: int | None = None
    paused_at: int | None = None
    finished_at: int | None = None
    # Those who have asked for changes, and how many each: a seat's number, or `None` for the host.
    changes_asked: tuple[tuple[int | None, int], ...] = ()

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_id]

    @property
    def status(self) -> Status:
        return "lobby" if self.state is None else "active" if self.decisions else "finished"

    @property
    def deadline(self) -> int | None:
        return min([d.deadline for d in self.decisions if d.deadline], default=None)

    @property
    def replaceable_at(self) -> int | None:
        return min([d.replaceable_at for d in self.decisions if d.replaceable_at], default=None)

    @property
    def names(self) -> tuple[str | None, ...]:
        return tuple([seat.name for seat in self.seats])

    @property
    def dealt(self) -> BaseState:
        """The game's state, where it is known to have started."""
        assert self.state is not None, "the session is still a lobby"
        return self.state

    def decision_of(self, seat: int) -> OpenDecision | None:
        for decision in self.decisions:
            if decision.seat == seat:
                return decision
        return None
