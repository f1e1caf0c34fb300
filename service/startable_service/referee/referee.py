"""Builds the referee's parts for one process, and runs its background tasks."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from startable_service.configured_store import open_configured_store
from startable_service.decks import Decks, read_decks
from startable_service.referee.jobs.background import background_jobs
from startable_service.referee.live.feeds import Feeds
from startable_service.referee.operations.creator import Creator
from startable_service.referee.rate_limits import RateLimits
from startable_service.referee.repository.repository import SessionRepository
from startable_service.sessions.model.keyring import Keyring
from startable_service.settings import Settings


@dataclass(frozen=True, slots=True)
class Referee:
    repository: SessionRepository
    creator: Creator
    feeds: Feeds
    keyring: Keyring
    limits: RateLimits
    decks: Decks


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Referee]:
    decks = read_decks(settings.decks)
    store = open_configured_store(settings)
    apps = settings.apps
    without_webhook = {name for name, app in apps.items() if not app.webhook}
    repository = SessionRepository(store, settings.session_ttl_seconds, without_webhook)
    keyring = Keyring(settings.api_keys, {name: app.keys for name, app in apps.items()})
    feeds = Feeds(repository, settings.max_streams)
    limits = RateLimits(store, settings.creates_per_minute)
    creator = Creator(repository, limits, decks)
    try:
        async with background_jobs(repository, settings, feeds.on_change):
            yield Referee(repository, creator, feeds, keyring, limits, decks)
    finally:
        await store.close()
