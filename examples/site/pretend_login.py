"""A PRETEND login: anyone can be anyone, with no password. Replace it with your site's accounts."""

from dataclasses import dataclass
from typing import Any
from unicodedata import category, normalize
from uuid import uuid4

from litestar import Request, get, post
from litestar.datastructures import State
from litestar.exceptions import ClientException, NotAuthorizedException
from litestar.params import URLEncodedBody
from litestar.response import Redirect, Template


@dataclass(frozen=True)
class User:
    id: str
    name: str


@dataclass(frozen=True)
class Login:
    name: str = ""


def first_users() -> dict[str, User]:
    """The site's users by id. They are kept in memory, as `state.users`."""
    users = [User(uuid4().hex, name) for name in ("Aya", "Ben", "Cho")]
    return {user.id: user for user in users}


def current_user(request: Request[Any, Any, Any], state: State) -> User:
    user: User | None = state.users.get(request.session.get("user"))
    if user is None:
        raise NotAuthorizedException("Log in first.")
    return user


@get("/login")
async def login_page() -> Template:
    return Template("login.html")


@post("/login")
async def log_in(
    request: Request[Any, Any, Any], state: State, data: URLEncodedBody[Login]
) -> Redirect:
    name = " ".join(data.name.split())
    if not 1 <= len(name) <= 40 or any(category(character) == "Cc" for character in name):
        raise ClientException("A name needs 1 to 40 characters, and no control characters.")
    known = (user for user in state.users.values() if _folded(user.name) == _folded(name))
    user = next(known, User(uuid4().hex, name))
    state.users[user.id] = user
    request.set_session({"user": user.id})
    return Redirect("/", status_code=303)


@post("/logout")
async def log_out(request: Request[Any, Any, Any]) -> Redirect:
    request.clear_session()
    return Redirect("/login", status_code=303)


def _folded(name: str) -> str:
    return normalize("NFKC", name).casefold()


ROUTES = [login_page, log_in, log_out]
