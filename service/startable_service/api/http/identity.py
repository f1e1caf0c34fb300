"""Who sent a request: their credentials, and their address."""

import re
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from startable_service.api.http.call import Call
from startable_service.api.http.parameters import ACCESS_TOKEN, LANGUAGE, PLAYER
from startable_service.now import now_ms
from startable_service.referee.keyring import OperatorKey, key_missing
from startable_service.sessions.model.callers import Caller, needs_an_app
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.tickets import Ticket
from startable_service.sessions.model.tokens import Role

_BEARER = re.compile(r"bearer +(\S+)", re.IGNORECASE)


def read_caller(
    call: Call[Any],
    roles: tuple[Role, ...],
    operator_key: OperatorKey | None = None,
    apps_only: bool = False,
) -> Caller:
    """An operator's key is checked here. A session's token is checked once that is loaded."""
    keyring, language = call.referee.keyring, call[LANGUAGE]
    if not (roles or operator_key):
        return Caller(language=language)
    token = _bearer(call.headers.get("authorization"))
    if apps_only and token is None:
        raise key_missing("app_key")
    app = keyring.app_of(token)
    if operator_key:
        return Caller(keyring.admit(token, operator_key), app, language=language)
    token = token or call[ACCESS_TOKEN]  # an app's key is not taken from a URL, which gets logged
    if "seat" not in roles:
        call.read((PLAYER,))  # or the app's player would act as the host, and not be refused
    if (player := call[PLAYER]) and not app:
        raise needs_an_app("`player`")
    if ticket := Ticket.read(token) if token and not app else None:
        ticket.check_expiry(now_ms())
    return Caller(token, app, player, language, roles, ticket, keyring.keys_by_app)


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
