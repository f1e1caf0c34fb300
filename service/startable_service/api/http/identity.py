"""Who sent a request: their credentials, and their address."""

import re
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from startable_service.api.http.call import Call
from startable_service.api.http.parameters import ACCESS_TOKEN, LANGUAGE, PLAYER
from startable_service.now import now_ms
from startable_service.sessions.model.callers import Caller
from startable_service.sessions.model.permissions import PUBLIC, check_app, check_operator_key
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.tickets import Ticket

_BEARER = re.compile(r"bearer +(\S+)", re.IGNORECASE)


def read_caller(call: Call[Any]) -> Caller:
    """An operator's key is checked here. A session's token is checked once that is loaded."""
    keyring, needed, language = call.referee.keyring, call.permission, call[LANGUAGE]
    if needed is PUBLIC:
        return Caller(language=language)
    token = _bearer(call.headers.get("authorization"))
    check_operator_key(keyring, token, needed)
    app = keyring.app_of(token)
    if not needed.roles:
        return Caller(token if keyring.has(token) else None, app, language=language)
    token = token or call[ACCESS_TOKEN]  # an app's key is not taken from a URL, which gets logged
    call.read((PLAYER,))  # even where a seat has no business, or the player would act as the host
    if player := call[PLAYER]:
        check_app(app is not None, "`player`")
    if ticket := Ticket.read(token) if token and not app else None:
        ticket.check_expiry(now_ms())
    return Caller(token, app, player, language, ticket, keyring.keys_by_app)


def client_address(call: Call[Any]) -> str:
    """The address that the limit on creates counts. One IPv6 customer has a whole /64."""
    host: str = call.scope["client"][0] if call.scope["client"] else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host


def _bearer(header: str | None) -> str | None:
    if header is None:
        return None
    if match := _BEARER.fullmatch(header.strip()):
        return match[1]
    raise Refusal("invalid_token", "`Authorization` must be `Bearer`, a space, and the token.")
