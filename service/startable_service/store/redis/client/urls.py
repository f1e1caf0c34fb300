"""From a URL to one of redis-py's clients."""

from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import Connection, SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from startable_service.store.redis.client.timeout import LoopAwareTimeout

# Short, so that one frozen sentinel or node leaves time to ask the next for the way.
_ASKING_SECONDS = 0.5

_SCHEMES = (
    "redis",
    "rediss",
    "unix",
    "redis+cluster",
    "rediss+cluster",
    "redis+sentinel",
    "rediss+sentinel",
)


class _Asking(Connection):
    """A connection on which redis-py asks a sentinel or a Cluster's node who is master."""

    async def _connect(self) -> None:
        with LoopAwareTimeout(_ASKING_SECONDS):
            await super()._connect()  # type: ignore[no-untyped-call]

    async def read_response(self, *args: Any, **options: Any) -> Any:
        with LoopAwareTimeout(_ASKING_SECONDS):
            return await super().read_response(*args, **options)

    async def disconnect(self, nowait: bool = True, *args: Any, **options: Any) -> None:
        # By default it waits for the other end of TLS to say goodbye, which a frozen one does not.
        await super().disconnect(nowait, *args, **options)


class _AskingOverTls(_Asking, SSLConnection):
    pass


def client_for(url: str) -> Redis | RedisCluster:
    """Make a client, unconnected. Raises `ValueError` or `TypeError` for a bad URL."""
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES:
        raise ValueError(f"it must start with one of {', '.join(f'{s}://' for s in _SCHEMES)}")
    # A raw /, ? or # ends the login early, and the rest of the password would be quoted as a host.
    if parts.scheme != "unix" and "@" in url and "@" not in parts.netloc:
        raise ValueError("percent-encode its password")
    # Retries and time-outs are ours. redis-py's would hide a lost reply, outlast the three seconds
    # in which a request must fail, and count the time in which this process was busy.
    tuning: dict[str, Any] = {
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": None,
        "protocol": 2,
    }
    scheme, _, topology = parts.scheme.partition("+")
    if not topology:
        return Redis.from_url(url, **tuning)

    login, _, hosts = parts.netloc.rpartition("@")
    addresses = [
        _address(host, 6379 if topology == "cluster" else 26379) for host in hosts.split(",")
    ]
    options: dict[str, Any] = {**tuning, **parse_url(f"redis://{login}@?{parts.query}")}
    options["ssl"] = scheme == "rediss"
    asking = _AskingOverTls if options["ssl"] else _Asking
    if topology == "sentinel":
        return _sentinel_master(addresses, parts.path, options, asking)
    nodes = [ClusterNode(*address) for address in addresses]
    cluster = RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)
    cluster.connection_kwargs["connection_class"] = asking
    for node in cluster.startup_nodes:
        node.connection_class = asking
    return cluster


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _address(text: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError("it names no host")
    return parts.hostname, parts.port or default_port


def _sentinel_master(
    addresses: list[tuple[str, int]], path: str, options: dict[str, Any], asking: type[Connection]
) -> Redis:
    name, _, db = path.strip("/").partition("/")
    if not name:
        raise ValueError("it must end with the master's name, as in /mymaster")
    login = {
        "username": options.pop("sentinel_username", None),
        "password": options.pop("sentinel_password", None),
    }
    sentinel = Sentinel(addresses, sentinel_kwargs=options | login, **options)
    for each in sentinel.sentinels:
        each.connection_pool.connection_class = asking
    master: Redis = sentinel.master_for(name, db=int(db or 0))
    return master
