"""Idempotency keys, and the receipts that let a repeat recognise itself."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from startable_service.sessions.model.refusal import Refusal


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Proof that a keyed request was applied."""

    fingerprint: bytes
    version: int  # the first that it made
    id: str | None = None  # of the session that a create made


class KeyedRequest(Struct, frozen=True):
    """A keyed request. Only digests are kept, as the key may be a secret."""

    key: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, key: str | None, owner: str, body: Struct) -> "KeyedRequest | None":
        """Keys of different owners never meet."""
        if key is None:
            return None
        digest = sha256(f"{owner}\n{key}".encode()).digest()
        return cls(digest[:12], sha256(msgspec.json.encode(body)).digest()[:6])

    def check(self, receipt: Receipt) -> None:
        if receipt.fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_mismatch",
                "This `Idempotency-Key` was used with a different body. Send a new key.",
            )


def apps_own(route: str, app: str, player: str | None = None) -> str:
    """The owner of an app's keys: its name, which outlasts its API keys, and the player."""
    return msgspec.json.encode([route, app, player]).decode()
