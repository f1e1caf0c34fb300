"""The apps that the operator names in `STARTABLE_APPS`."""

import json
import re
from base64 import b64decode
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct

SECRET_PREFIX = "whsec_"
NAME_RULE = "1 to 64 ASCII letters, digits, dots, hyphens or underscores"
KEY_RULE = "visible ASCII characters, and not a placeholder such as ${KEY} or null"
URL_RULE = "an http:// or https:// address, with any spaces percent-encoded"

# What a template leaves when it fails to fill in a value. Anyone could guess such a key.
_PLACEHOLDER = re.compile(r"\$\{.*\}|\$\(.*\)|\$[A-Z_]+|null|None|undefined")


class BadApps(Exception):
    """The setting is not valid. The message names the field, and never quotes a key or secret."""


class Webhook(Struct, frozen=True):
    url: str
    secrets: tuple[bytes, ...]  # decoded from base64


class AppSettings(Struct, frozen=True):
    keys: tuple[str, ...]
    webhook: Webhook | None = None


def read_apps(text: str) -> dict[str, AppSettings]:
    try:
        raw = json.loads(text or "{}", object_pairs_hook=_refuse_duplicates)
    except (ValueError, RecursionError) as error:
        raise BadApps(f"it is not JSON ({error}); `startable app NAME` prints an example") from None
    if not (isinstance(raw, dict) and all(isinstance(app, dict) for app in raw.values())):
        raise BadApps('it must give each name an object, as in {"quiz": {"keys": ["…"]}}')
    if not all(map(is_name, raw)):
        raise BadApps(f"an app's name must be {NAME_RULE}")
    apps = {name: _read_app(name, app) for name, app in raw.items()}

    owners: dict[str, str] = {}
    for name, app in apps.items():
        field = f"{name}.keys"
        for key in app.keys:
            if owners.setdefault(key, field) != field:
                raise BadApps(f"{field} shares a key with {owners[key]}")
    return apps


def is_name(text: str) -> bool:
    return re.fullmatch(r"[\w.-]{1,64}", text, re.ASCII) is not None


def is_key(text: str) -> bool:
    return re.fullmatch("[!-~]+", text) is not None and not _PLACEHOLDER.fullmatch(text)


def is_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        has_address = parts.port != 0 and bool((parts.hostname or "").encode("idna"))
    except ValueError:
        return False
    return (
        has_address and parts.scheme in ("http", "https") and text.isprintable() and " " not in text
    )


def _read_app(name: str, raw: dict[str, Any]) -> AppSettings:
    _check_fields(name, raw, "keys", "webhook")
    keys = _read_strings(f"{name}.keys", raw.get("keys"), is_key, KEY_RULE)
    if (webhook := raw.get("webhook")) is None:
        return AppSettings(keys)
    _check_fields(f"{name}.webhook", webhook, "url", "secrets")
    if not (isinstance(url := webhook.get("url"), str) and is_url(url.strip())):
        raise BadApps(f"{name}.webhook.url must be {URL_RULE}")
    rule = f"{SECRET_PREFIX} and then base64"
    secrets = _read_strings(f"{name}.webhook.secrets", webhook.get("secrets"), _decode_secret, rule)
    return AppSettings(keys, Webhook(url.strip(), tuple(map(_decode_secret, secrets))))


def _check_fields(field: str, raw: object, *names: str) -> None:
    if not (isinstance(raw, dict) and raw.keys() <= set(names)):
        raise BadApps(f"{field} must be an object with no fields but {' and '.join(names)}")


def _read_strings(
    field: str, raw: object, valid: Callable[[str], object], rule: str
) -> tuple[str, ...]:
    if not (isinstance(raw, list) and raw):
        raise BadApps(f"{field} must be a list of one or more strings")
    for number, item in enumerate(raw):
        if not (isinstance(item, str) and valid(item.strip())):
            raise BadApps(f"{field}[{number}] must be a string of {rule}")
    return tuple(item.strip() for item in raw)


def _decode_secret(secret: str) -> bytes:
    """Return a secret's bytes, or no bytes if it is malformed. Padding is optional."""
    found = re.fullmatch(rf"{SECRET_PREFIX}([A-Za-z0-9+/]+)=*", secret)
    return b64decode(found[1] + "==") if found and len(found[1]) % 4 != 1 else b""


def _refuse_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise BadApps("it gives an app's name, or one of its fields, twice")
    return fields
