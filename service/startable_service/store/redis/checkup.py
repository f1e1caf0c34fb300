"""What start-up asks of each master: can the service work on it?"""

import re
from typing import Any

from redis.exceptions import ClusterCrossSlotError, ClusterDownError, ResponseError

from startable_service.store.protocol import StoreRefused
from startable_service.store.redis import keys, scripts
from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import Batcher, Command
from startable_service.store.redis.memory_reserve import free_for_new, read_memory

_NO_SCRIPT = "0" * 40
# Tries commands on one spare key, and returns each one's error. Redis counts a command's arguments
# before it looks at rights, so each gets more until it has enough. DEL goes first, to be sure that
# what the others write can be taken away.
_TRY = """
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


async def examine(batcher: Batcher, shard: int, *, clustered: bool, sharded: bool) -> list[str]:
    """Try all that the service does, on the master of a shard, and return warnings.

    Raises `StoreRefused` if it cannot work there. The batcher may be left subscribed.
    """

    async def ask(*command: bytes | str | int) -> Any:
        reply = await batcher.call(command)
        if isinstance(reply, Exception) and not isinstance(reply, ResponseError):
            raise errors.explained(reply)
        return reply

    name = keys.session(f"{shard:02x}-check")
    if not clustered:
        _expect_one_server(await ask("EVALSHA", _NO_SCRIPT, 2, name, keys.clocks(shard - 1)))
    # The create limit's keys are named unlike the rest, so an ACL may miss them.
    for key in (name, keys.hits(b"")):
        reason = errors.refusal(await ask("GET", key))
        if reason == errors.NO_PERMISSION:
            raise StoreRefused("its user needs the command GET, and the keys ~startable:*")
        if reason == errors.NO_COMMAND:
            raise StoreRefused(
                "it lacks a command, GET: if it is a sentinel, use redis+sentinel://"
            )

    commands = _script_commands(sharded)
    tried = await ask("EVAL", _TRY, 1, name, *commands)
    _require({"EVAL": tried})
    if isinstance(tried, Exception):
        raise errors.explained(tried)
    replies = {c: ResponseError(error.decode()) for c, error in zip(commands, tried, strict=False)}
    warnings = _warnings(errors.refusal(replies["DEL"]), await read_memory(batcher))

    prefix = "S" if sharded else ""
    direct: list[Command] = [("EVALSHA", _NO_SCRIPT, 0), *([("ASKING",)] if clustered else [])]
    direct += [(f"{prefix}SUBSCRIBE", name), ("PING",), (f"{prefix}UNSUBSCRIBE", name)]
    _require(replies | {str(command[0]): await ask(*command) for command in direct})
    return warnings


def _script_commands(sharded: bool) -> list[str]:
    """Every command that the service's scripts run, DEL first."""
    sources = (each.source for each in vars(scripts).values() if isinstance(each, scripts.Script))
    names = set(re.findall(r"redis\.p?call\('(\w+)'", "".join(sources))) - {"DEL", "PUBLISH"}
    return ["DEL", *sorted(names), "SPUBLISH" if sharded else "PUBLISH"]


def _expect_one_server(reply: ResponseError) -> None:
    """Any node of a Cluster refuses a script on the keys of two slots, even if it holds both."""
    if isinstance(reply, ClusterCrossSlotError | ClusterDownError) or "SELECT" in str(reply):
        raise StoreRefused("it is a node of a Cluster, so the URL must start with redis+cluster://")


def _require(replies: dict[str, Any]) -> None:
    reasons = {command: errors.refusal(reply) for command, reply in replies.items()}
    if errors.READ_ONLY in reasons.values():
        raise StoreRefused(f"{errors.READ_ONLY}, and the URL must lead to a master")
    if missing := [command for command, why in reasons.items() if why == errors.NO_COMMAND]:
        hint = "; sharded pub/sub needs Redis 7" if "SPUBLISH" in missing else ""
        raise StoreRefused(f"it lacks or has renamed {', '.join(missing)}{hint}")
    if denied := [command for command, why in reasons.items() if why == errors.NO_PERMISSION]:
        on_channels = all(command.endswith(("PUBLISH", "SUBSCRIBE")) for command in denied)
        where = "the channels &startable:*" if on_channels else "the keys ~startable:*"
        raise StoreRefused(f"its user may not run {', '.join(denied)} on {where}")


def _warnings(refusal: str | None, memory: dict[str, str]) -> list[str]:
    warnings = [f"refuses writes for now: {refusal}"] if refusal else []
    if not memory:
        warnings.append(
            "does not answer INFO memory, so no room is kept for games in progress: watch its "
            "memory, and see that its maxmemory-policy is noeviction"
        )
    elif free_for_new(memory) <= 0:
        warnings.append("has too little memory left to take new sessions")
    if (policy := memory.get("maxmemory_policy", "noeviction")) != "noeviction":
        warnings.append(
            f"deletes live games when full: change maxmemory-policy {policy} to noeviction"
        )
    return warnings
