"""The names in Redis. They are made of ids and digests, never of users' text.

The `{shard}` is a Cluster hash tag. A session, its shard's clocks and the key that created it have
the same one, so one script can write them all.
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
    return f"startable:{{{shard}}}:clocks"


def create(key: bytes) -> str:
    return f"startable:{{{shard_of(key.hex())}}}:create:{key.hex()}"


def hits(key: bytes) -> str:
    return f"startable:hits:{key.hex()}"
