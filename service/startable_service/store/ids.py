"""Session ids, and the shards that they fall in."""

import re
import secrets

# Stored keys name their shard, so this number must never change.
SHARDS = 64

_ID = re.compile(r"[0-9a-f]{34}")


def new_id(create_key: bytes | None = None) -> str:
    """Make an id of a shard byte and 128 random bits.

    The session shares a shard with the idempotency key that creates it, so one script writes both.
    """
    shard_byte = create_key[:1] if create_key else secrets.token_bytes(1)
    return shard_byte.hex() + secrets.token_hex(16)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def shard_of(hex_name: str) -> int:
    return int(hex_name[:2], 16) % SHARDS
