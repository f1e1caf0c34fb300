"""Who is asking. Only digests of tokens are kept, so a copy of the store opens no seat."""

import hmac
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct

from startable_service.sessions.refusal import Refusal
from startable_service.sessions.session import Session

Role = Literal["spectator", "host", "invite", "seat"]


class Caller(Struct, frozen=True):
    role: Role
    seat: int | None = None


class Tokens(Struct, frozen=True):
    """The session's tokens. `seats` has one for each person, and `null` for the rest."""

    host: str
    invite: str
    seats: tuple[str | None, ...]


def mint(role: Role, secret: str, salt: bytes = b"", number: int | None = None) -> str:
    """Make a 128-bit token. The same arguments make it again, which is how a retry gets it back."""
    mac = hmac.digest(secret.encode(), salt + f"{role}:{number}".encode(), "sha256")
    return f"{role}_{mac[:16].hex()}"


def digest(token: str) -> bytes:
    return sha256(token.encode()).digest()[:16]


def identify(session: Session[Any], token: str | None, *allowed: Role) -> Caller:
    """Find whose token this is, and refuse it unless it has one of the `allowed` roles, if any."""
    caller = Caller("spectator") if token is None else _holder(session, digest(token))
    if allowed and caller.role not in allowed:
        wanted = f"This needs the {' or '.join(allowed)} token"
        if token is None:
            raise Refusal("invalid_token", f"{wanted}, sent as `Authorization: Bearer <token>`.")
        raise Refusal("forbidden", f"{wanted}, not the {caller.role} token.")
    return caller


def _holder(session: Session[Any], presented: bytes) -> Caller:
    # Comparing digests leaks nothing useful through timing.
    for number, seat in enumerate(session.seats):
        if seat.token == presented:
            return Caller("seat", number)
    if presented == session.host:
        return Caller("host")
    if presented == session.invite:
        return Caller("invite")
    raise Refusal("invalid_token", "The token is not one of this session's, or it was revoked.")
