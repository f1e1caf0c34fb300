"""The parts that one process runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from startable_service.referee.jobs.background import run_chores
from startable_service.referee.keyring import Keyring
from startable_service.referee.live.feeds import Feeds
from startable_service.referee.operations.creator import Creator
from startable_service.referee.repository.repository import Ledger
from startable_service.settings import Settings
from startable_service.store import open_store


@dataclass(frozen=True, slots=True)
class Referee:
    ledger: Ledger
    creator: Creator
    feeds: Feeds
    keyring: Keyring


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Referee]:
    store = open_store(settings.redis_url, Path(settings.data_dir), settings.sharded_pubsub)
    apps = settings.apps
    silent = {name for name, app in apps.items() if not app.webhook}
    ledger = Ledger(store, settings.session_ttl_seconds, silent)
    keyring = Keyring(settings.api_keys, {name: app.keys for name, app in apps.items()})
    feeds = Feeds(ledger, settings.max_streams)
    chores = [
        asyncio.create_task(store.listen(feeds.wake)),
        asyncio.create_task(run_chores(ledger, apps)),
    ]
    try:
        yield Referee(ledger, Creator(ledger, settings.creates_per_minute), feeds, keyring)
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores, timeout=2)
        await store.close()
