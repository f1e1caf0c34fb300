"""The names of our keys in Redis. They are made of ids and digests, never of users' text.

The `{shard}` in a name is a Cluster hash tag. A session has the same one as the idempotency key
that created it, and as its deadlines, index and outboxes, so one script can write them all.
"""

from functools import cache

from startable_service.store.ids import SHARDS, shard_of

# Patterns for SCAN.
ANY_SESSION = "startable:{*}:" + "[0-9a-f]" * 34
ANY_CREATE = "startable:{*}:create:*"


def session(id: str) -> str:
    """The session's hash."""
    return f"startable:{{{shard_of(id)}}}:{id}"


# A key in each shard, which is never written. It stands for the shard when its master is looked up.
OF_EACH_SHARD = [session(f"{shard:02x}") for shard in range(SHARDS)]


def channel(id: str, database: int) -> str:
    """Where a session's changes are announced. All the databases of a Redis share its channels."""
    return f"startable:{{{shard_of(id)}}}:db{database}:{id}" if database else session(id)


def id_in(channel: bytes) -> str:
    return channel.rpartition(b":")[2].decode()


def of_session(id: str) -> tuple[str, str, str]:
    """The session's hash, its log and its receipts."""
    name = session(id)
    return name, f"{name}:log", f"{name}:receipts"


def timers(shard: int) -> str:
    """A sorted set of sessions by their deadline. An app's with none is there by its expiry."""
    return f"startable:{{{shard}}}:timers"


def clocks(shard: int) -> str:
    """A sorted set of the deadlines of sessions in format 1. Each leaves it at its next commit.

    It is watched even when it is empty, since a restored snapshot can fill it again.
    """
    return f"startable:{{{shard}}}:clocks"


def index(shard: int) -> str:
    """All the shard's indexes, in one set that is sorted by its members' text."""
    return f"startable:{{{shard}}}:index"


def index_entries(shard: int) -> str:
    """A hash of the `IndexEntries` of apps' sessions, which say what to remove after an expiry."""
    return f"startable:{{{shard}}}:filings"


def outbox(shard: int, digest: bytes) -> str:
    """A sorted set of one app's sessions, by when each next needs a webhook sent."""
    return f"startable:{{{shard}}}:outbox:{digest.hex()}"


def undelivered(shard: int, digest: bytes) -> str:
    """A hash of the sessions in an outbox that have a message waiting, and since when."""
    return f"startable:{{{shard}}}:owed:{digest.hex()}"


def of_outbox(shard: int, digest: bytes) -> tuple[str, str]:
    return outbox(shard, digest), undelivered(shard, digest)


@cache
def shared(shard: int, outbox: bytes | None) -> tuple[str, ...]:
    """The keys in which a session may appear beside others."""
    webhook_keys = of_outbox(shard, outbox) if outbox else ()
    return timers(shard), clocks(shard), index(shard), index_entries(shard), *webhook_keys


def create(key: bytes) -> str:
    """The receipt of a create."""
    return f"startable:{{{shard_of(key.hex())}}}:create:{key.hex()}"


def replica_count(key_on_master: str) -> str:
    """A master's name, and how many of its replicas were last known to be in step."""
    return f"{key_on_master}:replicas"


def spare(key_on_master: str) -> str:
    """A key to try commands on, which a script removes before it ends."""
    return f"{key_on_master}:spare"


def hits(key: bytes) -> str:
    """A rate limit's count."""
    return f"startable:hits:{key.hex()}"
