"""The check at start-up that the service can work on each master. It leaves nothing in Redis."""

import asyncio
import re
from typing import Any, Literal

from redis.exceptions import ClusterDownError, MovedError, ResponseError

from startable_service.store.protocol import StoreRefused
from startable_service.store.redis import keys, scripts
from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import WAIT_MILLISECONDS, Batcher, Command
from startable_service.store.redis.client.info import read_info
from startable_service.store.redis.client.topology import Topology
from startable_service.store.redis.loss import check_for_loss
from startable_service.store.redis.memory_reserve import bytes_for_new_sessions, read_memory
from startable_service.store.redis.options import RedisOptions

_UNKNOWN_SHA = "0" * 40
# Tries commands on one spare key, and returns each one's error. Redis counts a command's arguments
# before it looks at rights, so each gets more until it has enough. DEL goes first, to be sure that
# what the others write can be taken away.
_TRY_COMMANDS = """
local key, errors = KEYS[1], {}
for i, command in ipairs(ARGV) do
  local arguments, reply = {command}
  repeat
    reply = redis.pcall(unpack(arguments))
    errors[i] = type(reply) == 'table' and reply.err or ''
    arguments[#arguments + 1] = key
  until not string.find(errors[i], 'Wrong number of args') or #arguments > 8
  if errors[1] ~= '' then return errors end
end
redis.call('DEL', key)
return errors
"""


async def check_masters(topology: Topology, cluster: bool, options: RedisOptions) -> list[str]:
    """Return warnings. Raises `StoreUnavailable` if the service cannot work on this Redis."""
    masters = topology.key_on_each_master()
    checks = (_check_master(topology, node, key, cluster, options) for node, key in masters.items())
    results = await asyncio.gather(*checks, return_exceptions=True)
    # A master that is down stops only its own sessions, so the service may start without it.
    some_work = any(isinstance(result, list) for result in results)
    warnings = []
    for node, result in zip(masters, results, strict=True):
        if isinstance(result, BaseException):
            if isinstance(result, StoreRefused) or not some_work:
                raise result
            result = [f"could not be checked: {result}"]
        warnings += [f"Redis {f'node {node} ' if node else ''}{warning}" for warning in result]
    return warnings


async def _check_master(
    topology: Topology, node: str, key: str, cluster: bool, options: RedisOptions
) -> list[str]:
    batcher, spare_key = Batcher(topology.connection(node)), keys.spare(key)
    try:
        if not cluster and await _is_cluster_node(batcher, list(topology.masters)):
            raise StoreRefused(
                "it is a node of a Cluster, so the URL must start with redis+cluster://"
            )
        await _check_reading(batcher, spare_key)
        warnings = await _check_commands(batcher, spare_key, cluster)
        warnings += _memory_warnings(await read_memory(batcher))
        warnings += await _check_waiting(batcher, options.wait_replicas)
        if not options.allow_loss:
            expects_replicas = options.wait_replicas not in ("auto", 0)
            warnings += await check_for_loss(batcher, key, expects_replicas)
        return warnings
    except StoreRefused as error:
        raise StoreRefused(f"{error} (node {node})" if node else str(error)) from None
    finally:
        await batcher.close()


async def _ask(batcher: Batcher, *command: bytes | str | int) -> Any:
    """Redis's reply, even if it is an error. Raises if there is none."""
    reply = await batcher.call(command)
    if isinstance(reply, Exception) and not isinstance(reply, ResponseError):
        raise errors.to_store_error(reply)
    return reply


async def _is_cluster_node(batcher: Batcher, shard_keys: list[str]) -> bool:
    reply = await _ask(batcher, "EVALSHA", _UNKNOWN_SHA, 2, *shard_keys[:2])
    if not errors.is_cross_slot(reply):
        return isinstance(reply, ClusterDownError | MovedError) or "SELECT" in str(reply)
    # A managed Redis that hides its shards also refuses a script on two slots. But it serves every
    # slot at this one address, and has no ASKING.
    reads = await asyncio.gather(*(batcher.call(("GET", key)) for key in shard_keys))
    redirects = any(isinstance(read, MovedError) for read in reads)
    return redirects or await _ask(batcher, "ASKING") == b"OK"


