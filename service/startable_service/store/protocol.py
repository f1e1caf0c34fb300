"""What the service asks of a store. Times are milliseconds since the epoch."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

CREATE_KEY_LIFETIME_MS = 24 * 60 * 60 * 1000
# A claimed deadline is offered again after this long, in case its claimant has died.
CLAIM_MS = 500
CLAIM_BATCH = 64
TAG_BYTES = 8


class StoreUnavailable(Exception):
    """The store did not answer, or would not write. A commit may or may not have been made."""


class Stored(Struct, frozen=True):
    """One consistent reading of a session."""

    tags: bytes  # of its latest commits, newest first, as far as the store keeps them
    head: bytes
    log: Sequence[bytes]
    options: bytes | None
    receipt: bytes | None

    @property
    def tag(self) -> bytes:
        return self.tags[:TAG_BYTES]


class Commit(Struct, frozen=True, kw_only=True):
    """All that one change writes."""

    id: str
    expected: bytes | None  # the tag that was loaded; `None` creates the session
    tag: bytes  # unique to this commit, as a version number is not after a failover
    head: bytes
    log: Sequence[bytes]  # appended
    expires_at: int
    deadline: int | None = None
    options: bytes | None = None  # written at creation only
    # An idempotency key's digest and its receipt. A create's outlives the session.
    receipt: tuple[bytes, bytes] | None = None


class Store(Protocol):
    """Any coroutine here may raise `StoreUnavailable`."""

    description: str  # for the operator; holds no password

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        """Read a session, with its log past `after` entries, `key`'s receipt and its options."""

    async def commit(self, commit: Commit) -> bool:
        """Write everything and notify, or nothing if another commit or create came first."""

    async def delete(self, id: str) -> None:
        """Remove a session and its deadline, and notify."""

    async def create_receipt(self, key: bytes) -> bytes | None:
        """The receipt of the create that used this key."""

    async def claim_due(self, now: int) -> list[str]:
        """Some sessions whose deadline has come; at least `CLAIM_BATCH` if there are more."""

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        """Count hits. Return all those in the present window, and the milliseconds left of it."""

    async def ping(self) -> None: ...

    async def listen(self, wake: Callable[[str], None]) -> None:
        """Until cancelled, call `wake` with each watched session that may have changed."""

    def watch(self, id: str) -> None:
        """Have `listen` report a session: once when the watch takes hold, then on each change."""

    def unwatch(self, id: str) -> None: ...

    async def close(self) -> None: ...
