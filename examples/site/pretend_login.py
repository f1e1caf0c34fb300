"""A PRETEND login: anyone can be anyone, with no password. Replace it with your site's accounts."""

import re
from dataclasses import dataclass
from secrets import token_urlsafe
from typing import Any
from unicodedata import category, normalize
from uuid import NAMESPACE_OID, uuid5

from litestar import Request, get, post
from litestar.datastructures import Cookie, State
from litestar.exceptions import ClientException
from litestar.params import URLEncodedBody
from litestar.response import Redirect, Template

_COOKIE = "site_login"


@dataclass(frozen=True)
class User:
    id: str  # Startable finds a user's games by this, so it must never change
    name: str


@dataclass(frozen=True)
class Login:
    name: str = ""


def first_state() -> State:
    """The site's users by id, and by the cookie of each login. A restart logs everybody out."""
    users = map(_user_named, ("Aya", "Ben", "Cho"))
    return State({"users": {user.id: user for user in users}, "logins": {}})


def logged_in(request: Request[Any, Any, Any]) -> User | None:
    logins: dict[str | None, User] = request.app.state.logins
    return logins.get(request.cookies.get(_COOKIE))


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
    user, login = _user_named(name), token_urlsafe()
    state.logins.pop(request.cookies.get(_COOKIE), None)
    state.logins[login] = state.users.setdefault(user.id, user)

    # Only a path on this site is followed, so that a link to the login cannot lead elsewhere.
    wanted = request.query_params.get("next", "")
    path = wanted if re.fullmatch(r"(/[0-9A-Za-z]+)+", wanted) else "/"
    return Redirect(path, status_code=303, cookies=[Cookie(_COOKIE, value=login, httponly=True)])


@post("/logout")
async def log_out(request: Request[Any, Any, Any], state: State) -> Redirect:
    state.logins.pop(request.cookies.get(_COOKIE), None)
    return Redirect("/login", status_code=303)


def _user_named(name: str) -> User:
    """With no database, the id comes from the name, however that is typed."""
    return User(uuid5(NAMESPACE_OID, normalize("NFKC", name).casefold()).hex, name)


ROUTES = [login_page, log_in, log_out]
