"""What the holder of a token can do to a session that exists."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from startable_service.decoding import BadInput
from startable_service.now import now_ms
from startable_service.referee.repository.repository import (
    ATTEMPTS,
    SessionRepository,
    too_contended,
)
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.commands import play, seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.posted_move import PostedMove
from startable_service.sessions.commands.requests import Join
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.idempotency import KeyedRequest, apps_own
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.tokens import Role, mint
from startable_service.sessions.views.view import View

Decide = Callable[[Draft, Viewer], None]


async def change(
    repository: SessionRepository,
    id: str,
    caller: Caller,
    decide: Decide,
    *,
    keyed: KeyedRequest | None = None,
    seen: int | None = None,
    may_start: bool = True,
) -> tuple[Snapshot, bool]:
    """Apply `decide` once. Return the result, and whether an earlier request had applied it."""
    for _ in range(ATTEMPTS):
        before = await repository.load(id, seen, keyed, options=may_start)
        viewer = identify(before.session, caller)
        if keyed and before.receipt:
            keyed.check(before.receipt)
            if seen is None:
                before = await repository.load(id, before.receipt.version - 1)
            return before, True
        draft = Draft(before.session, now_ms(), before.options)
        decide(draft, viewer)
        if after := await repository.commit(draft, before, keyed):
            return after, False
    raise too_contended()


async def act(
    repository: SessionRepository,
    id: str,
    caller: Caller,
    attempt: PostedMove,
    key: str | None,
    seen: int | None,
) -> tuple[View, bool]:
    def decide(draft: Draft, viewer: Viewer) -> None:
        assert viewer.seat is not None
        play.act(draft, viewer.seat, attempt.action_in(draft.session.game), seen)

    owner = apps_own("act", caller.app, caller.player) if caller.app else f"act:{caller.token}"
    keyed = KeyedRequest.of(key, owner, attempt.action_in(None))
    if keyed and (after := await _from_memory(repository, id, caller, decide, keyed, seen)):
        return await after.view_for(caller), False
    after, replayed = await change(
        repository, id, caller, decide, keyed=keyed, seen=seen, may_start=False
    )
    return await after.view_for(caller), replayed


async def _from_memory(
    repository: SessionRepository,
    id: str,
    caller: Caller,
    decide: Decide,
    keyed: KeyedRequest,
    seen: int | None,
) -> Snapshot | None:
    """Skip the load if this process knows the version `seen`. The commit checks tag and key."""
    if (before := repository.cache.at(id, seen)) is None:
        return None
    draft = Draft(before.session, now_ms())
    try:
        decide(draft, identify(before.session, caller))
    except (Refusal, BadInput):
        return None  # only the stored session may refuse
    return await repository.commit(draft, before, keyed)


async def join(
    repository: SessionRepository, id: str, caller: Caller, who: Join, key: str | None
) -> tuple[View, str, bool]:
    owner = apps_own("join", caller.app, who.player or None) if caller.app else "join"
    secret = f"{owner}:{key or secrets.token_hex()}"

    def decide(draft: Draft, viewer: Viewer) -> None:
        seats.join(draft, viewer, who, mint("seat", secret, draft.session.salt))

    after, replayed = await change(
        repository, id, caller, decide, keyed=KeyedRequest.of(key, owner, who)
    )
    token = mint("seat", secret, after.session.salt)
    # On a repeat, this refuses a token that has since been revoked.
    seated = identify(after.session, Caller(token, language=caller.language))
    return await after.view(replace(seated, app=caller.app is not None)), token, replayed


async def delete(repository: SessionRepository, id: str, caller: Caller) -> None:
    identify((await repository.load(id)).session, caller)
    await repository.store.delete(id)


def new_token(role: Role) -> str:
    return mint(role, secrets.token_hex())
