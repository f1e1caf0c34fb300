"""The store that the operator's settings choose."""

from pathlib import Path

from startable_service.settings import Settings
from startable_service.store import open_store
from startable_service.store.protocol import Store
from startable_service.store.redis.options import RedisOptions


def open_configured_store(settings: Settings) -> Store:
    """Raises `StoreUnavailable`."""
    redis_options = RedisOptions(
        password=settings.redis_password,
        wait_replicas=settings.redis_wait_replicas,
        allow_loss=settings.redis_allow_loss,
    )
    return open_store(settings.redis_url, Path(settings.data_dir), redis_options)
