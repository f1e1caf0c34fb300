"""Tickets: short-lived credentials that an app gives to its users' browsers.

A ticket is signed and not stored. The signature needs both the app's key and the session's salt, so
a ticket works on one session only, and a copy of the store is not enough to forge one.
"""

import hmac
import re
from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct

from startable_service.sessions.model.refusal import Refusal

_FORM = re.compile(r"(ticket_([0-9]{1,15})_([0-9a-f]{32}|watch)_[0-9a-f]{8})_([0-9a-f]{32})")


class Ticket(Struct, frozen=True):
    """What a ticket claims. None of it can be trusted until `is_signed` says so."""

    expires_at: int
    seat_token: bytes | None  # the digest of the token that it stands for; `None` for a spectator
    claims: str  # the text that is signed
    signature: str

    @staticmethod
    def read(text: str) -> "Ticket | None":
        """`None` if the text does not have the form of a ticket."""
        if not (found := _FORM.fullmatch(text)):
            return None
        claims, expires_at, holder, signature = found.groups()
        seat_token = None if holder == "watch" else bytes.fromhex(holder)
        return Ticket(int(expires_at), seat_token, claims, signature)

    def is_signed(self, keys: Iterable[str], salt: bytes) -> bool:
        signatures = (_signature(self.claims, key, salt) for key in keys)
        return any(hmac.compare_digest(self.signature, signature) for signature in signatures)

    def check_expiry(self, now: int) -> None:
        if now >= self.expires_at:
            raise Refusal("invalid_token", "The ticket has expired. Ask its app for a new one.")


def issue(key: str, salt: bytes, seat_token: bytes | None, expires_at: int, nonce: bytes) -> str:
    """`nonce` is 4 random bytes, which make each ticket different."""
    claims = f"ticket_{expires_at}_{seat_token.hex() if seat_token else 'watch'}_{nonce.hex()}"
    return f"{claims}_{_signature(claims, key, salt)}"


def _signature(claims: str, key: str, salt: bytes) -> str:
    return hmac.new(key.encode(), salt + claims.encode(), sha256).hexdigest()[:32]
