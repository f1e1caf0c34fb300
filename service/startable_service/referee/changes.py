"""What the holder of a token can do to a session that exists."""

import secrets
from collections.abc import Callable
from typing import Any

from startable_service.now import now_ms
from startable_service.referee.ledger import ATTEMPTS, Ledger, Snapshot, too_contended
from startable_service.sessions import play, seats
from startable_service.sessions.draft import Draft
from startable_service.sessions.requests import Join
from startable_service.sessions.retries import Retry
from startable_service.sessions.tokens import Caller, Role, identify, mint
from startable_service.sessions.view import View


async def change(
    ledger: Ledger,
    id: str,
    token: str | None,
    roles: tuple[Role, ...],
    decide: Callable[[Draft, Caller], None],
    *,
    retry: Retry | None = None,
    seen: int | None = None,
    may_start: bool = True,
) -> tuple[Snapshot, bool]:
    """Apply `decide` once. Return the result, and whether an earlier request had applied it."""
    for _ in range(ATTEMPTS):
        before = await ledger.load(id, seen, retry, options=may_start)
        caller = identify(before.session, token, *roles)
        if retry and before.receipt:
            retry.check(before.receipt)
            if seen is None:
                before = await ledger.load(id, before.receipt.version - 1)
            return before, True
        draft = Draft(before.session, now_ms(), before.options)
        decide(draft, caller)
        if after := await ledger.commit(draft, before, retry):
            return after, False
    raise too_contended()


async def act(
    ledger: Ledger, id: str, token: str | None, action: Any, key: str | None, seen: int | None
) -> tuple[View, bool]:
    def decide(draft: Draft, caller: Caller) -> None:
        assert caller.seat is not None
        play.act(draft, caller.seat, action, seen)

    retry = Retry.of(key, f"act:{token}", action)
    after, replayed = await change(
        ledger, id, token, ("seat",), decide, retry=retry, seen=seen, may_start=False
    )
    return after.view(token), replayed


async def join(
    ledger: Ledger, id: str, invite: str | None, body: Join, key: str | None
) -> tuple[View, str, bool]:
    secret = f"join:{key or secrets.token_hex()}"

    def decide(draft: Draft, caller: Caller) -> None:
        seats.join(draft, body.name, mint("seat", secret, draft.session.salt))

    retry = Retry.of(key, "join", body)
    after, replayed = await change(ledger, id, invite, ("invite",), decide, retry=retry)
    token = mint("seat", secret, after.session.salt)
    # On a repeat, this refuses a token that has since been revoked.
    return after.view(token), token, replayed


def new_token(role: Role) -> str:
    return mint(role, secrets.token_hex())
