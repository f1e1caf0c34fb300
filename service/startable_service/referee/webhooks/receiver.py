"""An app's address: one signed POST, and what its answer means."""

import asyncio
import hmac
import time
from base64 import b64encode
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import Literal

import aiohttp
from msgspec import Struct
from yarl import URL

from startable_service.apps import Webhook
from startable_service.referee.webhooks.progress import ATTEMPT_SECONDS

_LONGEST_RETRY_AFTER_SECONDS = 86_400
# An answer's body is read only so that its connection can be used again, and only this far.
_BODY_BYTES = 16_384
_BODY_SECONDS = 1


class Outcome(Struct, frozen=True):
    result: Literal["delivered", "gone", "refused", "timeout", "unreachable"]
    cause: str = ""  # fit for the log: the address may hold secrets
    retry_after_ms: int = 0


class Receiver:
    def __init__(self, webhook: Webhook) -> None:
        self._webhook = webhook
        self._http = aiohttp.ClientSession(
            # The courier limits connections. Ours close first: many servers wait 5 s.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=4),
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            read_bufsize=_BODY_BYTES,
            headers={
                "User-Agent": f"Startable/{version('startable')}",
                "Content-Type": "application/json",
            },
        )

    async def post(self, id: str, body: bytes) -> Outcome:
        headers = self._signed(id, body)
        try:
            # As it was written, since its query may be signed.
            url = URL(self._webhook.url, encoded=self._webhook.url.isascii())
            async with asyncio.timeout(ATTEMPT_SECONDS):
                answer = await self._http.post(
                    url, data=body, headers=headers, allow_redirects=False
                )
        except TimeoutError:
            return Outcome("timeout", f"no answer in {ATTEMPT_SECONDS} s")
        except aiohttp.ClientConnectorError as error:
            return Outcome("unreachable", str(error))  # it names only the host
        except (aiohttp.ClientError, ValueError) as error:
            return Outcome("unreachable", type(error).__name__)
        async with answer:
            if not answer.content.is_eof():
                with suppress(asyncio.IncompleteReadError, aiohttp.ClientError, TimeoutError):
                    await asyncio.wait_for(answer.content.readexactly(_BODY_BYTES), _BODY_SECONDS)
        if 200 <= answer.status < 300:
            return Outcome("delivered")
        if answer.status == 410:
            return Outcome("gone")
        asked = _seconds_asked(answer.headers.get("Retry-After", ""))
        pause = min(max(asked, 0), _LONGEST_RETRY_AFTER_SECONDS)
        return Outcome("refused", f"status {answer.status}", round(pause * 1000))

    async def close(self) -> None:
        await self._http.close()

    def _signed(self, id: str, body: bytes) -> dict[str, str]:
        timestamp = str(int(time.time()))
        content = f"{id}.{timestamp}.".encode() + body
        macs = (hmac.digest(secret, content, "sha256") for secret in self._webhook.secrets)
        signature = " ".join(f"v1,{b64encode(mac).decode()}" for mac in macs)
        return {"webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signature}


def _seconds_asked(retry_after: str) -> float:
    """The header is a number of seconds or a date. Anything else asks for nothing."""
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after):
            return mktime_tz(date) - time.time()
        return int(retry_after)
    return 0