async def _check_reading(batcher: Batcher, spare_key: str) -> None:
    # The create limit's keys are named unlike the rest, so an ACL may miss them.
    for key in (spare_key, keys.hits(b"")):
        reason = errors.refusal(await _ask(batcher, "GET", key))
        if reason == errors.NO_PERMISSION:
            raise StoreRefused("its user needs the command GET, and the keys ~startable:*")
        if reason == errors.NO_COMMAND:
            raise StoreRefused(
                "it lacks a command, GET: if it is a sentinel, use redis+sentinel://"
            )


async def _check_commands(batcher: Batcher, spare_key: str, cluster: bool) -> list[str]:
    """Try every command that the service sends, and return warnings."""
    commands = _script_commands(cluster)
    tried = await _ask(batcher, "EVAL", _TRY_COMMANDS, 1, spare_key, *commands)
    _require({"EVAL": tried})
    if isinstance(tried, Exception):
        raise errors.to_store_error(tried)
    replies: dict[str, Any] = {
        command: ResponseError(error.decode())
        for command, error in zip(commands, tried, strict=False)
    }
    for command in _direct_commands(spare_key, cluster):
        replies[str(command[0])] = await _ask(batcher, *command)
    # A managed Cluster that has no ASKING never redirects with ASK either.
    if errors.refusal(replies.get("ASKING")) == errors.NO_COMMAND:
        del replies["ASKING"]
    _require(replies)
    refusal = errors.refusal(replies["DEL"])
    return [f"refuses writes for now: {refusal}"] if refusal else []


async def _check_waiting(batcher: Batcher, replicas: int | Literal["auto"]) -> list[str]:
    if replicas == "auto":
        connected = (await read_info(batcher, "replication")).get("connected_slaves", "0")
        if connected != "0" and isinstance(await _ask(batcher, "WAIT", 0, 1), Exception):
            return ["does not allow WAIT, so a failover can lose the latest changes"]
    elif replicas:
        confirmed = await _ask(batcher, "WAIT", replicas, WAIT_MILLISECONDS)
        _require({"WAIT": confirmed})
        if isinstance(confirmed, Exception):
            raise StoreRefused("it does not allow WAIT, which STARTABLE_REDIS_WAIT_REPLICAS needs")
        if confirmed < replicas:
            return [
                f"has {confirmed} of the {replicas} replicas that "
                "STARTABLE_REDIS_WAIT_REPLICAS asks for, so changes get 503 for now"
            ]
    return []


def _script_commands(cluster: bool) -> list[str]:
    """Every command that the service's scripts run, DEL first."""
    sources = (each.source for each in vars(scripts).values() if isinstance(each, scripts.Script))
    names = set(re.findall(r"redis\.p?call\('(\w+)'", "".join(sources))) - {"DEL"}
    return ["DEL", *sorted(names), "SPUBLISH" if cluster else "PUBLISH"]


def _direct_commands(channel: str, cluster: bool) -> list[Command]:
    """Those that it sends outside scripts. A subscription limits the connection, until it ends."""
    commands: list[Command] = [("EVALSHA", _UNKNOWN_SHA, 0)]
    if cluster:
        commands.append(("ASKING",))
    prefix = "S" if cluster else ""
    return [
        *commands,
        (f"{prefix}SUBSCRIBE", channel),
        ("PING",),
        (f"{prefix}UNSUBSCRIBE", channel),
    ]


def _require(replies: dict[str, Any]) -> None:
    """Raise if any command's reply shows that the service could never run it."""
    reasons = {command: errors.refusal(reply) for command, reply in replies.items()}
    if errors.READ_ONLY in reasons.values():
        raise StoreRefused(f"{errors.READ_ONLY}, and the URL must lead to a master")
    if missing := [command for command, why in reasons.items() if why == errors.NO_COMMAND]:
        hint = "; a Cluster needs Redis 7" if "SPUBLISH" in missing else ""
        raise StoreRefused(f"it lacks or has renamed {', '.join(missing)}{hint}")
    if denied := [command for command, why in reasons.items() if why == errors.NO_PERMISSION]:
        on_channels = all(command.endswith(("PUBLISH", "SUBSCRIBE")) for command in denied)
        where = "the channels &startable:*" if on_channels else "the keys ~startable:*"
        raise StoreRefused(f"its user may not run {', '.join(denied)} on {where}")


def _memory_warnings(memory: dict[str, str]) -> list[str]:
    if not memory:
        return [
            "does not answer INFO memory, so no room is kept for games in progress: watch its "
            "memory, and see that its maxmemory-policy is noeviction"
        ]
    if bytes_for_new_sessions(memory) <= 0:
        return ["has too little memory left to take new sessions"]
    return []
