"""What the holder of a token can do to a session that exists."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from startable_service.now import now_ms
from startable_service.referee.renderer import Renderer
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.commands import play, seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.posted_move import PostedMove
from startable_service.sessions.commands.requests import Join
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.idempotency import KeyedRequest, app_scope, fingerprint_of
from startable_service.sessions.model.permissions import JOIN, MOVE, Permission, admit
from startable_service.sessions.model.tokens import Role, mint
from startable_service.sessions.views.view import View

Command = Callable[[Draft, Viewer], None]


async def change(
    repository: SessionRepository,
    id: str,
    caller: Caller,
    needed: Permission,
    command: Command,
    *,
    keyed: KeyedRequest | None = None,
    seen: int | None = None,
    may_start: bool = True,
) -> Snapshot:
    """Apply a command to a session. If the request is a repeat, the result has its `receipt`.

    `may_start` says that the change could start the game, which needs its options.
    """

    async def load() -> Snapshot:
        found = await repository.load(id, seen, keyed, options=may_start)
        if found.receipt and seen is None:  # a repeat's events start at those of the first request
            return await repository.load(id, found.receipt.version - 1, keyed, options=may_start)
        return found

    async def decide(before: Snapshot) -> Draft:
        viewer = admit(before.session, caller, needed)
        draft = Draft(before.session, now_ms(), before.options)
        if keyed and before.receipt:
            keyed.check(before.receipt)
        else:
            command(draft, viewer)
        return draft

    # A keyed change to the cached version needs no load, as its commit checks the tag and the key.
    guess = repository.cache.at(id, seen) if keyed else None
    return await repository.transact(load, decide, keyed, guess)


async def view_for(after: Snapshot, caller: Caller) -> View:
    """The caller's View of their own change, in which their seat may have a new number."""
    return await Renderer(after).view(identify(after.session, caller))


async def act(
    repository: SessionRepository,
    id: str,
    caller: Caller,
    move: PostedMove,
    key: str | None,
    seen: int | None,
) -> tuple[View, bool]:
    """Return the View, and whether an earlier request had made the move."""

    def command(draft: Draft, viewer: Viewer) -> None:
        assert viewer.seat is not None
        play.act(draft, viewer.seat, move.action_in(draft.session.game_id), seen)

    keyed = KeyedRequest.of(key, _move_scope(caller), move.fingerprint)
    after = await change(
        repository, id, caller, MOVE, command, keyed=keyed, seen=seen, may_start=False
    )
    return await view_for(after, caller), after.receipt is not None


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
    """Return the new seat's View, its token, and whether an earlier request had taken it."""
    scope = app_scope("join", caller.app, who.player or None) if caller.app else "join"
    secret = f"{scope}:{key or secrets.token_hex()}"

    def command(draft: Draft, viewer: Viewer) -> None:
        seats.join(draft, viewer, who, mint("seat", secret, draft.session.salt))

    keyed = KeyedRequest.of(key, scope, fingerprint_of(who))
    after = await change(repository, id, caller, JOIN, command, keyed=keyed)
    token = mint("seat", secret, after.session.salt)
    # On a repeat, this refuses a token that has since been revoked.
    seated = identify(after.session, Caller(token, language=caller.language))
    view = await Renderer(after).view(replace(seated, app=caller.app is not None))
    return view, token, after.receipt is not None


def new_token(role: Role) -> str:
    return mint(role, secrets.token_hex())
