"""The games that this process can host."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, TypeVar, cast, get_args

from startable_engine._bases import BaseAction, BaseFact, BaseOptions, BaseState, BaseTable
from startable_engine.game import LANGUAGES, Event, Game, Wording

# Any game, as its host sees it: a state, a fact and a table are opaque, but never each other.
AnyGame = Game[BaseOptions, BaseState, BaseAction, BaseFact, BaseTable]

_Options = TypeVar("_Options", bound=BaseOptions)
_State = TypeVar("_State", bound=BaseState)
_Action = TypeVar("_Action", bound=BaseAction)
_Fact = TypeVar("_Fact", bound=BaseFact)
_Table = TypeVar("_Table", bound=BaseTable)

_BASES = {
    "Options": BaseOptions,
    "State": BaseState,
    "Action": BaseAction,
    "Fact": BaseFact,
    "Table": BaseTable,
    "Event": Event,
}

_games: dict[str, AnyGame] = {}
GAMES: Mapping[str, AnyGame] = MappingProxyType(_games)


def register(game: Game[_Options, _State, _Action, _Fact, _Table]) -> None:
    """Check a game and add it to `GAMES`. The service reads them once, when it is imported."""
    check_game(game)
    if game.INFO.id in _games:
        raise ValueError(f"There is already a game `{game.INFO.id}`.")
    # Sound as long as a host hands each game only that game's own values.
    _games[game.INFO.id] = cast("AnyGame", game)


def fresh_options(game: AnyGame, options: BaseOptions, seed: str) -> BaseOptions:
    """The game's optional function of this name. Without it, the options stay as they are."""
    own: Callable[[BaseOptions, str], BaseOptions] | None = getattr(game, "fresh_options", None)
    return own(options, seed) if own else options


def bot_cost(game: AnyGame, bot: str) -> int:
    """From the game's optional `BOT_COSTS`."""
    costs: Mapping[str, int] = getattr(game, "BOT_COSTS", {})
    return costs.get(bot, 1)


def check_game(game: Any) -> None:
    """Raise one `TypeError` that names all that a game lacks."""
    if lacks := _missing(game, Game) or list(_gaps(game)):
        name = getattr(game, "__name__", game)
        raise TypeError(f"The game {name} lacks {'; '.join(lacks)}.")


def _missing(module: object, protocol: type) -> list[str]:
    names = [name for name in vars(protocol) if not name.startswith("_")]
    return [f"`{name}`" for name in names if not hasattr(module, name)]


def _gaps(game: AnyGame) -> Iterator[str]:
    for name, base in _BASES.items():
        union = getattr(game, name)
        for struct in get_args(union) or [union]:
            if not issubclass(struct, base):
                yield f"the base `{base.__name__}` on `{struct.__name__}`"
    yield from (f"the bot `{bot}`" for bot in ("random", "standard") if bot not in game.BOTS)
    for language in LANGUAGES:
        if language not in game.WORDS:
            yield f"words in `{language}`"
        elif missing := _missing(game.WORDS[language], Wording):
            yield f"{', '.join(missing)} in `{language}`"
        else:
            for code in ("wrong_phase", *game.REFUSALS):
                if not game.WORDS[language].REFUSALS.get(code):
                    yield f"a sentence for `{code}` in `{language}`"
