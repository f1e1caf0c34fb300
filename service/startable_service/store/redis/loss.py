"""Whether a Redis master is set up in a way that would lose games.

What a managed Redis hides is not held against it.
"""

from typing import NamedTuple

from startable_service.store.protocol import StoreRefused
from startable_service.store.redis import keys
from startable_service.store.redis.client.batcher import Batcher
from startable_service.store.redis.client.info import read_config, read_info

# With these, Redis syncs every write to its append-only file.
_SYNCED = {"appendonly": "yes", "appendfsync": "always", "no-appendfsync-on-rewrite": "no"}


class _Risk(NamedTuple):
    cause: str
    remedy: dict[str, str]  # Redis's settings


async def check_for_loss(batcher: Batcher, key: str, expects_replicas: bool) -> list[str]:
    """Raise `StoreRefused` if the master of a key would lose games, or else return warnings."""
    config = await read_config(batcher, "*append*") | await read_config(batcher, "maxmemory-policy")
    memory, persistence = [await read_info(batcher, name) for name in ("memory", "persistence")]
    risks, warnings = [], []

    policy = memory.get("maxmemory_policy") or config.get("maxmemory-policy", "noeviction")
    if policy != "noeviction":
        risks.append(_Risk(f"it can evict keys ({policy})", {"maxmemory-policy": "noeviction"}))

    if not expects_replicas and await _has_no_replica(batcher, key):
        if persistence.get("aof_enabled") == "0":
            config = {"appendonly": "no", "appendfsync": "unknown"} | config
        if remedy := {name: v for name, v in _SYNCED.items() if config.get(name, v) != v}:
            risks.append(_Risk("it has no replica, and does not sync each write to disk", remedy))
        elif "appendfsync" not in config:
            warnings.append("has no replica, and hides CONFIG: see that its appendfsync is always")
    # Only CONFIG counts here. A provider that hides it also keeps a crashed master from returning.
    elif config.get("appendonly") == "no":
        cause = "it has no append-only file, so after a crash its replicas would copy its loss"
        risks.append(_Risk(cause, {"appendonly": "yes"}))

    if risks:
        causes = "; and ".join(risk.cause for risk in risks)
        settings = ", ".join(f"`{n} {v}`" for risk in risks for n, v in risk.remedy.items())
        raise StoreRefused(
            f"it would lose games: {causes}. Give it {settings}, or accept the loss with "
            "STARTABLE_REDIS_ALLOW_LOSS=true"
        )
    return warnings


async def _has_no_replica(batcher: Batcher, key: str) -> bool:
    """Whether it is seen to have none, not even one that is down for now."""
    info = await read_info(batcher, "replication")
    # Redis keeps its backlog for an hour after its last replica has gone. Our mark lasts for a day.
    if info.get("connected_slaves") != "0" or info.get("repl_backlog_active") == "1":
        return False
    return await batcher.call(("GET", keys.replica_count(key))) is None
