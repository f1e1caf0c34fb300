"""What the service asks of a store. Times are milliseconds since the epoch."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

CREATE_KEY_LIFETIME_MS = 24 * 60 * 60 * 1000
# A claimed session is offered again after this long, in case its claimant has died.
CLAIM_MS = 500
TAG_BYTES = 8
# How many of a session's latest tags a store that can fail over keeps.
TAGS_KEPT = 24

# Where a session stands in an index: when it was created, and its id.
Place = tuple[int, str]


class StoreUnavailable(Exception):
    """The store did not answer, or would not write. A commit may or may not have been made."""


class StoreRefused(StoreUnavailable):
    """The store answered, and will not do it now. The message says why, and is fit for a client."""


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


class IndexEntries(Struct, frozen=True):
    """Where a session can be found, other than by its id. It leaves all of them when it goes.

    Release 1.0 cannot read a session that has a filing, so its deadline is kept out of 1.0's sight.
    """

    created_at: int = 0
    indexes: Sequence[bytes] = ()  # digests; it leaves any that an earlier commit named
    outbox: bytes | None = None  # a digest, the same throughout its life
    owed_since: int | None = None  # puts it in the outbox, claimed by whoever commits


class Delivery(Struct, frozen=True):
    """How a session stands in its outbox."""

    progress: bytes = b""
    owed_since: int | None = None  # `None`: it is no part of the backlog


class Claim(Struct, frozen=True):
    ids: list[str]
    more: bool  # others may be due as well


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
    index_entries: IndexEntries | None = None  # once a commit has them, all later ones must

    @property
    def small(self) -> bool:
        """Whether it is fit to send to every follower, and to keep in memory."""
        return len(self.head) + sum(map(len, self.log)) <= 8192


class Notification(Struct, frozen=True, array_like=True):
    """A commit, as a notification may carry it. It saves a read only if it follows the last."""

    follows: bytes  # a tag
    tag: bytes
    head: bytes
    log: Sequence[bytes]


class ChangeListener(Protocol):
    def __call__(self, id: str, notification: Notification | None = None, /) -> None: ...


class Store(Protocol):
    """Any coroutine here may raise `StoreUnavailable`."""

    description: str  # for the operator; holds no password

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        """Read a session, with its log past `after` entries, `key`'s receipt and its options."""

    async def commit(self, commit: Commit) -> bool:
        """Write all and notify, or nothing if another commit came first or its key is used."""

    async def confirm(self, id: str, tag: bytes | None = None) -> None:
        """Return once the required replicas have a commit, or with no tag, a session's absence."""

    async def delete(self, id: str) -> None:
        """Remove a session, or what an expired one has left behind, and notify."""

    async def create_receipt(self, key: bytes) -> bytes | None:
        """The receipt of the create that used this key."""

    async def listed(self, index: bytes, before: Place | None, limit: int) -> list[Place]:
        """The greatest places below `before`, descending. A session may just have expired."""

    async def claim(self, now: int, limit: int, outbox: bytes | None = None) -> Claim:
        """About `limit` sessions that are due in an outbox, or else by their deadline.

        An expired session may be among them, and its claimant should `delete` it.
        """

    async def delivery(self, id: str, outbox: bytes) -> Delivery: ...

    async def advance(
        self, id: str, outbox: bytes, tag: bytes, expected: bytes, to: Delivery, due: int | None
    ) -> bool:
        """Save a delivery and when it is next due, unless the tag or the progress has changed."""

    async def backlog(self, outbox: bytes) -> int:
        """How many of an outbox's sessions are owed a delivery."""

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        """Count hits. Return all those in the present window, and the milliseconds left of it."""

    async def ping(self) -> None: ...

    async def check(self) -> list[str]:
        """Warnings for the operator. Raises `StoreUnavailable` if this store cannot work."""

    async def has_room(self, id: str) -> bool:
        """Whether a new session with this id would leave room for the games in progress."""

    async def listen(self, wake: ChangeListener) -> None:
        """Until cancelled, call `wake` with each watched session that may have changed."""

    def watch(self, id: str) -> None:
        """Have `listen` report a session: once when the watch takes hold, then on each change."""

    def unwatch(self, id: str) -> None: ...

    async def close(self) -> None: ...
