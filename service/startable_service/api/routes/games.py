"""What can be played."""

from startable_engine.hosting import GAMES, listed
from startable_service.api.content.catalogue import Game, Games, catalogue, described
from startable_service.api.http.call import Call
from startable_service.api.http.contract import Contract
from startable_service.api.http.parameters import LANGUAGE
from startable_service.sessions.model.refusal import Refusal


@Contract("GET", "/v1/games", "Games", parameters=(LANGUAGE,))
async def list_games(call: Call[None]) -> Games:
    """List the games.

    Each comes with its player counts, its bots and its rules.
    """
    return catalogue(call[LANGUAGE])


@Contract("GET", "/v1/games/{game:str}", "Games", parameters=(LANGUAGE,))
async def get_game(call: Call[None]) -> Game:
    """Describe a game.

    The answer is that game's entry in the list.
    """
    if call.path["game"] not in GAMES:
        raise Refusal("not_found", f"There is no such game. The games are {listed(GAMES)}.")
    return described(call.path["game"], call[LANGUAGE])


ROUTES = [list_games, get_game]
