"""Redis's errors in plain words. Its own can quote keys, and so session ids, or a password."""

import re

from startable_service.store.protocol import StoreRefused, StoreUnavailable

FULL = "it is full"
READ_ONLY = "it is a read-only replica"
NO_PERMISSION = "its user lacks a permission"
NO_COMMAND = "it lacks a command"
_REFUSALS = {
    r"\bOOM ": FULL,
    r"\bREADONLY ": READ_ONLY,
    r"\bNOREPLICAS ": "too few of its replicas are in step",
    r"\bMISCONF ": "it cannot save to its disk",
    r"\bNOPERM |ACL failure|user executing the script": NO_PERMISSION,
    r"(?i)unknown (redis )?command": NO_COMMAND,
}
# The first that is found. redis-py wraps some errors in others, and keeps only their words.
_FAILURES = {
    r"WRONGPASS|NOAUTH|(?i:authentication|invalid (username|password))": "the login was refused",
    r"No master found": "no sentinel names a working master of that name",
    r"Cluster mode is not enabled": "it is no Cluster, or its user may not run CLUSTER SLOTS",
    r"TRYAGAIN|\bASK ": "the session's slot is moving to another node",
}


def refusal(reply: object) -> str | None:
    """Why Redis will not do as it is asked, if that is what its reply says."""
    if not isinstance(reply, Exception) or _meaning(reply, _FAILURES):
        return None
    return _meaning(reply, _REFUSALS)


def explained(error: Exception) -> StoreUnavailable:
    if isinstance(error, StoreUnavailable):
        return error
    if reason := refusal(error):
        return StoreRefused(reason)
    unquoted = re.split(r" ['`\"]", str(error))[0]
    return StoreUnavailable(_meaning(error, _FAILURES) or unquoted or type(error).__name__)


def _meaning(error: Exception, meanings: dict[str, str]) -> str | None:
    text = f"{getattr(error, 'status_code', '')} {error}"
    return next((words for sign, words in meanings.items() if re.search(sign, text)), None)
