"""The protocol that a game implements, and the words that all games share."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

_Options_contra = TypeVar("_Options_contra", contravariant=True)
_State = TypeVar("_State")
_Action = TypeVar("_Action")
_Fact = TypeVar("_Fact")
_Table = TypeVar("_Table")


class InvalidSetup(ValueError):
    """The game cannot be dealt as asked."""


class IllegalMove(Exception):
    """The rules refuse a move. `code` is stable; `detail` is for people and tells no secret."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class GameInfo(Struct, frozen=True):
    """What a game is called, and how many can play it."""

    id: str
    name: str
    summary: str
    min_players: int
    max_players: int


class Outcome(Struct, frozen=True):
    """Final scores and ranks, by seat. Rank 1 is best; shared ranks go 1, 1, 3."""

    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    winners: tuple[int, ...]


class Pick(Struct, frozen=True):
    """A move with too many forms to list.

    Make it as the action `type`, with `field` set to between `min` and `max` different `options`.
    """

    type: str
    field: str
    options: tuple[int, ...]
    min: int
    max: int


class Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    """Something that happened, as one viewer may know it. `text` is the same for everyone."""

    text: str


class Decision(Struct, Generic[_Table, _Action], frozen=True):
    """All that a seat knows when it must move, and so all that a bot is given."""

    seat: int
    table: _Table
    legal_actions: tuple[_Action, ...]
    pick: Pick | None


class Game(Protocol[_Options_contra, _State, _Action, _Fact, _Table]):
    """A game is a package with these names. No function changes its arguments.

    States and facts hold every secret, and their fields are private. What a seat may know of them
    leaves through `view` and `tell` alone, where the seat `None` is a spectator.
    """

    @property
    def INFO(self) -> GameInfo: ...

    @property
    def BOTS(self) -> Mapping[str, Callable[[Decision[_Table, _Action], Random], _Action]]:
        """The bots by name. Every game has `random` and `standard`."""

    # The game's msgspec types, for whoever reads, stores or documents it.
    @property
    def Options(self) -> Any: ...
    @property
    def State(self) -> Any: ...
    @property
    def Action(self) -> Any: ...
    @property
    def Fact(self) -> Any: ...
    @property
    def Table(self) -> Any: ...
    @property
    def Event(self) -> Any: ...

    def start(
        self, players: int, seed: str, options: _Options_contra | None = None, first_seat: int = 0
    ) -> tuple[_State, tuple[_Fact, ...]]:
        """Deal a game, or raise `InvalidSetup`."""

    def play(self, state: _State, seat: int, action: _Action) -> tuple[_State, tuple[_Fact, ...]]:
        """Return the state after a move and the facts that it caused, or raise `IllegalMove`."""

    def waiting_on(self, state: _State) -> tuple[int, ...]:
        """The seats that may move, ascending; none once the game is over."""

    def legal_actions(self, state: _State, seat: int) -> tuple[_Action, ...]:
        """Every move that the seat may make, once each, unless there is a `pick`."""

    def pick(self, state: _State, seat: int) -> Pick | None:
        """The move that the seat must compose, if any."""

    def view(self, state: _State, seat: int | None = None) -> _Table:
        """The table as the seat sees it."""

    def tell(self, state: _State, fact: _Fact, seat: int | None, names: Sequence[str]) -> Any:
        """The `Event` that the seat is told of a fact, from that fact's state or a later one."""

    def outcome(self, state: _State) -> Outcome | None:
        """The result, once the game is over."""


def decision(
    game: Game[Any, _State, _Action, Any, _Table], state: _State, seat: int
) -> Decision[_Table, _Action]:
    """Gather what a seat knows, to hand to a bot."""
    return Decision(
        seat, game.view(state, seat), game.legal_actions(state, seat), game.pick(state, seat)
    )
