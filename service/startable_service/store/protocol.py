"""What the service asks of a store. Times are milliseconds since the epoch.

Besides sessions, a store keeps three things that a commit updates in the same step:
- deadlines, which say when each session's clock runs out;
- indexes, which list an app's sessions, such as those of one player;
- an outbox for each app, which says when each session next needs a webhook sent.

Indexes and outboxes are named by digests, so the store never holds an app's ids in its keys.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

CREATE_KEY_LIFETIME_MS = 24 * 60 * 60 * 1000
# A claimed session is offered again after this long, in case the process that claimed it has died.
CLAIM_MS = 500
# Each commit has a random tag. Unlike a version number, it cannot come up again after a failover.
TAG_BYTES = 8
# Redis keeps this many of a session's latest tags, to recognise a commit that is sent twice.
TAGS_KEPT = 24

# An index is sorted by these: when a session was created, and its id.
IndexPosition = tuple[int, str]


class StoreUnavailable(Exception):
    """The store did not answer, or would not write. A commit may or may not have been made."""


class StoreRefused(StoreUnavailable):
    """The store answered with a refusal. The message says why, and is safe to show a client."""


class PartMissing(Exception):
    """The store has a session, but has lost a part of it, such as its log or its receipts."""


class Stored(Struct, frozen=True):
    """One consistent reading of a session."""

    tags: bytes  # of its latest commits, newest first, as many as the store keeps
    head: bytes
    log: Sequence[bytes]
    options: bytes | None
    receipt: bytes | None

    @property
    def tag(self) -> bytes:
        return self.tags[:TAG_BYTES]


class IndexEntries(Struct, frozen=True):
    """The indexes and the outbox that hold an app's session, until it is deleted."""

    created_at: int = 0
    indexes: Sequence[bytes] = ()  # these replace the ones that the previous commit named
    outbox: bytes | None = None  # never changes
    # If set, the session joins the outbox, and the committing process has the first claim on it.
    undelivered_since: int | None = None


class Delivery(Struct, frozen=True):
    """The state of one session's webhooks."""

    progress: bytes = b""
    undelivered_since: int | None = None  # `None` if no message is waiting


class Backlog(Struct, frozen=True):
    """The sessions of one outbox that have an undelivered message."""

    sessions: int
    oldest: int | None  # the earliest `undelivered_since`


class Claim(Struct, frozen=True):
    ids: list[str]
    more: bool  # whether other sessions may be due as well


class Uptime(Struct, frozen=True):
    """How long this process has been able to use the part of the store that holds a session."""

    part: int  # sessions with the same number always share their outages
    since: float  # by `time.monotonic()`: the process's start, or the end of the last outage


class Commit(Struct, frozen=True, kw_only=True):
    """All that one change writes."""

    id: str
    expected: bytes | None  # the tag that was loaded; `None` creates the session
    tag: bytes
    head: bytes
    log: Sequence[bytes]  # entries to append
    expires_at: int
    deadline: int | None = None
    options: bytes | None = None  # written at creation only
    # An idempotency key's digest and its receipt. The receipt of a create outlives the session.
    receipt: tuple[bytes, bytes] | None = None
    index_entries: IndexEntries | None = None  # in every commit of an app's session

    @property
    def small(self) -> bool:
        """Whether the commit is small enough to send to every follower, and to keep in memory."""
        return len(self.head) + sum(map(len, self.log)) <= 8192


class Notification(Struct, frozen=True, array_like=True):
    """A copy of a commit. It saves a read for a follower that has the commit before it."""

    follows: bytes  # the tag of that earlier commit
    tag: bytes
    head: bytes
    log: Sequence[bytes]


class WholeSession(Struct, frozen=True, kw_only=True):
    """All that a store keeps of one session."""

    id: str
    tag: bytes
    head: bytes
    log: Sequence[bytes]
    options: bytes
    receipts: Mapping[bytes, bytes]  # by the digests of their idempotency keys
    expires_at: int
    deadline: int | None
    index_entries: IndexEntries | None  # its `undelivered_since` is not used: `delivery` has that
    delivery: Delivery
    due_in_outbox: int | None


