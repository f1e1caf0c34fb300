"""The one shuffle. It never changes: stored games and records depend on it."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

_T = TypeVar("_T")


def shuffled(items: Sequence[_T], seed: str, label: str) -> tuple[_T, ...]:
    """Order `items` by the SHA-256 of `<seed>:<label>:<index>`, which any language can repeat."""
    order = sorted(range(len(items)), key=lambda i: sha256(f"{seed}:{label}:{i}".encode()).digest())
    return tuple(items[i] for i in order)
