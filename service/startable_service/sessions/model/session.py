"""A session's present state. Fields are stored by position, less any defaults at the end."""

from typing import Literal

from msgspec import Struct

from startable_engine.hosting import GAMES, AnyGame, BaseState, Language

Status = Literal["lobby", "active", "finished"]


class Seat(Struct, frozen=True, array_like=True, omit_defaults=True):
    name: str | None = None
    bot: str | None = None
    token: bytes | None = None  # a digest
    # Added in format 2.
    player: str | None = None  # the app's id for the person, kept after they leave a game
    timeouts: int = 0  # in a row; counted only for `bot_after_timeouts`
    # Added in format 3.
    replaced: bool = False  # a bot has it because its person was absent for `replace_after`

    @property
    def open(self) -> bool:
        return self.name is None


class OpenDecision(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A decision that a seat faces."""

    seat: int
    opened: int  # the version that opened it
    deadline: int | None
    # Added in format 3.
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
    host: bytes  # a digest, like `invite`
    invite: bytes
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
    changes: int = 0  # to seats, the invite and the clock
    rematch: str | None = None
    # Added in format 2.
    bot_after_timeouts: int | None = None
    app: App | None = None
    created_at: int = 0  # set only for an app's session, to order its listing
    # Added in format 3.
    format_3: bool = False  # never unset, since the log may hold what only format 3 has
    private: bool = False
    replace_after: int | None = None

    @property
    def format(self) -> int:
        """The oldest format that can hold this session, so that the most releases can read it."""
        return 3 if self.format_3 else 2 if self.app or self.bot_after_timeouts else 1

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_id]

    @property
    def status(self) -> Status:
        return "lobby" if self.state is None else "active" if self.decisions else "finished"

    @property
    def deadline(self) -> int | None:
        if self.move_seconds is None:
            return None
        return min([d.deadline for d in self.decisions if d.deadline], default=None)

    @property
    def replaceable_at(self) -> int | None:
        if self.replace_after is None:
            return None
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