class CreateReceipt(Struct, frozen=True):
    key: bytes
    receipt: bytes
    expires_at: int


class Contents(Protocol):
    """Everything in a store, for the operator's commands. Servers may be using it meanwhile.

    A listing comes in batches. It has all that is there from its start to its end, but it may
    repeat some, and may have some that have expired.
    """

    def session_ids(self) -> AsyncIterator[list[str]]: ...

    async def read_session(self, id: str) -> WholeSession | None:
        """Read a session at one moment, even if it has expired. Raises `PartMissing`."""

    async def write_session(self, session: WholeSession, replace: bool) -> bool:
        """Return whether the store had the session. If so, it is written only with `replace`."""

    def create_receipts(self) -> AsyncIterator[list[CreateReceipt]]: ...

    async def add_create_receipt(self, receipt: CreateReceipt) -> None:
        """Write the receipt, unless its key has one."""


class ChangeListener(Protocol):
    def __call__(self, id: str, notification: Notification | None = None, /) -> None: ...


class Store(Protocol):
    """Any coroutine here may raise `StoreUnavailable`, and `load` and `commit` `PartMissing`.

    `commit`, `delete` and `save_delivery` return only once the result is safe: on the embedded
    store's disk, or on the required replicas of Redis.
    """

    description: str  # for the operator; holds no password
    contents: Contents

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        """Read a session, with its log past `after` entries, `key`'s receipt and its options."""

    async def commit(self, commit: Commit) -> bool:
        """Write the whole commit, and notify the session's followers.

        Returns false, and writes nothing, if another commit came first or its key has been used.
        """

    async def confirm(self, id: str, tag: bytes | None) -> None:
        """Return once the required replicas have a commit, or with no tag, a session's absence."""

    async def delete(self, id: str) -> bytes | None:
        """Remove a session, or what an expired one has left behind, and notify its followers.

        If that drops an undelivered message, the name of its outbox is returned.
        """

    async def create_receipt(self, key: bytes) -> bytes | None:
        """Read the receipt of the create that used this idempotency key."""

    async def listed(
        self, index: bytes, before: IndexPosition | None, limit: int
    ) -> list[IndexPosition]:
        """Read a page of an index, newest first. Some of its sessions may just have expired."""

    async def claim(
        self, now: int, limit: int, outbox: bytes | None = None, lease_ms: int = CLAIM_MS
    ) -> Claim:
        """Take about `limit` sessions that are due in an outbox, or with none, by their deadline.

        Each becomes due again after `lease_ms`. An expired session may be among them, and the
        caller should `delete` it. Call this regularly: each call may look at only part of the
        store for what other processes have written.
        """

    async def newly_due(self, outbox: bytes, after: int, until: int) -> list[str]:
        """List the sessions that fell due in an outbox between two times, earliest first."""

    async def load_delivery(self, id: str, outbox: bytes) -> Delivery: ...

    async def save_delivery(
        self, id: str, outbox: bytes, tag: bytes, expected: bytes, to: Delivery, due: int | None
    ) -> bool:
        """Save a session's delivery, and when the session is next due in its outbox.

        Returns false unless the session's tag is still `tag` and its progress still `expected`.
        """

    async def backlog(self, outbox: bytes) -> Backlog: ...

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        """Add to a rate limit's count. Return the window's total, and its remaining time."""

    def uptime(self, id: str) -> Uptime: ...

    async def ping(self) -> None: ...

    async def check(self) -> list[str]:
        """Return warnings for the operator. Raises `StoreUnavailable` if this store cannot work."""

    async def has_room(self, id: str) -> bool:
        """Whether a new session with this id would leave room for the games in progress."""

    async def listen(self, wake: ChangeListener) -> None:
        """Until cancelled, call `wake` with each watched session that may have changed."""

    def watch(self, id: str) -> None:
        """Have `listen` report a session: once when the watch begins, and then on each change."""

    def unwatch(self, id: str) -> None: ...

    async def close(self) -> None: ...
