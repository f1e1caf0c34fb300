"""Delivers one app's messages. Each app has a sender of its own, so no app waits for another."""

import asyncio
import random
import secrets
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from startable_service import metrics
from startable_service.logs import Throttled, short_id
from startable_service.now import now_ms
from startable_service.referee.jobs.expiry import ExpiredSessions
from startable_service.referee.jobs.leased_worker import LeasedWorker
from startable_service.referee.repository.repository import (
    ATTEMPTS,
    SessionRepository,
    too_contended,
)
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.referee.webhooks.backlog import BacklogGauges
from startable_service.referee.webhooks.http_client import WebhookClient
from startable_service.referee.webhooks.lanes import Lanes
from startable_service.referee.webhooks.messages import compose
from startable_service.referee.webhooks.progress import Plan, Progress, plan_delivery, unpack
from startable_service.sessions.model.indexes import index
from startable_service.store.protocol import Claim, Delivery, StoreUnavailable

_SAVE_RETRIES = 10
_ENCODER = msgspec.json.Encoder()


class WebhookSender(LeasedWorker):
    capacity = 64
    poll_seconds = 0.5
    failure_event = "delivery_failed"

    def __init__(
        self,
        repository: SessionRepository,
        expired: ExpiredSessions,
        app: str,
        client: WebhookClient,
    ) -> None:
        super().__init__(expired)
        self._repository, self._store = repository, repository.store
        self._app, self._outbox, self._client = app, index(app), client
        self._lanes = Lanes(self._store, self._outbox)
        self.backlog_gauges = BacklogGauges(self._store, app, self._outbox)
        self._in_fast_lane: set[str] = set()
        # For the sessions being processed: the last commit made here, and the version before it.
        self._local_commits: dict[str, tuple[Snapshot, int]] = {}
        self._failure_log = Throttled("webhook_failed")

    def on_commit(self, after: Snapshot, version_before: int) -> None:
        """Deliver a commit at once if possible, and otherwise queue it for the next poll."""
        id = after.session.id
        if self._lanes.fast_lane_is_open and self._start_in_fast_lane(id):
            self._local_commits[id] = after, version_before
        else:
            self._lanes.queue(id, now_ms())

    async def close(self) -> None:
        await super().close()
        await self._client.close()

    async def claim(self, now: int, limit: int) -> Claim:
        fast, backlog = await self._lanes.choose(now, limit)
        for id in fast:
            self._start_in_fast_lane(id)
        return backlog

    async def process(self, id: str) -> bool:
        self.backlog_gauges.note_activity()
        try:
            await self._catch_up(id)
            while id in self._local_commits:
                await self._catch_up(id)
        finally:
            self._local_commits.pop(id, None)
            self._in_fast_lane.discard(id)
        return True

    def _start_in_fast_lane(self, id: str) -> bool:
        """Return whether the session is now being processed, in either lane."""
        if not self.is_processing(id) and self.start(id):
            self._in_fast_lane.add(id)
        return self.is_processing(id)

    async def _catch_up(self, id: str) -> None:
        """Send a session's messages until one fails or none is left.

        Before each attempt, one save records how the previous attempt ended, and leases this one.
        Like any write, it waits for Redis's replicas. So a message tells only of changes that a
        failover would keep.
        """
        snapshot, stored, progress, since = None, None, Progress(), now_ms()
        if id in self._local_commits:
            # Assume that the receiver has all earlier versions. If not, the save will fail.
            progress = Progress(delivered=self._local_commits[id][1])
            stored = progress.pack()
        conflicts = 0
        while conflicts < ATTEMPTS:
            if id in self._local_commits:
                snapshot = _trimmed(self._local_commits.pop(id)[0], progress.delivered)
            if snapshot is None or stored is None:
                found = await self._store.load_delivery(id, self._outbox)
                if found.progress != stored:
                    stored, progress = found.progress, unpack(found.progress)
                    since = found.undelivered_since or now_ms()
                    is_retry = progress.pending is not None
                    if progress.must_wait(now_ms()) or (is_retry and id in self._in_fast_lane):
                        return
                after = None if progress.stopped else progress.delivered
                snapshot = await self._repository.load(id, after)

            now, new_id = now_ms(), f"msg_{secrets.token_hex(16)}"
            plan = plan_delivery(progress, snapshot.session, snapshot.entries, now, new_id)
            if not await self._save(plan, snapshot, stored, since):
                snapshot, conflicts = None, conflicts + 1
                continue
            if not plan.send:
                return
            stored, conflicts = plan.progress.pack(), 0
            snapshot = _trimmed(snapshot, plan.progress.delivered)
            assert snapshot
            progress = await self._attempt(plan.progress, snapshot, now)
            if not (progress.pending or progress.stopped):
                metrics.WEBHOOK_DELAY.labels(self._app).observe((now_ms() - since) / 1000)
                since = now if progress.delivered == snapshot.session.version else since
                snapshot = _trimmed(snapshot, progress.delivered)
        raise too_contended()

    async def _save(self, plan: Plan, snapshot: Snapshot, expected: bytes, since: int) -> bool:
        to = Delivery(plan.progress.pack(), since if plan.progress.pending else None)
        arguments = snapshot.session.id, self._outbox, snapshot.tag, expected, to, plan.due
        # Giving up in a short outage would leave the session waiting until its lease ends.
        for _ in range(_SAVE_RETRIES):
            with suppress(StoreUnavailable):
                return await self._store.save_delivery(*arguments)
            await asyncio.sleep(self.poll_seconds)
        return await self._store.save_delivery(*arguments)

    async def _attempt(self, progress: Progress, snapshot: Snapshot, now: int) -> Progress:
        """Send the pending message once, and return the progress that results."""
        assert progress.pending
        body = _ENCODER.encode(await compose(progress, snapshot, now))
        outcome = await self._client.post(progress.pending.id, body)
        metrics.WEBHOOK_ATTEMPTS.labels(self._app, outcome.result).inc()
        if outcome.result in ("delivered", "gone"):
            self._lanes.note_success()
            return Progress(stopped=True) if outcome.result == "gone" else progress.after_success()
        id = snapshot.session.id
        self._lanes.note_failure(id, in_fast_lane=id in self._in_fast_lane)
        self._failure_log.warn(app=self._app, session=short_id(id), cause=outcome.cause)
        return progress.after_failure(now_ms(), outcome.retry_after_ms, random.random())


def _trimmed(snapshot: Snapshot, version: int) -> Snapshot | None:
    """The snapshot with only the entries after a version, or `None` if it lacks some of them."""
    surplus = len(snapshot.entries) - (snapshot.session.version - version)
    if not 0 <= surplus <= len(snapshot.entries):
        return None
    return replace(snapshot, entries=snapshot.entries[surplus:]) if surplus else snapshot
