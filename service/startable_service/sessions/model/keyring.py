"""The operator's keys, and which app each belongs to."""

from collections.abc import Iterable, Mapping

from startable_service.sessions.model.tokens import digest


class Keyring:
    """Keys are looked up by digest, so the time that a lookup takes says nothing about them."""

    def __init__(self, api_keys: Iterable[str], apps: Mapping[str, Iterable[str]]) -> None:
        self.keys_by_app = apps  # tickets are signed with these
        self._apps = {digest(key): name for name, keys in apps.items() for key in keys}
        self._keys = {*map(digest, api_keys), *self._apps}

    @property
    def is_empty(self) -> bool:
        return not self._keys

    def has(self, token: str | None) -> bool:
        return token is not None and digest(token) in self._keys

    def app_of(self, token: str | None) -> str | None:
        return self._apps.get(digest(token)) if token and self._apps else None
