"""What start-up asks of each master: can the service work on it?"""

import re
from collections.abc import Iterable
from typing import Any

from redis.exceptions import ClusterDownError, MovedError, ResponseError

from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis import errors, keys, scripts
from startable_service.store.redis.batcher import Batcher, Command
from startable_service.store.redis.room import free_for_new, read_memory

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


class Unfit(StoreUnavailable):
    """This Redis answers, but the service cannot work on it until its operator acts."""


def script_commands(sharded: bool) -> list[str]:
    """Every command that the service's scripts run, DEL first."""
    sources = (each.source for each in vars(scripts).values() if isinstance(each, scripts.Script))
    names = set(re.findall(r"redis\.p?call\('(\w+)'", "".join(sources))) - {"DEL", "PUBLISH"}
    return ["DEL", *sorted(names), "SPUBLISH" if sharded else "PUBLISH"]


async def examine(batcher: Batcher, shard: int, *, clustered: bool, sharded: bool) -> list[str]:
    """Try all that the service does, on the master of a shard. Return warnings.

    The batcher is not fit for use afterwards: it may be left subscribed.
    """
    name = keys.session(f"{shard:02x}-check")
    if not clustered:
        await _expect_one_server(batcher, name)
    # The create limit's keys are named unlike the rest, so an ACL may miss them.
    for key in (name, keys.hits(b"")):
        if errors.refusal(_error(await batcher.call(("GET", key)))) == errors.NO_PERMISSION:
            raise Unfit("its user needs the command GET, and the keys ~startable:*")

    commands = script_commands(sharded)
    tried = await batcher.call(("EVAL", _TRY, 1, name, *commands))
    _require([("EVAL", tried)])
    if isinstance(tried, Exception):
        raise errors.explained(tried)
    outcomes = [(c, ResponseError(e.decode())) for c, e in zip(commands, tried, strict=False)]
    warnings = await _warnings(batcher, outcomes[0][1])

    prefix = "S" if sharded else ""
    direct: list[Command] = [("EVALSHA", "0" * 40, 0), *([("ASKING",)] if clustered else [])]
    direct += [(f"{prefix}SUBSCRIBE", name), ("PING",), (f"{prefix}UNSUBSCRIBE", name)]
    _require([*outcomes, *[(str(each[0]), await batcher.call(each)) for each in direct]])
    return warnings


async def _expect_one_server(batcher: Batcher, name: str) -> None:
    # Any node of a Cluster refuses a script on keys of two slots, even if it holds both.
    reply = await batcher.call(("EVALSHA", "0" * 40, 2, name, keys.clocks(1)))
    if isinstance(reply, MovedError | ClusterDownError) or "same slot" in str(reply):
        raise Unfit("it is a node of a Cluster, so the URL must start with redis+cluster://")
    if not isinstance(reply, ResponseError) or "SELECT" in str(reply):
        raise errors.explained(reply)
    if errors.refusal(_error(await batcher.call(("GET", name)))) == errors.NO_COMMAND:
        raise Unfit("it lacks a command, GET: if it is a sentinel, use redis+sentinel://")


def _require(outcomes: Iterable[tuple[str, Any]]) -> None:
    reasons = {command: errors.refusal(_error(reply)) for command, reply in outcomes}
    if errors.READ_ONLY in reasons.values():
        raise Unfit(f"{errors.READ_ONLY}, and the URL must lead to a master")
    if missing := [command for command, why in reasons.items() if why == errors.NO_COMMAND]:
        hint = "; sharded pub/sub needs Redis 7" if "SPUBLISH" in missing else ""
        raise Unfit(f"it lacks or has renamed {', '.join(missing)}{hint}")
    if denied := [command for command, why in reasons.items() if why == errors.NO_PERMISSION]:
        on_channels = all(command.endswith(("PUBLISH", "SUBSCRIBE")) for command in denied)
        where = "the channels &startable:*" if on_channels else "the keys ~startable:*"
        raise Unfit(f"its user may not run {', '.join(denied)} on {where}")


async def _warnings(batcher: Batcher, of_a_write: Exception) -> list[str]:
    warnings = []
    if reason := errors.refusal(of_a_write):
        warnings.append(f"refuses writes for now: {reason}")
    if not (memory := await read_memory(batcher)):
        return [
            *warnings,
            "does not answer INFO memory, so no room is kept for games in progress: watch its "
            "memory, and see that its maxmemory-policy is noeviction",
        ]
    policy = memory.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        warnings.append(
            f"deletes live games when full: change maxmemory-policy {policy} to noeviction"
        )
    if free_for_new(memory) <= 0:
        warnings.append("has too little memory left to take new sessions")
    return warnings


def _error(reply: Any) -> Exception:
    return reply if isinstance(reply, Exception) else Exception()
