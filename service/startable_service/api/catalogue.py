"""The games, as the API describes them."""

from msgspec import Struct
from msgspec.structs import asdict

from startable_engine import GAMES, GameInfo


class Game(GameInfo, frozen=True):
    """A game that this server referees, and the names of its bots."""

    bots: tuple[str, ...]


class Games(Struct, frozen=True):
    """Every game that this server referees."""

    games: tuple[Game, ...]


CATALOGUE = {id: Game(**asdict(game.INFO), bots=tuple(game.BOTS)) for id, game in GAMES.items()}
