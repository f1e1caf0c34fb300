"""From a URL to one of redis-py's clients."""

from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

Client = Redis | RedisCluster

_SCHEMES = (
    "redis",
    "rediss",
    "unix",
    "redis+cluster",
    "rediss+cluster",
    "redis+sentinel",
    "rediss+sentinel",
)


def client_for(url: str) -> Client:
    """Make a client, unconnected. Raises `ValueError` or `TypeError` for a bad URL."""
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES:
        raise ValueError(f"it must start with one of {', '.join(f'{s}://' for s in _SCHEMES)}")
    # A raw /, ? or # ends the login early, and the rest of the password would be quoted as a host.
    if parts.scheme != "unix" and "@" in url and "@" not in parts.netloc:
        raise ValueError("percent-encode its password")
    # The batcher owns retries and time-outs: redis-py's would hide a lost reply, and outlast the
    # three seconds in which a request must fail.
    tuning: dict[str, Any] = {
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": 1,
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
    if topology == "sentinel":
        return _sentinel_master(addresses, parts.path, options)
    # The cluster client looks for a new master only when it sees a time-out itself.
    options["socket_timeout"] = 1.5
    nodes = [ClusterNode(*address) for address in addresses]
    return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _address(text: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError("it names no host")
    return parts.hostname, parts.port or default_port


def _sentinel_master(addresses: list[tuple[str, int]], path: str, options: dict[str, Any]) -> Redis:
    name, _, db = path.strip("/").partition("/")
    if not name:
        raise ValueError("it must end with the master's name, as in /mymaster")
    login = {
        "username": options.pop("sentinel_username", None),
        "password": options.pop("sentinel_password", None),
    }
    # Short time-outs, so that one frozen sentinel leaves time to ask the next.
    to_sentinels = options | login | {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
    sentinel = Sentinel(addresses, sentinel_kwargs=to_sentinels, **options)
    master: Redis = sentinel.master_for(name, db=int(db or 0))
    return master
