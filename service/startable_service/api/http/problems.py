"""Every error, as an RFC 9457 problem with a stable code."""

from typing import Any

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Struct, json

from startable_engine.hosting import GAMES
from startable_service.decoding import BadInput
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.words import saying
from startable_service.store.protocol import StoreRefused, StoreUnavailable

MEDIA_TYPE = "application/problem+json"

GAME_CODES = {code: title for game in GAMES.values() for code, title in game.REFUSALS.items()}
CODES = {
    "invalid_request": (400, "The request is malformed"),
    "invalid_token": (401, "The token is missing, wrong or revoked"),
    "forbidden": (403, "The token has the wrong role"),
    "not_seated": (403, "The player has no seat"),
    "not_found": (404, "There is no such thing"),
    "method_not_allowed": (405, "The route does not take this method"),
    "not_started": (409, "The game has not started"),
    "game_over": (409, "The game is over"),
    "not_your_turn": (409, "It is not your turn"),
    "stale_view": (409, "The decision opened after the version that you saw"),
    "wrong_phase": (409, "The action does not belong to this phase"),
    **{code: (409, title) for code, title in GAME_CODES.items()},
    "already_seated": (409, "The player already has a seat"),
    "session_full": (409, "No seat is open"),
    "already_started": (409, "The game has already started"),
    "too_few_players": (409, "The game needs more players"),
    "no_player": (409, "No person holds the seat"),
    "name_taken": (409, "Another seat has this name"),
    "not_finished": (409, "The game is not finished"),
    "too_many_changes": (409, "The caller has made too many changes"),
    "too_large": (413, "The body is too large"),
    "idempotency_mismatch": (422, "The key was used with a different body"),
    "invalid_setup": (422, "The setup's fields do not fit each other"),
    "rate_limited": (429, "This address has made too many of these requests"),
    "unreadable_session": (500, "The stored session is damaged"),
    "internal_error": (500, "The server made a mistake"),
    "store_unavailable": (503, "The store is unavailable"),
    "overloaded": (503, "The server is overloaded"),
    "newer_format": (503, "The session was stored by a newer release"),
}

# What litestar, or a guard on the app, refuses with an `HTTPException`.
_FROM_LITESTAR = {
    400: Refusal("invalid_request", "The request's `Host` or `Content-Length` is not valid."),
    401: Refusal("invalid_token", "This server requires credentials that the request lacks."),
    403: Refusal("forbidden", "This server does not allow the request."),
    404: Refusal("not_found", "There is no such route. `/docs` lists them all."),
    405: Refusal("method_not_allowed", "The `Allow` header lists the methods of this route."),
}

_log = structlog.get_logger()


class Problem(Struct, frozen=True):
    """An error. A refused request changes nothing."""

    type: str
    """The `code` as a URN."""
    title: str
    """What the `code` means, in English."""
    status: int
    """The answer's HTTP status."""
    detail: str
    """The cause, for people. With `language`, that of a 403 or a 409 is written for the player."""
    code: str
    """What to branch on. Each code is stable, but expect new ones."""


def problem(code: str, detail: str) -> Problem:
    status, title = CODES[code]
    return Problem(f"urn:startable:problem:{code}", title, status, detail, code)


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    refusal = _as_refusal(error)
    body = problem(refusal.code, refusal.detail)
    # Players meet these refusals, so they are given in the player's language.
    if body.status in (403, 409) and (language := request.state.get("language")):
        body = problem(refusal.code, (refusal.for_player or saying(refusal.code))(language))
    request.state["code"] = refusal.code
    if refusal.code == "internal_error":
        _log.error("internal_error", request_id=request.state["request_id"], exc_info=error)

    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if body.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if body.status in (429, 503):
        headers["Retry-After"] = str(refusal.retry_after)
    return Response(
        json.encode(body), status_code=body.status, headers=headers, media_type=MEDIA_TYPE
    )


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case BadInput():
            return Refusal("invalid_request", str(error))
        case StoreRefused():
            return Refusal("store_unavailable", f"The store refused this request: {error}.")
        case StoreUnavailable():
            detail = "The change may or may not have been made: repeat it with the same key."
            return Refusal("store_unavailable", f"The store did not answer. {detail}")
        case HTTPException(status_code=status) if status in _FROM_LITESTAR:
            return _FROM_LITESTAR[status]
    return Refusal("internal_error", "The server's log has the cause, under this `X-Request-Id`.")
