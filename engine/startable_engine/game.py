"""The protocol that a game implements, and the words that all games share."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeVar, get_args

from msgspec import Struct

Language = Literal["en", "ja"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_Options = TypeVar("_Options")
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
    """What a Setup gives as its `game`."""
    name: str
    summary: str
    """What the game is about, in a sentence or two."""
    min_players: int
    max_players: int


class Outcome(Struct, frozen=True):
    """How a game ended."""

    scores: tuple[int, ...]
    """Each seat's final score."""
    ranks: tuple[int, ...]
    """Each seat's rank. 1 is best, and shared ranks go 1, 1, 3."""
    winners: tuple[int, ...]
    """The seats of rank 1."""


class Pick(Struct, frozen=True):
    """A move with too many forms to list.

    Make it as the action `type`, with `field` set to between `min` and `max` different `options`.
    """

    type: str
    """The action's `type`."""
    field: str
    """The action's field that takes the list of choices."""
    options: tuple[int, ...]
    """What may be chosen. The order stays the same throughout a decision."""
    min: int
    """The fewest that must be chosen."""
    max: int
    """The most that may be chosen."""


class Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    """Something that happened, as one viewer may know it."""

    text: str
    """The event as an unescaped sentence, which is the same for everyone and holds no secret."""


class Decision(Struct, Generic[_Table, _Action], frozen=True):
    """All that a seat knows when it must move, and so all that a bot is given."""

    seat: int
    table: _Table
    legal_actions: tuple[_Action, ...]
    pick: Pick | None


class Wording(Protocol[_Table, _Action]):
    """A game's sentences in one language: a module with these names.

    It is given only what is already redacted, so it has no secret to let out. `names` are by seat.
    """

    @property
    def NAME(self) -> str: ...
    @property
    def SUMMARY(self) -> str: ...

    @property
    def RULES(self) -> tuple[str, ...]:
        """How to play, scoring and tie-breaks included, in short plain paragraphs."""

    @property
    def REFUSALS(self) -> Mapping[str, str]:
        """The sentence that `refusal` fills in, for `wrong_phase` and each of the game's codes."""

    def event(self, event: Any, names: Sequence[str]) -> str:
        """One of the game's events, in the same words for every viewer."""

    def table(self, table: _Table, names: Sequence[str], outcome: Outcome | None) -> str:
        """A spectator's table, or the result and why, in at most 1,700 characters."""

    def private(self, table: _Table, seat: int) -> str:
        """What only the seat knows of its own table."""

    def prompt(self, decision: Decision[_Table, _Action]) -> str:
        """What a seat that must move is asked to do."""

    def labels(self, decision: Decision[_Table, _Action]) -> tuple[str, ...]:
        """One for each legal action or pick option: distinct, and at most 20 characters."""

    def refusal(
        self, code: str, table: _Table, seat: int, action: _Action | None, names: Sequence[str]
    ) -> str:
        """Why a move was refused, from the seat's own table. Another game's action is `None`."""


_Event = Event  # in `Game`, that name is taken


class Game(Protocol[_Options, _State, _Action, _Fact, _Table]):
    """A game is a package with these names. No function changes its arguments.

    States and facts hold every secret, and their fields are private. What a seat may know of them
    leaves through `view` and `redact` alone, where the seat `None` is a spectator.

    Two more names are optional. `fresh_options(options, seed)` gives the options for a rematch that
    repeats as little of that deal as it can. `BOT_COSTS` maps each slow bot's name to the CPU that
    one of its moves takes, as a whole multiple of `standard`'s.
    """

    @property
    def INFO(self) -> GameInfo: ...

    @property
    def BOTS(self) -> Mapping[str, Callable[[Decision[_Table, _Action], Random], _Action]]:
        """The bots by name. Every game has `random` and `standard`."""

    @property
    def REFUSALS(self) -> Mapping[str, str]:
        """The game's own `IllegalMove` codes and their English titles, in the order of checking."""

    @property
    def WORDS(self) -> Mapping[Language, Wording[_Table, _Action]]:
        """The game's sentences, in every language."""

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

    def tidy(self, options: _Options) -> _Options:
        """The options as their author meant them. `start` takes them as they are."""

    def start(
        self, players: int, seed: str, options: _Options | None = None, first_seat: int = 0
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

    def redact(self, state: _State, fact: _Fact, seat: int | None) -> _Event:
        """What the seat may know of a fact, with no `text`, from its state or a later one."""

    def outcome(self, state: _State) -> Outcome | None:
        """The result, once the game is over."""

    def sample(self, decision: Decision[_Table, _Action], rng: Random) -> _State:
        """A state in which the seat has this decision, and all that it cannot see is random."""


def decision(
    game: Game[Any, _State, _Action, Any, _Table], state: _State, seat: int
) -> Decision[_Table, _Action]:
    """Gather what a seat knows, to hand to a bot."""
    return Decision(
        seat, game.view(state, seat), game.legal_actions(state, seat), game.pick(state, seat)
    )
