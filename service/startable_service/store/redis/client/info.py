"""What a Redis node says of itself, if it will."""

import re

from redis.exceptions import ResponseError

from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import Batcher, Command


async def read_info(batcher: Batcher, section: str) -> dict[str, str]:
    """The fields of a section of `INFO`, or none where it is hidden. Raises `StoreUnavailable`."""
    reply = await _unless_hidden(batcher, ("INFO", section))
    return dict(re.findall(r"(\w+):(\S+)", reply.decode())) if isinstance(reply, bytes) else {}


async def read_config(batcher: Batcher, pattern: str) -> dict[str, str]:
    """The settings that match, or none where they are hidden. Raises `StoreUnavailable`."""
    reply = await _unless_hidden(batcher, ("CONFIG", "GET", pattern))
    words = [word.decode() for word in reply] if isinstance(reply, list) else []
    return dict(zip(words[::2], words[1::2], strict=True))


async def _unless_hidden(batcher: Batcher, command: Command) -> object:
    reply = await batcher.call(command)
    if isinstance(reply, ResponseError):
        return None
    if isinstance(reply, Exception):
        raise errors.to_store_error(reply)
    return reply
