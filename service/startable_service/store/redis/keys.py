"""The names in Redis. They are made of ids and digests, never of users' text.

The `{shard}` is a Cluster hash tag. A session, the key that created it, and its shard's clocks,
index and outboxes have the same one, so one script can write them all.
"""

from startable_service.store.ids import shard_of


def session(id: str) -> str:
    """The session's hash, and the channel on which its changes are announced."""
    return f"startable:{{{shard_of(id)}}}:{id}"


def id_in(channel: bytes) -> str:
    return channel.rpartition(b":")[2].decode()


def of_session(id: str) -> tuple[str, str, str]:
    """The session's hash, its log and its receipts."""
    name = session(id)
    return name, f"{name}:log", f"{name}:receipts"


def clocks(shard: int) -> str:
    """The deadlines of sessions with no filing. Release 1.0 claims from here too."""
    return f"startable:{{{shard}}}:clocks"


def timers(shard: int) -> str:
    """For each session with a filing, its deadline or else its expiry."""
    return f"startable:{{{shard}}}:timers"


def index(shard: int) -> str:
    """All the shard's indexes, in one set that is sorted by its members' text."""
    return f"startable:{{{shard}}}:index"


def filings(shard: int) -> str:
    """Where each session is filed. It outlasts an expired session, to say what must be removed."""
    return f"startable:{{{shard}}}:filings"


def outbox(shard: int, digest: bytes) -> str:
    """When each session next needs a delivery."""
    return f"startable:{{{shard}}}:outbox:{digest.hex()}"


def owed(shard: int, digest: bytes) -> str:
    """Since when each session in an outbox's backlog has been there."""
    return f"startable:{{{shard}}}:owed:{digest.hex()}"


def of_filing(shard: int, digest: bytes | None) -> tuple[str, ...]:
    delivery = (outbox(shard, digest), owed(shard, digest)) if digest else ()
    return timers(shard), index(shard), filings(shard), *delivery


def create(key: bytes) -> str:
    return f"startable:{{{shard_of(key.hex())}}}:create:{key.hex()}"


def hits(key: bytes) -> str:
    return f"startable:hits:{key.hex()}"
