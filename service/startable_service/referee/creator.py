"""Making sessions, once each however often it is asked, and no faster than the operator allows."""

import hmac
import math
import secrets
from collections.abc import Sequence

from startable_service.now import now_ms
from startable_service.referee.ledger import ATTEMPTS, Ledger, Snapshot, too_contended
from startable_service.sessions import codec, create
from startable_service.sessions.draft import Draft
from startable_service.sessions.log import RematchCreated
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.requests import Setup
from startable_service.sessions.retries import Retry
from startable_service.sessions.tokens import Tokens, digest, identify
from startable_service.sessions.view import View
from startable_service.store.ids import new_id


class Creator:
    def __init__(self, ledger: Ledger, api_keys: Sequence[str], per_minute: int) -> None:
        self._ledger = ledger
        self._api_keys = [digest(key) for key in api_keys]
        self._per_minute = per_minute

    def admit(self, token: str | None) -> str | None:
        """Return the caller's API key, or `None` where the operator asks for none."""
        if not self._api_keys:
            return None
        if token is None or not any(hmac.compare_digest(digest(token), k) for k in self._api_keys):
            raise Refusal(
                "invalid_token",
                "Creating a session here needs an API key, sent as `Authorization: Bearer <key>`.",
            )
        return token

    async def create(
        self, setup: Setup, api_key: str | None, key: str | None, client: str
    ) -> tuple[View, Tokens, bool]:
        """Return the spectator's View, the tokens, and whether an earlier request had made them."""
        secret = key or secrets.token_hex()
        retry = Retry.of(key, f"create:{api_key or ''}", setup)
        if not (earlier := await self._made_by(retry)):
            if api_key is None:
                await self._limit(client)
            chance = _chance(retry)
            tokens = create.first_tokens(setup, secret, chance.salt)
            draft = create.create(setup, tokens, chance, now_ms(), trusted=api_key is not None)
            if made := await self._ledger.commit(draft, None, retry):
                return made.view(None), tokens, False
            if not (earlier := await self._made_by(retry)):
                raise too_contended()
        return earlier.view(None), create.first_tokens(setup, secret, earlier.session.salt), True

    async def rematch(self, id: str, token: str | None, client: str) -> View:
        ledger = self._ledger
        for _ in range(ATTEMPTS):
            old = await ledger.load(id, options=True)
            identify(old.session, token, "host")
            if old.session.status != "finished":
                raise Refusal("not_finished", "A rematch waits for the end of this game.")
            if old.session.rematch:
                return (await ledger.load(old.session.rematch, after=0)).view(token)
            if not old.session.trusted:
                await self._limit(client)

            # The new session is saved first, so the old one never points at nothing. Until it
            # does point there, nobody knows the id: a crash in between leaves it to expire unseen.
            chance, now = _chance(None), now_ms()
            new = await ledger.commit(create.rematch(old.session, old.options, chance, now), None)
            link = Draft(old.session, now)
            link.change(RematchCreated(chance.id), rematch=chance.id)
            if new and await ledger.commit(link, old):
                return new.view(token)
            await ledger.store.delete(chance.id)
        raise too_contended()

    async def _made_by(self, retry: Retry | None) -> Snapshot | None:
        if retry is None or not (stored := await self._ledger.store.create_receipt(retry.key)):
            return None
        receipt = codec.unpack_receipt(stored)
        retry.check(receipt)
        return await self._ledger.load(receipt.id or "", after=0)

    async def _limit(self, client: str) -> None:
        if not self._per_minute:
            return
        hits, left_ms = await self._ledger.store.count(digest(client), window_ms=60_000)
        if hits > self._per_minute:
            detail = f"One address may create {self._per_minute} sessions a minute."
            raise Refusal("rate_limited", detail, retry_after=max(1, math.ceil(left_ms / 1000)))


def _chance(retry: Retry | None) -> create.Chance:
    id = new_id(retry.key if retry else None)
    return create.Chance(id, seed=secrets.token_hex(32), salt=secrets.token_bytes(16))
