"""Who sent a request: their token, and their address."""

import re
from collections.abc import Sequence
from ipaddress import IPv6Address, ip_address, ip_network

from startable_service.sessions.model.refusal import Refusal

_BEARER = re.compile(r"bearer +(\S+)", re.IGNORECASE)


def bearer(headers: Sequence[str]) -> str | None:
    """The token in the `Authorization` header."""
    if not headers:
        return None
    if match := _BEARER.fullmatch(headers[0].strip()):
        return match[1]
    raise Refusal("invalid_token", "`Authorization` must be `Bearer`, a space, and the token.")


def client_address(host: str) -> str:
    """The address that the limit on creates counts. One IPv6 customer has a whole /64."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host
