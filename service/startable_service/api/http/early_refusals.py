"""The response to a request that is refused before it reaches the app."""

import secrets

from startable_service import metrics
from startable_service.api.http.problems import MEDIA_TYPE, problem
from startable_service.api.http.responses import NO_SNIFFING, NO_STORE, Header, encode
from startable_service.logs import Throttled

_WARNINGS = {code: Throttled("turned_away") for code in ("invalid_request", "overloaded")}

_HEADERS = (
    (b"content-type", MEDIA_TYPE.encode()),
    NO_SNIFFING,
    NO_STORE,
    # These responses say nothing private, so a page of any origin may read them.
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"Date, Retry-After, X-Request-Id"),
)


def early_refusal(code: str, detail: str) -> tuple[int, list[Header], bytes]:
    """Count a refusal, and return its status, headers and body. Only a sample is logged."""
    refusal, request_id = problem(code, detail), secrets.token_hex(8)
    metrics.REQUESTS.labels("other", "turned_away", refusal.status).inc()
    _WARNINGS[code].warn(code=code, detail=detail, request_id=request_id)
    body = encode(refusal)
    own = (b"content-length", b"%d" % len(body)), (b"x-request-id", request_id.encode())
    return refusal.status, [*_HEADERS, *own], body
