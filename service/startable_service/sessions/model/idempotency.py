"""Idempotency keys, and the receipts that show that a keyed request was already applied."""

from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from startable_service.sessions.model.refusal import Refusal


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Proof that a keyed request was applied."""

    fingerprint: bytes  # a digest of its body
    version: int  # the first version that it made
    id: str | None = None  # of the session that a create made


class KeyedRequest(Struct, frozen=True):
    """A keyed request. Only digests are kept, as the key may be a secret."""

    key: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, key: str | None, scope: str, fingerprint: bytes) -> "KeyedRequest | None":
        """`scope` names the route and the caller, so that two callers may use the same key."""
        if key is None:
            return None
        return cls(sha256(f"{scope}\n{key}".encode()).digest()[:12], fingerprint)

    def check(self, receipt: Receipt) -> None:
        if receipt.fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_mismatch",
                "This `Idempotency-Key` was used with a different body. Send a new key.",
            )


def fingerprint_of(body: Struct, *, sort_keys: bool = True) -> bytes:
    order: Literal["deterministic"] | None = "deterministic" if sort_keys else None
    return sha256(msgspec.json.encode(body, order=order)).digest()[:6]


def app_scope(route: str, app: str, player: str | None = None) -> str:
    """The scope of an app's idempotency keys. It uses the name, since the API key may change."""
    return msgspec.json.encode([route, app, player]).decode()
