"""The site's game pages. Startable keeps the games, and knows each player by their user id."""

from dataclasses import dataclass, field
from typing import Annotated, Any
from uuid import UUID, uuid4

from litestar import get, post
from litestar.datastructures import State
from litestar.di import NamedDependency
from litestar.exceptions import ClientException
from litestar.params import FromQuery, PathParameter, URLEncodedBody
from litestar.response import Redirect, Template
from msgspec import Meta

from .pretend_login import User
from .startable import Startable

CurrentUser = NamedDependency[User]
Api = NamedDependency[Startable]
SessionId = Annotated[str, PathParameter(pattern="^[0-9A-Za-z]+$")]  # it becomes part of a URL


@dataclass(frozen=True)
class NewGame:
    form_id: UUID  # a form that is sent twice makes one game
    game: str
    seats: Annotated[int, Meta(le=20)]
    bot: str
    friends: list[str] | str = field(default_factory=list)  # one ticked box arrives as a string


@get("/")
async def my_games(
    user: CurrentUser, startable: Api, state: State, cursor: FromQuery[str | None] = None
) -> Template:
    catalogue = await startable.call("GET", "games")
    context = {
        "games": {game["id"]: game for game in catalogue["games"]},
        "listing": await startable.call("GET", "sessions", player=user.id, cursor=cursor),
        "friends": [other for other in state.users.values() if other != user],
        "new_id": uuid4,
    }
    return Template("home.html", context=context)


@post("/games")
async def new_game(
    user: CurrentUser, startable: Api, state: State, data: URLEncodedBody[NewGame]
) -> Redirect:
    friends = [data.friends] if isinstance(data.friends, str) else data.friends
    if not set(friends) <= state.users.keys():
        raise ClientException("There is no such user.")
    people = [user, *(state.users[id] for id in friends)]
    seats = [{"name": person.name, "player": person.id} for person in people]
    setup = {
        "game": data.game,
        "seats": seats + [{"bot": data.bot}] * (data.seats - len(seats)),
        "replace_after": 86_400,  # after a day, the others may go on without an absent player
    }
    created = await startable.call("POST", "sessions", setup, key=f"{user.id} {data.form_id}")
    return Redirect(f"/games/{created['session']['id']}", status_code=303)


@get("/games/{id:str}")
async def table_page(user: CurrentUser, startable: Api, id: SessionId) -> Template:
    ticket = await startable.ticket(id, user.id)
    context = {"server": startable.url, "session": id, "ticket": ticket}
    return Template("table.html", context=context)


@post("/games/{id:str}/ticket")
async def renew_ticket(user: CurrentUser, startable: Api, id: SessionId) -> dict[str, str]:
    return {"session": id, "ticket": await startable.ticket(id, user.id)}


@post("/games/{id:str}/rematch")
async def play_again(user: CurrentUser, startable: Api, id: SessionId) -> dict[str, str]:
    """Startable makes one rematch however often it is asked, so all the players reach that one."""
    await startable.call("GET", f"sessions/{id}", player=user.id)  # refuses a user with no seat
    options = {"fresh": True, "return_seats": True}
    rematch = await startable.call("POST", f"sessions/{id}/rematch", options)
    return {"session": rematch["id"], "ticket": await startable.ticket(rematch["id"], user.id)}


def can_cancel(view: Any) -> bool:
    """A game can be called off while it waits for a friend's first turn, but not by its loser.

    Each move makes a version, and a turn has two moves at most.
    """
    return bool(view["status"] == "active" and view["version"] <= 2 * len(view["seats"]))


@get("/games/{id:str}/cancel")
async def cancel_page(user: CurrentUser, startable: Api, id: SessionId) -> Template:
    return Template("cancel.html", context={"view": await _game_to_cancel(user, startable, id)})


@post("/games/{id:str}/cancel")
async def cancel(user: CurrentUser, startable: Api, id: SessionId) -> Redirect:
    await _game_to_cancel(user, startable, id)
    await startable.call("DELETE", f"sessions/{id}")
    return Redirect("/", status_code=303)


async def _game_to_cancel(user: User, startable: Startable, id: str) -> Any:
    view = await startable.call("GET", f"sessions/{id}", player=user.id)
    if not can_cancel(view):
        raise ClientException("This game has gone too far to be cancelled.")
    return view


ROUTES = [my_games, new_game, table_page, renew_ticket, play_again, cancel_page, cancel]
