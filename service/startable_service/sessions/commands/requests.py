"""What users send. Each game's Setup is derived from the registry.

A keyed request is recognised by a digest of its body as JSON, defaults included. So each field that
was added after release 1.0 defaults to `UNSET`, which is left out of the JSON. A retry then has the
same digest on replicas of different releases.
"""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

from startable_engine.hosting import (
    GAMES,
    AnyGame,
    BaseAction,
    BaseOptions,
    Language,
    Strict,
    plain_text,
)
from startable_service.sessions.model.per_game import per_game, union

MAX_MOVES = 2400
LONGEST_WAIT_SECONDS = 30 * 24 * 60 * 60

Name = Annotated[str, plain_text(40)]
# The document lists every game's bots. Whether a session's game has one is checked by `check_bot`.
_EVERY_BOT = list(dict.fromkeys(bot for game in GAMES.values() for bot in game.BOTS))
Bot = Annotated[
    str,
    Meta(
        description="A bot. Not every game has each: a game's `bots` lists its own.",
        extra_json_schema={"enum": _EVERY_BOT},
    ),
]
SeatNumber = Annotated[int, Meta(ge=0)]
Seed = Annotated[str, plain_text(128)]
Seconds = Annotated[int, Meta(ge=1, le=LONGEST_WAIT_SECONDS)]
AppDefinedId = Annotated[str, plain_text(128)]
Metadata = Annotated[
    dict[Annotated[str, Meta(min_length=1, max_length=40)], Annotated[str, Meta(max_length=500)]],
    Meta(max_length=16),
]


class SeatSetup(Strict, frozen=True):
    """With a `bot`, the server plays the seat; with only a `name`, a person does; `{}` is open.

    `player` is an app's own id for the person.
    """

    name: Name | None = None
    bot: Bot | None = None
    player: AppDefinedId | UnsetType = UNSET


class AppSetup(Strict, frozen=True):
    """For an app's key alone.

    `group` is the app's own id for where the table is, such as a channel. `language` is that of the
    webhooks. `remind_seconds` asks for a reminder this long before each deadline.
    """

    group: AppDefinedId | None = None
    metadata: Metadata | None = None
    language: Language = "en"
    remind_seconds: Seconds | None = None


class Move(Strict, frozen=True):
    """A seat and its action."""

    seat: SeatNumber
    action: BaseAction


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="game"):
    """How to set the table. The game starts as soon as no seat is open.

    `move_seconds` is the time for each decision, after which a bot makes that one move; after
    `bot_after_timeouts` of those in a row, it takes the seat over. Once a decision has been open
    for `replace_after` seconds, any other player may hand that seat to a bot. A `private` session
    cannot be watched without a token. `seed` fixes the deal, and every player is told that you
    chose it. `moves` are played at creation, and need a `seed` and no open seat.
    """

    seats: tuple[SeatSetup, ...]
    options: BaseOptions
    first_seat: SeatNumber = 0
    move_seconds: Seconds | None = None
    seed: Seed | None = None
    moves: tuple[Move, ...] = ()
    bot_after_timeouts: Annotated[int, Meta(ge=1, le=20)] | UnsetType = UNSET
    app: AppSetup | UnsetType = UNSET
    private: bool | UnsetType = UNSET
    replace_after: Annotated[int, Meta(ge=30, le=LONGEST_WAIT_SECONDS)] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.private is False:  # the same request as one that leaves it out
            force_setattr(self, "private", UNSET)

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)


class Join(Strict, frozen=True):
    """Who takes the seat. `player` is an app's own id for them."""

    name: Name
    player: AppDefinedId | UnsetType = UNSET


class BotChoice(Strict, frozen=True):
    """The bot that takes the seat over, or `null` to give it back to its person."""

    bot: Bot | None


class NewPlayer(Strict, frozen=True):
    """Who gets the seat. With no `name` it keeps the one it has; with no `player` it has none."""

    name: Name | None = None
    player: AppDefinedId | None = None


class NewName(Strict, frozen=True):
    """The seat's new name."""

    name: Name


class Clock(Strict, frozen=True):
    """The time for each decision from now on, or `null` for no clock."""

    move_seconds: Seconds | None


class Start(Strict, frozen=True):
    """The bot that gets the open seats. With none, they are dropped."""

    bot: Bot | None = None


class Rematch(Strict, frozen=True):
    """With `return_seats`, people whose seats bots were playing have them back.

    With `fresh`, Stella avoids the pictures and words that it has already dealt.
    """

    return_seats: bool = False
    fresh: bool = False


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
if TYPE_CHECKING:
    AnySetup = Setup
else:
    AnySetup = union(SETUPS.values())
