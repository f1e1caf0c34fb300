"""Tokens. Only their digests are kept, so a copy of the store opens no seat."""

import hmac
from hashlib import sha256
from typing import Literal

from msgspec import Struct

Role = Literal["spectator", "host", "invite", "seat"]


class Tokens(Struct, frozen=True):
    """The session's tokens. Send one as `Authorization: Bearer <token>`."""

    host: str
    """It manages the table, and sees what a spectator sees."""
    invite: str
    """It takes an open seat, and can watch."""
    seats: tuple[str | None, ...]
    """For each seat, the token that shows its secrets and makes its moves. Give it to that person.

    A bot's seat and an open one have `null`.
    """


def mint(role: Role, secret: str, salt: bytes = b"", number: int | None = None) -> str:
    """Make a 128-bit token. The same arguments make it again, which is how a retry gets it back."""
    mac = hmac.digest(secret.encode(), salt + f"{role}:{number}".encode(), "sha256")
    return f"{role}_{mac[:16].hex()}"


def digest(token: str) -> bytes:
    return sha256(token.encode()).digest()[:16]
