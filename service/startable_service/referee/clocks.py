"""Fires deadlines. Every replica runs this; firing one twice is harmless, as one commit loses."""

import asyncio
from functools import lru_cache

import structlog

from startable_service import metrics
from startable_service.logs import short_id
from startable_service.now import now_ms
from startable_service.referee.ledger import Ledger
from startable_service.sessions.draft import Draft
from startable_service.sessions.play import time_out
from startable_service.sessions.refusal import Refusal
from startable_service.store.protocol import CLAIM_BATCH, StoreUnavailable

_POLL_SECONDS = 0.2

_log = structlog.get_logger()


async def run_clocks(ledger: Ledger) -> None:
    reachable = True
    while True:
        due = []
        try:
            due = await ledger.store.claim_due(now_ms())
        except StoreUnavailable as error:
            if reachable:
                _log.warning("store_lost", reason=str(error))
            reachable = False
        else:
            if not reachable:
                _log.warning("store_recovered")
            reachable = True
        # One session's failure is its own. Its claim lapses, and it is tried again.
        failures = await asyncio.gather(*(_fire(ledger, id) for id in due), return_exceptions=True)
        for id, failure in zip(due, failures, strict=True):
            if failure:
                _report_once(id, repr(failure))
        if len(due) < CLAIM_BATCH or any(failures):
            await asyncio.sleep(_POLL_SECONDS)


async def _fire(ledger: Ledger, id: str) -> None:
    try:
        before = await ledger.load(id)
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        await ledger.store.delete(id)  # it expired while no replica ran, and left its deadline
        return
    draft = Draft(before.session, now_ms())
    time_out(draft)
    # A lost race needs no second try: the winner has stored the next deadline, due or not.
    if draft.entries and before.session.deadline and await ledger.commit(draft, before):
        metrics.CLOCK_LAG.observe((now_ms() - before.session.deadline) / 1000)


@lru_cache(maxsize=1024)
def _report_once(id: str, reason: str) -> None:
    _log.error("clock_failed", session=short_id(id), reason=reason)
