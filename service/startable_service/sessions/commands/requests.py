"""What users send. Each game's Setup is derived from the registry.

A keyed request is recognised by a digest of its body as JSON, defaults included, and those digests
are stored. So a new field of a Setup or a Join defaults to `UNSET`, which is left out of the JSON.
"""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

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
AbsenceSeconds = Annotated[int, Meta(ge=30, le=LONGEST_WAIT_SECONDS)]
AppDefinedId = Annotated[str, plain_text(128)]
Metadata = Annotated[
    dict[Annotated[str, Meta(min_length=1, max_length=40)], Annotated[str, Meta(max_length=500)]],
    Meta(max_length=16),
]


class SeatSetup(Strict, frozen=True):
    """With a `bot`, the server plays the seat; with only a `name`, a person does; `{}` is open."""

    name: Name | None = None
    """What everyone at the table will call the player. A bot with none is given one."""
    bot: Bot | None = None
    """One of the game's `bots`, which then plays the seat."""
    player: AppDefinedId | UnsetType = UNSET
    """An app's own id for the person. It needs an app's key and a `name`."""


class AppSetup(Strict, frozen=True):
    """What an app keeps with its session. Only an app's key may send it, or see it."""

    group: AppDefinedId | None = None
    """The app's own id for where the table is, such as a channel. Listings can filter by it."""
    metadata: Metadata | None = None
    """Anything that the app wants back in its Views and webhooks."""
    language: Language = "en"
    """The language of the session's webhooks."""
    remind_seconds: Seconds | None = None
    """Asks for a reminder this long before each deadline. It needs a longer `move_seconds`."""


class Move(Strict, frozen=True):
    """A seat and its action."""

    seat: SeatNumber
    action: BaseAction


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="game"):
    """How to set the table. The game starts as soon as no seat is open."""

    seats: tuple[SeatSetup, ...]
    """The seats in the order of play. They are numbered from 0."""
    options: BaseOptions
    """The game's variants."""
    first_seat: SeatNumber = 0
    """The seat that starts."""
    move_seconds: Seconds | None = None
    """The time for each decision, after which a bot makes that one move. `null` is no clock."""
    seed: Seed | None = None
    """Fixes the deal. You may then know every hand, so all the players are told that you did."""
    moves: tuple[Move, ...] = ()
    """Moves to play at creation, before any bot moves. They need a `seed` and no open seat."""
    bot_after_timeouts: Annotated[int, Meta(ge=1, le=20)] | UnsetType = UNSET
    """After this many time-outs in a row, a bot takes the seat over. It needs `move_seconds`."""
    app: AppSetup | UnsetType = UNSET
    """What an app keeps with the session. It needs an app's key."""
    private: bool | UnsetType = UNSET
    """Whether watching needs a token. The default is `true` for an app, and otherwise `false`."""
    replace_after: AbsenceSeconds | UnsetType = UNSET
    """After a decision has been open for this many seconds, others may hand its seat to a bot."""

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)

    def is_private(self, by_app: bool) -> bool:
        return by_app if self.private is UNSET else self.private


class Join(Strict, frozen=True):
    """Who takes the seat."""

    name: Name
    player: AppDefinedId | UnsetType = UNSET
    """An app's own id for the person. It needs an app's key."""


class BotChoice(Strict, frozen=True):
    """Who plays the seat from now on."""

    bot: Bot | None
    """The bot that takes the seat over, or `null` to give it back to its person."""


class NewPlayer(Strict, frozen=True):
    """Who gets the seat."""

    name: Name | None = None
    """With none, the seat keeps the name that it has."""
    player: AppDefinedId | None = None
    """An app's own id for the person. With none, the seat loses the id that it has."""


class NewName(Strict, frozen=True):
    """The seat's new name."""

    name: Name


class Clock(Strict, frozen=True):
    """How long the table waits for a player from now on."""

    move_seconds: Seconds | None
    """The time for each decision, or `null` for no clock."""
    replace_after: AbsenceSeconds | None = None
    """The seconds after which others may hand a seat to a bot. With none, it stays as it is."""


class Pause(Strict, frozen=True):
    """Whether to pause the game, or to resume it."""

    paused: bool


class Start(Strict, frozen=True):
    """What to do with the open seats."""

    bot: Bot | None = None
    """The bot that gets them. With none, they are dropped."""


class Rematch(Strict, frozen=True):
    """How the next game differs from the last."""

    return_seats: bool = False
    """Whether people whose seats bots were playing have them back."""
    fresh: bool = False
    """Whether Stella avoids the pictures and words that it has dealt. Startups ignores it."""


def seats_type(game: AnyGame, seat: Any) -> Any:
    count = Meta(min_length=game.INFO.min_players, max_length=game.INFO.max_players)
    return Annotated[tuple[seat, ...], count]


def moves_type(game: AnyGame) -> Any:
    move: Any = _MOVES[game.INFO.id]
    return Annotated[tuple[move, ...], Meta(max_length=MAX_MOVES)]


_MOVES = per_game(Move, lambda game: [("action", game.Action)])
SETUPS = per_game(
    Setup,
    lambda game: [
        ("seats", seats_type(game, SeatSetup)),
        ("options", game.Options, game.Options()),
        ("moves", moves_type(game), ()),
    ],
)
if TYPE_CHECKING:
    AnySetup = Setup
else:
    AnySetup = union(SETUPS.values())
