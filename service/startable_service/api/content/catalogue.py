"""The games, as the API describes them."""

from msgspec import Struct

from startable_engine import GameInfo
from startable_engine.hosting import GAMES, Language


class Game(GameInfo, frozen=True):
    """A game that this server referees, the names of its bots, and its `rules` in paragraphs."""

    bots: tuple[str, ...]
    rules: tuple[str, ...] = ()


class Games(Struct, frozen=True):
    """Every game that this server referees."""

    games: tuple[Game, ...]


def described(id: str, language: Language | None = None) -> Game:
    game = GAMES[id]
    words, info = game.WORDS[language or "en"], game.INFO
    players = info.min_players, info.max_players
    return Game(id, words.NAME, words.SUMMARY, *players, tuple(game.BOTS), words.RULES)


def catalogue(language: Language | None = None) -> Games:
    return Games(tuple(described(id, language) for id in GAMES))
