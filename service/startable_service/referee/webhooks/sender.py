"""Delivers one app's messages. Each app has a courier of its own, so none waits for another."""

import asyncio
import random
import secrets
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from startable_service import metrics
from startable_service.apps import Webhook
from startable_service.logs import Throttled, short_id
from startable_service.now import now_ms
from startable_service.referee.jobs.leased_worker import LeasedWorker
from startable_service.referee.repository.repository import (
    ATTEMPTS,
    SessionRepository,
    too_contended,
)
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.referee.webhooks.messages import compose
from startable_service.referee.webhooks.progress import Progress, Step, next_step, unpack
from startable_service.referee.webhooks.receiver import Receiver
from startable_service.sessions.model.indexes import index
from startable_service.store.protocol import Claim, Delivery, StoreUnavailable

# A receiver counts as down once it has failed this many different sessions in a row. It is then
# tried with one session from each poll, and as often with a fresh change.
_DOWN_AFTER = 8
_BACKLOG_SECONDS = 2
_OUTAGE_RETRIES = 10
_ENCODER = msgspec.json.Encoder()


class WebhookSender(LeasedWorker):
    capacity = 64
    poll_seconds = 0.5
    failure = "delivery_failed"

    def __init__(self, repository: SessionRepository, app: str, webhook: Webhook) -> None:
        super().__init__(repository)
        self._app, self._outbox = app, index(app)
        self._receiver = Receiver(webhook)
        # For the sessions being attended to, the last commit made here and the version before it.
        self._news: dict[str, tuple[Snapshot, int]] = {}
        self._failing: set[str] = set()
        self._next_probe = 0.0
        self._complaint = Throttled("webhook_failed")

    def changed(self, after: Snapshot, version_before: int) -> None:
        """Deliver a commit at once if there is room. If not, the outbox has it."""
        if self._down:
            if now_ms() < self._next_probe:
                return
            self._next_probe = now_ms() + self.poll_seconds * 1000
        if self.start(after.session.id):
            self._news[after.session.id] = after, version_before

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            await self._receiver.close()

    async def measure_backlog(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                backlog = await self.repository.store.backlog(self._outbox)
                metrics.WEBHOOK_BACKLOG.labels(self._app).set(backlog)
            await asyncio.sleep(_BACKLOG_SECONDS)

    async def claim(self, now: int, limit: int) -> Claim:
        down = self._down
        claim = await self.repository.store.claim(now, 1 if down else limit, self._outbox)
        return Claim(claim.ids[:1], more=False) if down else claim

    async def attend(self, id: str) -> None:
        try:
            await self._catch_up(id)
            while id in self._news:
                await self._catch_up(id)
        finally:
            self._news.pop(id, None)

    @property
    def _down(self) -> bool:
        return len(self._failing) >= _DOWN_AFTER

    async def _catch_up(self, id: str) -> None:
        """Send messages until one fails or none is left.

        One write both records how an attempt ended and leases the next. After a commit here nothing
        is read: the receiver most likely has all that came before, and the write checks that.
        """
        snapshot, stored, progress, since = None, None, Progress(), now_ms()
        if id in self._news:
            progress = Progress(told=self._news[id][1])
            stored = progress.pack()
        conflicts = 0
        while conflicts < ATTEMPTS:
            if id in self._news:
                snapshot = _after(self._news.pop(id)[0], progress.told)
            if snapshot is None or stored is None:
                found = await self.repository.store.delivery(id, self._outbox)
                if found.progress != stored:
                    stored, progress = found.progress, unpack(found.progress)
                    since = found.owed_since or now_ms()
                    if progress.must_wait(now_ms()):
                        return
                snapshot = await self.repository.load(id, None if progress.ended else progress.told)

            now, new_id = now_ms(), f"msg_{secrets.token_hex(16)}"
            step = next_step(progress, snapshot.session, snapshot.entries, now, new_id)
            if not await self._save(step, snapshot, stored, since):
                snapshot, conflicts = None, conflicts + 1
                continue
            if not step.send:
                return
            stored, conflicts = step.progress.pack(), 0
            snapshot = _after(snapshot, step.progress.told)
            assert snapshot
            progress = await self._attempt(step.progress, snapshot, now)
            if not (progress.pending or progress.ended):
                metrics.WEBHOOK_DELAY.labels(self._app).observe((now_ms() - since) / 1000)
                since = now if progress.told == snapshot.session.version else since
                snapshot = _after(snapshot, progress.told)
        raise too_contended()

    async def _save(self, step: Step, snapshot: Snapshot, expected: bytes, since: int) -> bool:
        to = Delivery(step.progress.pack(), since if step.progress.pending else None)
        arguments = snapshot.session.id, self._outbox, snapshot.tag, expected, to, step.due
        # To give up would leave the session waiting for the end of a lease.
        for _ in range(_OUTAGE_RETRIES):
            with suppress(StoreUnavailable):
                return await self.repository.store.advance(*arguments)
            await asyncio.sleep(self.poll_seconds)
        return await self.repository.store.advance(*arguments)

    async def _attempt(self, progress: Progress, snapshot: Snapshot, now: int) -> Progress:
        assert progress.pending
        body = _ENCODER.encode(await compose(progress, snapshot, now))
        outcome = await self._receiver.post(progress.pending.id, body)
        metrics.WEBHOOK_ATTEMPTS.labels(self._app, outcome.result).inc()
        if outcome.result in ("delivered", "gone"):
            self._failing.clear()
            return progress.delivered() if outcome.result == "delivered" else Progress(ended=True)
        id = snapshot.session.id
        if not self._down:
            self._failing.add(id)
        self._complaint.warn(app=self._app, session=short_id(id), cause=outcome.cause)
        return progress.failed(now_ms(), outcome.retry_after_ms, random.random())


def _after(snapshot: Snapshot, version: int) -> Snapshot | None:
    """The snapshot with just the entries after a version, if it has them all."""
    surplus = len(snapshot.entries) - (snapshot.session.version - version)
    if not 0 <= surplus <= len(snapshot.entries):
        return None
    return replace(snapshot, entries=snapshot.entries[surplus:]) if surplus else snapshot
