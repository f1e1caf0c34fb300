"""Copying sessions from one store to another. A backup file counts as a store."""

import asyncio
from collections import Counter
from typing import Literal

from msgspec import structs

from startable_service.cli.operator.decoding import decode_whole
from startable_service.cli.operator.walk import Walk
from startable_service.now import now_ms
from startable_service.referee.jobs.grace import LONGEST_GRACE_SECONDS
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session
from startable_service.store.protocol import Contents, WholeSession

Outcome = Literal["added", "kept", "replaced", "already expired"]


async def copy_sessions(
    source: Contents, target: Contents, walk: Walk, *, replace: bool = False, grace: bool = False
) -> Counter[Outcome]:
    """With `grace`, clocks are held back as after an outage, in which nobody could move."""
    outcomes: Counter[Outcome] = Counter()

    async def copy(id: str) -> None:
        if (whole := await source.read_session(id)) is None:
            return  # it has just been deleted
        if whole.expires_at <= now_ms():
            outcomes["already expired"] += 1
            return
        session = _checked(whole)
        existed = await target.write_session(
            _with_grace(whole, session) if grace else whole, replace
        )
        outcomes[("replaced" if replace else "kept") if existed else "added"] += 1

    await walk.visit_each(source, copy)
    return outcomes


async def copy_create_receipts(source: Contents, target: Contents) -> None:
    async for receipts in source.create_receipts():
        live = [receipt for receipt in receipts if receipt.expires_at > now_ms()]
        await asyncio.gather(*map(target.add_create_receipt, live))


def _checked(whole: WholeSession) -> Session | None:
    """Raise if a session is damaged. One that needs a newer release or another game is trusted."""
    try:
        return decode_whole(whole)[0]
    except Refusal as refusal:
        if refusal.code != "newer_format":
            raise
        return None


def _with_grace(whole: WholeSession, session: Session | None) -> WholeSession:
    if not (whole.deadline and session and session.move_seconds):
        return whole
    end_of_grace = now_ms() + min(session.move_seconds, LONGEST_GRACE_SECONDS) * 1000
    return structs.replace(whole, deadline=max(whole.deadline, end_of_grace))
