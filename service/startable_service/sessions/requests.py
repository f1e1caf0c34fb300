"""What users send. Each game's Setup is derived from the registry."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from startable_engine import GAMES
from startable_engine._common import Request
from startable_engine._text import plain_text
from startable_service.sessions.per_game import per_game, union
from startable_service.sessions.session import AnyGame

MAX_MOVES = 2400

Name = Annotated[str, plain_text(40)]
Bot = Literal["random", "standard"]
SeatNumber = Annotated[int, Meta(ge=0)]
Seed = Annotated[str, plain_text(128)]


class SeatSetup(Request, frozen=True):
    """With a `bot`, the server plays the seat; with only a `name`, a person does; `{}` is open."""

    name: Name | None = None
    bot: Bot | None = None


class Move(Request, frozen=True):
    """A seat and its action."""

    seat: SeatNumber
    action: Any


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="game"):
    """How to set the table. The game starts as soon as no seat is open.

    `move_seconds` is the time for each decision, after which a bot makes that one move. `seed`
    fixes the deal, and every player is told that you chose it. `moves` are played at creation, and
    need a `seed` and no open seat.
    """

    seats: tuple[SeatSetup, ...]
    options: Any = None
    first_seat: SeatNumber = 0
    move_seconds: Annotated[int, Meta(ge=1, le=259_200)] | None = None
    seed: Seed | None = None
    moves: tuple[Move, ...] = ()

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)


class Join(Request, frozen=True):
    """Who takes the seat."""

    name: Name


class BotChoice(Request, frozen=True):
    """The bot that takes the seat over, or `null` to give it back to its person."""

    bot: Bot | None


class NewPlayer(Request, frozen=True):
    """Who gets the seat. With no `name`, the seat keeps the one it has."""

    name: Name | None = None


class Start(Request, frozen=True):
    """The bot that gets the open seats. With none, they are dropped."""

    bot: Bot | None = None


def seats_type(game: AnyGame) -> Any:
    count = Meta(min_length=game.INFO.min_players, max_length=game.INFO.max_players)
    return Annotated[tuple[SeatSetup, ...], count]


def moves_type(game: AnyGame) -> Any:
    move: Any = _MOVES[game.INFO.id]
    return Annotated[tuple[move, ...], Meta(max_length=MAX_MOVES)]


_MOVES = per_game(Move, lambda game: [("action", game.Action)])
SETUPS = per_game(
    Setup,
    lambda game: [
        ("seats", seats_type(game)),
        ("options", game.Options, game.Options()),
        ("moves", moves_type(game), ()),
    ],
)
AnySetup = union(SETUPS.values())
# Another game's action is well formed: the rules refuse it, with `wrong_phase`.
AnyAction = union(game.Action for game in GAMES.values())
