"""Who is asking, and what that makes them at one table."""

from msgspec import Struct

from startable_engine.hosting import Language
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session
from startable_service.sessions.model.tokens import Role, digest
from startable_service.sessions.words import saying


class Caller(Struct):
    """What a request shows of itself, before any session is read."""

    token: str | None = None
    app: str | None = None  # whose key the token is
    player: str | None = None  # whom the app speaks for
    language: Language | None = None
    needs: tuple[Role, ...] = ()  # the route admits any one of these roles; with none, anybody
    presented: bytes = b""  # the token's digest, made once: a stream is checked at each message

    def __post_init__(self) -> None:
        self.presented = b"" if self.token is None else digest(self.token)


class Viewer(Struct, frozen=True):
    """Whom a View is for."""

    role: Role = "spectator"
    seat: int | None = None
    app: bool = False
    language: Language | None = None


def identify(session: Session, caller: Caller) -> Viewer:
    """Find who the caller is at this table, and refuse them unless the route admits that role."""
    role, seat = _place(session, caller)
    if caller.needs and role not in caller.needs:
        wanted = f"This needs the {' or '.join(caller.needs)} token"
        if role == "spectator":
            raise Refusal("invalid_token", f"{wanted}, sent as `Authorization: Bearer <token>`.")
        given = f"not the {role} token"
        if caller.app:
            given = f"which an app's key is only {'without' if caller.player else 'with'} `player`"
        raise Refusal("forbidden", f"{wanted}, {given}.", worded=saying(f"needs:{caller.needs[0]}"))
    return Viewer(role, seat, caller.app is not None, caller.language)


def needs_an_app(what: str) -> Refusal:
    return Refusal("forbidden", f"{what} needs an app's key.", worded=saying("needs:app"))


def seat_of(session: Session, player: str) -> int | None:
    """Where an app's player sits. One who has left a game keeps the id there, but has no seat."""
    return next((n for n, s in enumerate(session.seats) if s.player == player and s.token), None)


def _place(session: Session, caller: Caller) -> tuple[Role, int | None]:
    if caller.app is None:
        return ("spectator", None) if caller.token is None else _holder(session, caller.presented)
    if session.app is None or session.app.name != caller.app:
        raise Refusal("invalid_token", "An app's key works only on the sessions that it made.")
    if caller.player is None:
        return "invite" if "invite" in caller.needs else "host", None
    if (seat := seat_of(session, caller.player)) is None:
        raise Refusal("not_seated", "That `player` has no seat in this session.")
    return "seat", seat


def _holder(session: Session, presented: bytes) -> tuple[Role, int | None]:
    # Comparing digests leaks nothing useful through timing.
    for number, seat in enumerate(session.seats):
        if seat.token == presented:
            return "seat", number
    if presented == session.host:
        return "host", None
    if presented == session.invite:
        return "invite", None
    raise Refusal("invalid_token", "The token is not one of this session's, or it was revoked.")
