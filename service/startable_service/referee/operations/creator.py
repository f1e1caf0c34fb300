"""Creates sessions and rematches. A repeated request creates nothing."""

import hmac
import secrets
from contextlib import suppress

from msgspec.structs import replace

from startable_service.decks import Decks
from startable_service.now import now_ms
from startable_service.referee.operations.changes import change, view_for
from startable_service.referee.rate_limits import RateLimits
from startable_service.referee.renderer import Renderer
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import LONG_LOG, Snapshot
from startable_service.sessions.commands import create
from startable_service.sessions.commands.create import Randomness
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import Rematch, Setup
from startable_service.sessions.model import codec
from startable_service.sessions.model.callers import Caller, Viewer
from startable_service.sessions.model.idempotency import KeyedRequest, Receipt, app_scope
from startable_service.sessions.model.permissions import MANAGE, admit
from startable_service.sessions.model.refusal import NotFound, Refusal
from startable_service.sessions.model.session import Session
from startable_service.sessions.model.tokens import Tokens
from startable_service.sessions.views.view import View
from startable_service.store.ids import new_id


class Creator:
    def __init__(self, repository: SessionRepository, limits: RateLimits, decks: Decks) -> None:
        self._repository, self._limits, self._decks = repository, limits, decks

    async def create(
        self, setup: Setup, caller: Caller, key: str | None, client: str
    ) -> tuple[View, Tokens, bool]:
        """Return the spectator's View, the tokens, and whether an earlier request had made them.

        The caller's token has been checked: it is one of the operator's keys, or `None`.
        """
        trusted, by_app = caller.token is not None, caller.app is not None
        if not trusted:
            await self._limits.count_create(client, (setup.options, setup.moves))
        secret = key or secrets.token_hex()
        scope = app_scope("create", caller.app) if caller.app else f"create:{caller.token or ''}"
        keyed = KeyedRequest.of(key, scope, create.fingerprint(setup, by_app)) if key else None

        async def load() -> Snapshot | None:
            return await self._made_earlier(keyed, setup) if keyed else None

        async def decide(earlier: Snapshot | None) -> Draft:
            if earlier:
                return Draft(earlier.session, now_ms())
            randomness = _randomness(new_id(keyed.key if keyed else None))
            tokens = create.first_tokens(setup, secret, randomness.salt)
            whole = self._decks.copied_into(setup)
            draft = create.create(
                whole, tokens, randomness, now_ms(), trusted=trusted, app=caller.app
            )
            await self._play_supplied_moves(draft, setup)
            return draft

        made = await self._repository.transact(load, decide, keyed)
        view = await Renderer(made).view(Viewer(app=by_app, language=caller.language))
        return view, create.first_tokens(setup, secret, made.session.salt), made.receipt is not None

    async def rematch(self, id: str, caller: Caller, asked: Rematch, client: str) -> View:
        old = await self._repository.load(id, options=True)
        admit(old.session, caller, MANAGE)
        if old.session.status != "finished":
            raise Refusal("not_finished", "A rematch waits for the end of this game.")
        # The new session is saved first, so the old one never points at nothing.
        new = await self._find_or_make_rematch(old, asked, client)

        def link(draft: Draft, _: Viewer) -> None:
            create.link_to_rematch(draft, new.session.id)

        # If the old one has just been deleted, the rematch simply came first, and outlives it.
        with suppress(NotFound):
            await change(self._repository, id, caller, MANAGE, link, may_start=False)
        return await view_for(new, caller)

    async def _play_supplied_moves(self, draft: Draft, setup: Setup) -> None:
        moves = create.supplied_moves(draft, setup.moves)
        if len(setup.moves) > LONG_LOG:
            await self._repository.heavy_work.do(moves, creating=True)
        else:
            list(moves)

    async def _find_or_make_rematch(self, old: Snapshot, asked: Rematch, client: str) -> Snapshot:
        repository, id = self._repository, _rematch_id(old.session)

        async def load() -> Snapshot | None:
            # A rematch that was made and then deleted is not made again.
            read = repository.load if old.session.rematch else repository.find
            return await read(id, after=0)

        async def decide(earlier: Snapshot | None) -> Draft:
            if earlier:
                return Draft(earlier.session, now_ms())
            assert old.options is not None
            if not old.session.trusted:
                await self._limits.count_create(client, old.options)
            return create.rematch(old.session, old.options, _randomness(id), now_ms(), asked)

        return await repository.transact(load, decide)

    async def _made_earlier(self, keyed: KeyedRequest, setup: Setup) -> Snapshot | None:
        if (receipt := await self._receipt(keyed)) is None:
            return None
        if receipt.fingerprint != create.fingerprint_before_format_4(setup):
            keyed.check(receipt)
        if found := await self._repository.find(receipt.id or "", after=0):
            return replace(found, receipt=receipt)
        if await self._receipt(keyed):
            raise NotFound
        return None  # a failover between the two reads has lost the session and its receipt

    async def _receipt(self, keyed: KeyedRequest) -> Receipt | None:
        stored = await self._repository.store.create_receipt(keyed.key)
        return codec.unpack_receipt(stored) if stored else None


def _randomness(id: str) -> Randomness:
    return Randomness(id, seed=secrets.token_hex(32), salt=secrets.token_bytes(16))


def _rematch_id(old: Session) -> str:
    """Every request derives the same id, so racing or repeated requests make only one session."""
    return hmac.digest(old.salt, b"rematch", "sha256").hex()[: len(old.id)]
