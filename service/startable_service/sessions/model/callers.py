"""Who is making a request, and which role and seat they have in a session.

What each may do is in `permissions.py`.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from startable_engine.hosting import Language
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session
from startable_service.sessions.model.tickets import Ticket
from startable_service.sessions.model.tokens import Role, digest
from startable_service.sessions.words import saying


class Caller(Struct):
    """What is known of a caller before any session is read."""

    token: str | None = None
    app: str | None = None  # the app whose key the token is, if it is one
    player: str | None = None  # the player for whom the app acts
    language: Language | None = None
    ticket: Ticket | None = None  # what the token claims, if it is a ticket
    keys_by_app: Mapping[str, Iterable[str]] | None = None  # to check a ticket's signature
    token_digest: bytes = b""  # made once, since a token may be checked many times

    def __post_init__(self) -> None:
        self.token_digest = b"" if self.token is None else digest(self.token)


class Viewer(Struct, frozen=True):
    """A caller's role and seat in one session, which decide what their View shows."""

    role: Role = "spectator"
    seat: int | None = None
    app: bool = False
    language: Language | None = None


def identify(session: Session, caller: Caller) -> Viewer:
    """Raises `Refusal` if the caller's credentials are not this session's."""
    role, seat = _role_and_seat(session, caller)
    return Viewer(role, seat, caller.app is not None, caller.language)


def seat_of(session: Session, player: str) -> int | None:
    """The seat of an app's player. A seat that they have left keeps their id, but is not theirs."""
    return next((n for n, s in enumerate(session.seats) if s.player == player and s.token), None)


def _role_and_seat(session: Session, caller: Caller) -> tuple[Role, int | None]:
    if caller.ticket:
        return _ticket_holder(session, caller.ticket, caller.keys_by_app or {})
    if caller.app is None:
        return (
            ("spectator", None) if caller.token is None else _holder(session, caller.token_digest)
        )
    if session.app is None or session.app.name != caller.app:
        raise Refusal("invalid_token", "An app's key works only on the sessions that it made.")
    if caller.player is None:
        return "host", None
    if (seat := seat_of(session, caller.player)) is None:
        raise _not_seated(caller.player)
    return "seat", seat


def _not_seated(player: str) -> Refusal:
    detail = "That `player` has no seat in this session."
    if " " not in player:
        return Refusal("not_seated", detail)
    # A query reads `+` as a space, and ids such as phone numbers and mail addresses have one.
    return Refusal(
        "not_seated",
        f"{detail} Its id has a space: in a query, a `+` must be encoded as `%2B`.",
        for_player=saying("not_seated_with_space"),
    )


def _ticket_holder(
    session: Session, ticket: Ticket, keys_by_app: Mapping[str, Iterable[str]]
) -> tuple[Role, int | None]:
    keys = keys_by_app.get(session.app.name, ()) if session.app else ()
    if not ticket.is_signed(keys, session.salt):
        detail = "The ticket is not one of this session's, or the key that made it was removed."
        raise Refusal("invalid_token", detail)
    if ticket.seat_token is None:
        return "spectator", None
    for number, seat in enumerate(session.seats):
        if seat.token == ticket.seat_token:
            return "seat", number
    raise Refusal("invalid_token", "The ticket's player no longer has the seat that it was for.")


def _holder(session: Session, token_digest: bytes) -> tuple[Role, int | None]:
    # Digests are compared, so the time that this takes says nothing about the tokens.
    for number, seat in enumerate(session.seats):
        if seat.token == token_digest:
            return "seat", number
    if token_digest == session.host:
        return "host", None
    if token_digest == session.invite:
        return "invite", None
    raise Refusal("invalid_token", "The token is not one of this session's, or it was revoked.")
