"""Where sessions are kept. A store holds bytes, and changes them with one compare-and-set."""

from pathlib import Path

from startable_service.store.protocol import Store
from startable_service.store.redis.options import RedisOptions
from startable_service.store.redis.store import RedisStore
from startable_service.store.sqlite.store import SqliteStore


def open_store(
    redis_url: str | None, data_dir: Path, redis_options: RedisOptions | None = None
) -> Store:
    """Open Redis if there is a URL, and otherwise the embedded store. Raises `StoreUnavailable`."""
    if redis_url:
        return RedisStore(redis_url, redis_options or RedisOptions())
    return SqliteStore(data_dir)
