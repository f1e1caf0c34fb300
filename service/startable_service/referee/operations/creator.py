"""Creates sessions and rematches. A repeated request creates nothing, and the rate is limited."""

import hmac
import math
import secrets

from msgspec import msgpack

from startable_service.now import now_ms
from startable_service.referee.repository.repository import (
    ATTEMPTS,
    SessionRepository,
    too_contended,
)
from startable_service.referee.repository.snapshot import LONG_LOG, Snapshot
from startable_service.sessions.commands import create
from startable_service.sessions.commands.create import Randomness
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import Rematch, Setup
from startable_service.sessions.model import codec
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.idempotency import KeyedRequest, app_scope, fingerprint_of
from startable_service.sessions.model.log import Rematched
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session
from startable_service.sessions.model.tokens import Tokens, digest
from startable_service.sessions.views.view import View
from startable_service.store.ids import new_id

# A large Setup counts towards the limit once more for each of this many bytes.
_BYTES_PER_EXTRA_CREATE = 16 * 1024


class Creator:
    def __init__(self, repository: SessionRepository, per_minute: int) -> None:
        self._repository = repository
        self._per_minute = per_minute

    async def create(
        self, setup: Setup, caller: Caller, key: str | None, client: str
    ) -> tuple[View, Tokens, bool]:
        """Return the spectator's View, the tokens, and whether an earlier request had made them.

        The caller's token has been checked: it is one of the operator's keys, or `None`.
        """
        secret = key or secrets.token_hex()
        scope = app_scope("create", caller.app) if caller.app else f"create:{caller.token or ''}"
        keyed = KeyedRequest.of(key, scope, fingerprint_of(setup)) if key else None
        viewer = Viewer(app=caller.app is not None, language=caller.language)
        for _ in range(ATTEMPTS):
            if earlier := await self._made_earlier(keyed):
                tokens = create.first_tokens(setup, secret, earlier.session.salt)
                return await earlier.view(viewer), tokens, True
            randomness = _randomness(new_id(keyed.key if keyed else None))
            tokens = create.first_tokens(setup, secret, randomness.salt)
            draft = await self._draft(setup, tokens, randomness, caller, client)
            if made := await self._repository.commit(draft, None, keyed):
                return await made.view(viewer), tokens, False
        raise too_contended()

    async def rematch(self, id: str, caller: Caller, asked: Rematch, client: str) -> View:
        repository = self._repository
        for _ in range(ATTEMPTS):
            old = await repository.load(id, options=True)
            identify(old.session, caller)
            if old.session.status != "finished":
                raise Refusal("not_finished", "A rematch waits for the end of this game.")
            if old.session.rematch:
                await repository.store.confirm(id, old.tag)
                return await (await repository.load(old.session.rematch, after=0)).view_for(caller)
            # The new session is saved first, so the old one never points at nothing.
            if new := await self._find_or_make_rematch(old, asked, client):
                link = Draft(old.session, now_ms())
                link.change(Rematched(new.session.id), rematch=new.session.id)
                if await repository.commit(link, old):
                    return await new.view_for(caller)
        raise too_contended()

    async def _draft(
        self,
        setup: Setup,
        tokens: Tokens,
        randomness: Randomness,
        caller: Caller,
        client: str,
    ) -> Draft:
        trusted = caller.token is not None
        if not trusted:
            await self._limit(client, (setup.options, setup.moves))
        draft = create.create(setup, tokens, randomness, now_ms(), trusted=trusted, app=caller.app)
        moves = create.supplied_moves(draft, setup.moves)
        if len(setup.moves) > LONG_LOG:
            await self._repository.heavy_work.do(moves, creating=True)
        else:
            list(moves)
        return draft

    async def _find_or_make_rematch(
        self, old: Snapshot, asked: Rematch, client: str
    ) -> Snapshot | None:
        """Make the rematch, unless an earlier request did so and failed before linking to it."""
        id = _rematch_id(old.session)
        try:
            return await self._existing(id)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
        assert old.options is not None
        if not old.session.trusted:
            await self._limit(client, old.options)
        draft = create.rematch(old.session, old.options, _randomness(id), now_ms(), asked)
        return await self._repository.commit(draft, None)

    async def _made_earlier(self, keyed: KeyedRequest | None) -> Snapshot | None:
        if keyed is None or not (stored := await self._repository.store.create_receipt(keyed.key)):
            return None
        receipt = codec.unpack_receipt(stored)
        keyed.check(receipt)
        try:
            return await self._existing(receipt.id or "")
        except Refusal:
            if await self._repository.store.create_receipt(keyed.key):
                raise
            return None  # a failover between the two reads has lost the session and its receipt

    async def _existing(self, id: str) -> Snapshot:
        """A session that an earlier request made, perhaps without waiting for Redis's replicas."""
        found = await self._repository.load(id, after=0)
        await self._repository.store.confirm(id, found.tag)
        return found

    async def _limit(self, client: str, contents: object) -> None:
        if not self._per_minute:
            return
        weight = 1 + len(msgpack.encode(contents)) // _BYTES_PER_EXTRA_CREATE
        hits, left_ms = await self._repository.store.count(digest(client), 60_000, weight)
        # Any allowance that is left will do, or a low limit would forbid large Setups altogether.
        if hits - weight >= self._per_minute:
            raise Refusal(
                "rate_limited",
                f"One address may create {self._per_minute} sessions a minute, and a large one "
                "counts as several.",
                retry_after=max(1, math.ceil(left_ms / 1000)),
            )


def _randomness(id: str) -> Randomness:
    return Randomness(id, seed=secrets.token_hex(32), salt=secrets.token_bytes(16))


def _rematch_id(old: Session) -> str:
    """Every request derives the same id, so racing or repeated requests make only one session."""
    return hmac.digest(old.salt, b"rematch", "sha256").hex()[: len(old.id)]
