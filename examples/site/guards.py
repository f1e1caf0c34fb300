"""Who a request is from, and whether they meant to send it."""

from typing import Any
from urllib.parse import urlsplit

from litestar import Request
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException

from .pretend_login import User, logged_in


async def refuse_forgeries(request: Request[Any, Any, Any]) -> None:
    """A browser names the page that sent a POST, and no other site's page may send one here."""
    sender = urlsplit(request.headers.get("Origin", "")).netloc
    if request.method == "POST" and sender != request.headers.get("Host"):
        raise PermissionDeniedException("That request did not come from this site.")


async def current_user(request: Request[Any, Any, Any]) -> User:
    user = logged_in(request)
    if user is None:
        raise NotAuthorizedException("Log in first.")
    # All tabs share one login. So a page says whom it was made for, and cannot act for another.
    if request.method == "POST" and request.query_params.get("user") != user.id:
        raise NotAuthorizedException("Somebody else has logged in since you opened that page.")
    return user
