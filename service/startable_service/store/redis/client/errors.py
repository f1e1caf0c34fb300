"""Redis's errors in plain words. Its own can quote keys, and so session ids, or a password."""

import re

from redis import exceptions

from startable_service.store.protocol import StoreRefused, StoreUnavailable

FULL = "it is full"
READ_ONLY = "it is a read-only replica"
NO_PERMISSION = "its user lacks a permission"
NO_COMMAND = "it lacks a command"
# These match the text, since Redis 6 wraps an error inside a script in a general one, and redis-py
# wraps some errors in others. The first match counts.
_REFUSALS = {
    r"\bOOM ": FULL,
    r"\bREADONLY |WAIT cannot be used with replica|\bUNBLOCKED ": READ_ONLY,
    r"\bNOREPLICAS ": "too few of its replicas are in step",
    r"\bMISCONF ": "it cannot save to its disk",
    r"\bNOPERM |ACL failure|user executing the script": NO_PERMISSION,
    r"(?i)unknown (redis )?command": NO_COMMAND,
}
_FAILURES = {
    r"WRONGPASS|NOAUTH|(?i:authentication|invalid (username|password))": "the login was refused",
    r"No master found": "no sentinel names a working master of that name",
    r"Cluster mode is not enabled": "it is no Cluster, or its user may not run CLUSTER SLOTS",
    r"TRYAGAIN|\bASK ": "the session's slot is moving to another node",
}
_CERTIFICATE_ADVICE = {
    r"mismatch": "issue it for that address, or add ssl_check_hostname=false to the URL",
    r"self.signed|local issuer": "name its CA's file with ssl_ca_certs= in the URL",
    r"(?i)key usage|key identifier|marked critical": (
        "Python 3.13 and later check certificates strictly, so issue it again with that "
        "extension, or add ssl_exclude_verify_flags=VERIFY_X509_STRICT to the URL"
    ),
}


class NotReplicated(StoreRefused):
    """The master has made the change, but a failover could still lose it."""

    def __init__(self) -> None:
        super().__init__("too few of its replicas confirmed the change")


class ConnectionClosed(StoreUnavailable):
    """This process closed the connection before the reply came, as it does to a former master."""

    def __init__(self) -> None:
        super().__init__("its master has changed")


def refusal(reply: object) -> str | None:
    """Why Redis will not do as it is asked, if that is what its reply says."""
    if not isinstance(reply, Exception) or _look_up(_text(reply), _FAILURES):
        return None
    return _look_up(_text(reply), _REFUSALS)


def is_from_replica(reply: object) -> bool:
    return isinstance(reply, exceptions.ResponseError) and refusal(reply) == READ_ONLY


def is_cross_slot(reply: object) -> bool:
    """Whether a command was refused because its keys have different hash tags."""
    return isinstance(reply, exceptions.ResponseError) and "CROSSSLOT" in _text(reply)


def is_outage(error: Exception) -> bool:
    """Whether the error is about the whole node, and not about one command or its keys."""
    if isinstance(error, exceptions.ClusterDownError):
        return True
    return not isinstance(error, exceptions.ResponseError) or refusal(error) is not None


def to_store_error(error: Exception) -> StoreUnavailable:
    if isinstance(error, StoreUnavailable):
        return error
    if reason := refusal(error):
        return StoreRefused(reason)
    if rejected := re.search(r"certificate verify failed: ([^,(]*[^,( ])", str(error)):
        advice = _look_up(rejected[1], _CERTIFICATE_ADVICE)
        reason = f"its TLS certificate was rejected ({rejected[1]})"
        return StoreUnavailable(f"{reason}: {advice}" if advice else reason)
    unquoted = re.split(r" ['`\"]| : \(", str(error))[0]
    return StoreUnavailable(_look_up(_text(error), _FAILURES) or unquoted or type(error).__name__)


def _text(error: Exception) -> str:
    return f"{getattr(error, 'status_code', '')} {error}"


def _look_up(text: str, by_pattern: dict[str, str]) -> str | None:
    return next((words for pattern, words in by_pattern.items() if re.search(pattern, text)), None)
