"""What can be played."""

from litestar import get
from litestar.params import FromPath
from litestar.types import ASGIApp

from startable_engine._common import listed
from startable_service.api.answers import answer
from startable_service.api.catalogue import CATALOGUE, Game, Games
from startable_service.api.contract import contract
from startable_service.sessions.refusal import Refusal


@get("/v1/games", opt=contract(tag="Games", answer=Games))
async def list_games() -> ASGIApp:
    """List the games.

    Each comes with its player counts and its bots.
    """
    return answer(Games(tuple(CATALOGUE.values())))


@get("/v1/games/{game:str}", opt=contract(tag="Games", answer=Game))
async def get_game(game: FromPath[str]) -> ASGIApp:
    """Describe a game.

    The answer is that game's entry in the list.
    """
    if game not in CATALOGUE:
        raise Refusal("not_found", f"There is no such game. The games are {listed(CATALOGUE)}.")
    return answer(CATALOGUE[game])


ROUTES = [list_games, get_game]
