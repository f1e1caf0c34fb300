"""Sends one signed POST to an app's receiver, and says what its answer means."""

import asyncio
import hmac
from base64 import b64encode
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import Literal
from urllib.parse import unquote_to_bytes, urlsplit

import aiohttp
from aiohttp.http import HttpProcessingError
from msgspec import Struct
from yarl import URL

from startable_service.app_settings import Webhook
from startable_service.now import now_ms
from startable_service.referee.webhooks.progress import ATTEMPT_SECONDS
from startable_service.referee.webhooks.status_line import NoStatusLine, WatchedResponse, on_status

_LONGEST_RETRY_AFTER_SECONDS = 86_400
# What follows the status line is read for `Retry-After`, and so that the connection can be reused.
_BODY_BYTES = 16_384
_SECONDS_AFTER_STATUS = 1


class Outcome(Struct, frozen=True):
    result: Literal["delivered", "gone", "refused", "timeout", "unreachable"]
    cause: str = ""  # for the log, so without the URL, which may hold secrets
    retry_after_ms: int = 0


class WebhookClient:
    def __init__(self, webhook: Webhook, proxy: str) -> None:
        self._secrets = webhook.secrets
        self._url, self._logins = _split_login(webhook.url, "Authorization")
        self._proxy: URL | None = None
        self._tunnel_login: dict[str, str] = {}
        if proxy:
            self._proxy, login = _split_login(proxy, "Proxy-Authorization")
            # The proxy reads a plain request itself, but for TLS only the one that opens a tunnel.
            (self._tunnel_login if self._url.scheme == "https" else self._logins).update(login)
        self._http = aiohttp.ClientSession(
            # The sender limits connections. Idle ones close before the 5 s that many servers allow.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=4),
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            response_class=WatchedResponse,
            auto_decompress=False,
            read_bufsize=_BODY_BYTES,
            headers={
                "User-Agent": f"Startable/{version('startable')}",
                "Content-Type": "application/json",
            },
        )

    async def post(self, id: str, body: bytes) -> Outcome:
        status, retry_after, failure = None, "", Outcome("unreachable")
        deadline = asyncio.timeout(ATTEMPT_SECONDS)

        def note_status(code: int) -> None:
            nonlocal status
            status = code
            with suppress(RuntimeError):  # if the attempt has just timed out
                deadline.reschedule(asyncio.get_running_loop().time() + _SECONDS_AFTER_STATUS)

        on_status.set(note_status)
        try:
            async with deadline, await self._send(id, body) as answer:
                status, retry_after = answer.status, answer.headers.get("Retry-After", "")
                if not answer.content.is_eof():
                    with suppress(asyncio.IncompleteReadError):
                        await answer.content.readexactly(_BODY_BYTES)
        except TimeoutError:
            failure = Outcome("timeout", f"no answer in {ATTEMPT_SECONDS} s")
        except (aiohttp.ClientConnectorError, NoStatusLine) as error:
            failure = Outcome("unreachable", str(error))  # it names the host at most
        except aiohttp.ClientHttpProxyError as error:
            failure = Outcome("unreachable", f"the proxy answered with status {error.status}")
        except (aiohttp.ClientError, HttpProcessingError, ValueError) as error:
            failure = Outcome("unreachable", type(error).__name__)
        return failure if status is None else _outcome_of(status, retry_after)

    async def close(self) -> None:
        await self._http.close()

    async def _send(self, id: str, body: bytes) -> aiohttp.ClientResponse:
        return await self._http.post(
            self._url,
            data=body,
            headers=self._logins | self._signature_headers(id, body),
            allow_redirects=False,
            proxy=self._proxy,
            proxy_headers=self._tunnel_login,
        )

    def _signature_headers(self, id: str, body: bytes) -> dict[str, str]:
        timestamp = str(now_ms() // 1000)
        content = f"{id}.{timestamp}.".encode() + body
        macs = (hmac.digest(secret, content, "sha256") for secret in self._secrets)
        signature = " ".join(f"v1,{b64encode(mac).decode()}" for mac in macs)
        return {"webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signature}


def _split_login(address: str, header: str) -> tuple[URL, dict[str, str]]:
    """Move a URL's user and password into a header, as UTF-8. aiohttp would send Latin-1."""
    # The rest is sent exactly as it was written, since its query may be signed.
    parts = urlsplit(address)
    address = address.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
    url = URL(address, encoded=address.isascii())
    if not (parts.username or parts.password):
        return url, {}
    login = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return url, {header: f"Basic {b64encode(login).decode()}"}


def _outcome_of(status: int, retry_after: str) -> Outcome:
    if 200 <= status < 300:
        return Outcome("delivered")
    if status == 410:
        return Outcome("gone")
    pause = min(max(_seconds_until(retry_after), 0), _LONGEST_RETRY_AFTER_SECONDS)
    return Outcome("refused", f"status {status}", round(pause * 1000))


def _seconds_until(retry_after: str) -> float:
    """Read a `Retry-After` header, which is a number of seconds or a date. Anything else is 0."""
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after):
            return mktime_tz(date) - now_ms() / 1000
        return int(retry_after)
    return 0
