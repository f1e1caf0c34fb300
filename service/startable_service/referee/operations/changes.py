"""What the holder of a token can do to a session that exists."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from startable_service.decoding import BadInput
from startable_service.now import now_ms
from startable_service.referee.repository.repository import ATTEMPTS, Ledger, too_contended
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.commands import play, seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.posted_move import Attempt
from startable_service.sessions.commands.requests import Join
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.idempotency import Retry, apps_own
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.tokens import Role, mint
from startable_service.sessions.views.view import View

Decide = Callable[[Draft, Viewer], None]


async def change(
    ledger: Ledger,
    id: str,
    caller: Caller,
    decide: Decide,
    *,
    retry: Retry | None = None,
    seen: int | None = None,
    may_start: bool = True,
) -> tuple[Snapshot, bool]:
    """Apply `decide` once. Return the result, and whether an earlier request had applied it."""
    for _ in range(ATTEMPTS):
        before = await ledger.load(id, seen, retry, options=may_start)
        viewer = identify(before.session, caller)
        if retry and before.receipt:
            retry.check(before.receipt)
            if seen is None:
                before = await ledger.load(id, before.receipt.version - 1)
            return before, True
        draft = Draft(before.session, now_ms(), before.options)
        decide(draft, viewer)
        if after := await ledger.commit(draft, before, retry):
            return after, False
    raise too_contended()


async def act(
    ledger: Ledger, id: str, caller: Caller, attempt: Attempt, key: str | None, seen: int | None
) -> tuple[View, bool]:
    def decide(draft: Draft, viewer: Viewer) -> None:
        assert viewer.seat is not None
        play.act(draft, viewer.seat, attempt.action_in(draft.session.game), seen)

    owner = apps_own("act", caller.app, caller.player) if caller.app else f"act:{caller.token}"
    retry = Retry.of(key, owner, attempt.action_in(None))
    if retry and (after := await _from_memory(ledger, id, caller, decide, retry, seen)):
        return await after.view_for(caller), False
    after, replayed = await change(
        ledger, id, caller, decide, retry=retry, seen=seen, may_start=False
    )
    return await after.view_for(caller), replayed


async def _from_memory(
    ledger: Ledger, id: str, caller: Caller, decide: Decide, retry: Retry, seen: int | None
) -> Snapshot | None:
    """Skip the load if this process knows the version `seen`. The commit checks tag and key."""
    if (before := ledger.memory.at(id, seen)) is None:
        return None
    draft = Draft(before.session, now_ms())
    try:
        decide(draft, identify(before.session, caller))
    except (Refusal, BadInput):
        return None  # only the stored session may refuse
    return await ledger.commit(draft, before, retry)


async def join(
    ledger: Ledger, id: str, caller: Caller, who: Join, key: str | None
) -> tuple[View, str, bool]:
    owner = apps_own("join", caller.app, who.player or None) if caller.app else "join"
    secret = f"{owner}:{key or secrets.token_hex()}"

    def decide(draft: Draft, viewer: Viewer) -> None:
        seats.join(draft, viewer, who, mint("seat", secret, draft.session.salt))

    after, replayed = await change(ledger, id, caller, decide, retry=Retry.of(key, owner, who))
    token = mint("seat", secret, after.session.salt)
    # On a repeat, this refuses a token that has since been revoked.
    seated = identify(after.session, Caller(token, language=caller.language))
    return await after.view(replace(seated, app=caller.app is not None)), token, replayed


async def delete(ledger: Ledger, id: str, caller: Caller) -> None:
    identify((await ledger.load(id)).session, caller)
    await ledger.store.delete(id)


def new_token(role: Role) -> str:
    return mint(role, secrets.token_hex())
