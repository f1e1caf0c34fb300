"""The store that the operator's settings choose."""

from pathlib import Path

from startable_service.settings import Settings
from startable_service.store import open_store
from startable_service.store.protocol import Store


def open_configured_store(settings: Settings) -> Store:
    """Raises `StoreUnavailable`."""
    replicas = settings.redis_wait_replicas
    return open_store(
        settings.redis_url, Path(settings.data_dir), False, 0 if replicas == "auto" else replicas
    )
