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
from startable_service.sessions.model.idempotency import KeyedRequest, app_scope, fingerprint_of
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.tokens import Role, mint
from startable_service.sessions.views.view import View
from startable_service.store.ids import is_id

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
    """Load a session, apply `decide`, and commit. Start again if another commit comes first.

    Returns the result, and whether this request only repeats one that was already applied.
    `may_start` says that the change could start the game, which needs its options.
    """
    # A keyed change to the cached version needs no load, as its commit checks the tag and the key.
    cached = repository.cache.at(id, seen) if keyed else None
    for _ in range(ATTEMPTS):
        before = cached or await repository.load(id, seen, keyed, options=may_start)
        draft = Draft(before.session, now_ms(), before.options)
        try:
            viewer = identify(before.session, caller)
            if keyed and before.receipt:
                keyed.check(before.receipt)
                return await _replay(repository, before, seen), True
            decide(draft, viewer)
        except (Refusal, BadInput):
            if cached is None:  # the cache may be out of date, so only the stored session refuses
                raise
        else:
            if after := await repository.commit(draft, before, keyed):
                return after, False
        cached = None
    raise too_contended()


async def _replay(repository: SessionRepository, present: Snapshot, seen: int | None) -> Snapshot:
    """The answer to a repeat. With no `seen`, its events start at those of the first request."""
    assert present.receipt
    await repository.store.confirm(present.session.id, present.tag)
    if seen is None:
        return await repository.load(present.session.id, present.receipt.version - 1)
    return present


async def act(
    repository: SessionRepository,
    id: str,
    caller: Caller,
    move: PostedMove,
    key: str | None,
    seen: int | None,
) -> tuple[View, bool]:
    def decide(draft: Draft, viewer: Viewer) -> None:
        assert viewer.seat is not None
        play.act(draft, viewer.seat, move.action_in(draft.session.game_id), seen)

    keyed = KeyedRequest.of(key, _move_scope(caller), move.fingerprint)
    after, replayed = await change(
        repository, id, caller, decide, keyed=keyed, seen=seen, may_start=False
    )
    return await after.view_for(caller), replayed


def _move_scope(caller: Caller) -> str:
    """Whose idempotency keys a move uses. A seat's tickets all share theirs."""
    if caller.app:
        return app_scope("act", caller.app, caller.player)
    if caller.ticket and caller.ticket.seat_token:
        return f"act by ticket:{caller.ticket.seat_token.hex()}"
    return f"act:{caller.token}"


async def join(
    repository: SessionRepository, id: str, caller: Caller, who: Join, key: str | None
) -> tuple[View, str, bool]:
    scope = app_scope("join", caller.app, who.player or None) if caller.app else "join"
    secret = f"{scope}:{key or secrets.token_hex()}"

    def decide(draft: Draft, viewer: Viewer) -> None:
        seats.join(draft, viewer, who, mint("seat", secret, draft.session.salt))

    after, replayed = await change(
        repository, id, caller, decide, keyed=KeyedRequest.of(key, scope, fingerprint_of(who))
    )
    token = mint("seat", secret, after.session.salt)
    # On a repeat, this refuses a token that has since been revoked.
    seated = identify(after.session, Caller(token, language=caller.language))
    return await after.view(replace(seated, app=caller.app is not None)), token, replayed


async def delete(repository: SessionRepository, id: str, caller: Caller) -> None:
    try:
        identify((await repository.load(id)).session, caller)
    except Refusal as refusal:
        if refusal.code == "not_found" and is_id(id):
            # A client takes this 404 as proof that an earlier try deleted the session.
            await repository.store.confirm(id, None)
        raise
    await repository.store.delete(id)


def new_token(role: Role) -> str:
    return mint(role, secrets.token_hex())
