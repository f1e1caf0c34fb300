"""The operator's keys: who may create sessions, and which app a key belongs to."""

from collections.abc import Iterable, Mapping
from typing import Literal

from startable_service.sessions.model.callers import needs_an_app
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.tokens import digest

OperatorKey = Literal["api_key", "app_key"]  # an app's key is an API key too


class Keyring:
    """Keys are looked up by digest, so the time that a lookup takes says nothing about them."""

    def __init__(self, api_keys: Iterable[str], apps: Mapping[str, Iterable[str]]) -> None:
        self.keys_by_app = apps  # tickets are signed with these
        self._apps = {digest(key): name for name, keys in apps.items() for key in keys}
        self._keys = {*map(digest, api_keys), *self._apps}

    def app_of(self, token: str | None) -> str | None:
        return self._apps.get(digest(token)) if token and self._apps else None

    def admit(self, token: str | None, needed: OperatorKey) -> str | None:
        """Return the caller's key, or `None` where the operator asks for none."""
        if needed == "api_key" and not self._keys:
            return None
        if token is None or digest(token) not in self._keys:
            raise key_missing(needed)
        if needed == "app_key" and not self.app_of(token):
            raise needs_an_app("This")
        return token


def key_missing(needed: OperatorKey) -> Refusal:
    wanted = {
        "api_key": "Creating a session here needs an API key",
        "app_key": "This needs an app's key",
    }[needed]
    return Refusal("invalid_token", f"{wanted}, sent as `Authorization: Bearer <key>`.")
