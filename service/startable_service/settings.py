"""The operator's settings. Each comes from a flag, a `STARTABLE_` variable, or its default."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from ipaddress import ip_network
from typing import Annotated, Any, Literal, get_origin
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct

from startable_service.app_settings import AppSettings, BadApps, is_key, is_url, read_apps
from startable_service.decoding import accepted

_PREFIX = "STARTABLE_"
_SHORTEST_SAFE_SECRET_BYTES = 24
# Kubernetes gives each pod such variables for every Service, so a Service named `startable` or
# `startable-redis` adds some with our prefix. One more, `…_PORT`, is recognised by its value.
_SERVICE_LINK = re.compile(r".*_(SERVICE_(HOST|PORT(_\w+)?)|PORT_\d+_(TCP|UDP|SCTP)(_\w+)?)")


class BadSetting(Exception):
    """A setting is not valid. The message names it, and never quotes a possible secret."""


class Settings(Struct, frozen=True):
    host: Annotated[str, Meta(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000
    workers: Annotated[int, Meta(ge=1, le=256)] = 1
    redis_url: str = ""
    redis_password: str = ""
    redis_wait_replicas: Annotated[int, Meta(ge=0, le=100)] | Literal["auto"] = "auto"
    redis_allow_loss: bool = False
    data_dir: Annotated[str, Meta(min_length=1)] = "startable-data"
    decks: str = ""
    api_keys: tuple[str, ...] = ()
    apps: dict[str, AppSettings] = msgspec.field(default_factory=dict)
    webhook_proxy: str = ""
    creates_per_minute: Annotated[int, Meta(ge=0)] = 600
    trusted_proxies: tuple[str, ...] = ()
    cors_origins: tuple[str, ...] = ("*",)
    session_ttl_seconds: Annotated[int, Meta(ge=1, le=10**9)] = 604_800
    max_streams: Annotated[int, Meta(ge=0)] = 20_000
    log_level: Literal["info", "warning", "error"] = "info"


HELP = {
    "host": "the address to listen on",
    "port": "the port to listen on; 0 takes a free one",
    "workers": "how many processes serve; more than 1 needs Redis",
    "redis_url": "redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://",
    "redis_password": "Redis's password as it is, in place of one that is encoded in the URL",
    "redis_wait_replicas": "how many Redis replicas must have each change; auto is all there are",
    "redis_allow_loss": "true accepts a Redis that would lose games",
    "data_dir": "where the embedded store lives, when there is no Redis",
    "decks": "a folder that holds a folder of pictures for each Stella deck",
    "api_keys": "comma-separated keys; if any are set, creating a session needs one",
    "apps": "each app's keys and webhook, as JSON; `startable app` prints one",
    "webhook_proxy": "an HTTP proxy to send all webhooks through, as http://host:port",
    "creates_per_minute": "for each client address without an API key; 0 is no limit",
    "trusted_proxies": "comma-separated addresses or networks whose X-Forwarded-For counts",
    "cors_origins": "comma-separated origins that browsers may call from",
    "session_ttl_seconds": "how long a session lasts after its last change",
    "max_streams": "streams and long polls for each worker",
    "log_level": "info, which logs each request, or warning or error",
}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def variable(name: str) -> str:
    return f"{_PREFIX}{name.upper()}"


def read_settings(flags: Mapping[str, str | None], environ: Mapping[str, str]) -> Settings:
    values: dict[str, Any] = {}
    for field in msgspec.structs.fields(Settings):
        source, text = flag(field.name), flags.get(field.name)
        if text is None:
            source = variable(field.name)
            # Compose turns an unset variable into an empty one.
            if not (text := environ.get(source, "").strip()):
                continue
        raw = _split(text) if get_origin(field.type) is tuple else text.strip()
        try:
            if field.name == "apps":
                values["apps"] = read_apps(text, api_keys=values.get("api_keys", ()))
            else:
                values[field.name] = msgspec.convert(raw, field.type, strict=False)
        except BadApps as error:
            raise BadSetting(f"{source}: {error}") from None
        except msgspec.ValidationError:
            raise BadSetting(f"{source} must be {accepted(field.type)}, not {text!r}") from None
        if raw and field.name in _CHECKS:
            for item in raw if isinstance(raw, list) else [raw]:
                _CHECKS[field.name](source, item)
    settings = Settings(**values)
    if settings.workers > 1 and not settings.redis_url:
        raise BadSetting(
            "more than 1 worker needs --redis-url: with the embedded store, one process cannot "
            "tell another that a session changed"
        )
    return settings


def startup_warnings(settings: Settings, environ: Mapping[str, str]) -> Iterator[str]:
    """Describe what is probably a mistake, but does not stop the server. No value is quoted."""
    known = [variable(name) for name in Settings.__struct_fields__]
    for name, value in sorted(environ.items()):
        ours = name.upper().startswith(_PREFIX) and value.strip()
        if ours and name not in known and not _is_service_link(name, value):
            [nearest] = get_close_matches(name.upper(), known, n=1, cutoff=0)
            yield f"{name} is not a setting, and is ignored. The nearest is {nearest}."
    for name, app in settings.apps.items():
        for number, secret in enumerate(app.webhook.secrets if app.webhook else ()):
            if len(secret) < _SHORTEST_SAFE_SECRET_BYTES:
                yield (
                    f"The secret {name}.webhook.secrets[{number}] is shorter than "
                    f"{_SHORTEST_SAFE_SECRET_BYTES} bytes, so its signatures may be forged. "
                    "`startable app` makes a strong one."
                )
    if settings.redis_wait_replicas not in ("auto", 0) and not settings.redis_url:
        yield "STARTABLE_REDIS_WAIT_REPLICAS has no effect without STARTABLE_REDIS_URL."


def _is_service_link(name: str, value: str) -> bool:
    is_address = name.endswith("_PORT") and value.startswith(("tcp://", "udp://", "sctp://"))
    return is_address or _SERVICE_LINK.fullmatch(name) is not None


def _split(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _check_key(source: str, key: str) -> None:
    if not is_key(key):
        raise BadSetting(
            f"{source} must hold keys of visible ASCII characters, with commas between"
        )


def _check_network(source: str, proxy: str) -> None:
    try:
        if proxy != "*":
            ip_network(proxy)
    except ValueError:
        raise BadSetting(f"{source} must hold networks like 10.0.0.0/8, not {proxy!r}") from None


def _check_origin(source: str, origin: str) -> None:
    try:
        parts = urlsplit(origin)
        valid = origin in ("*", "null", f"{parts.scheme}://{parts.netloc}")
    except ValueError:
        valid = False
    if not valid:
        raise BadSetting(f"{source} must hold origins like https://example.com, not {origin!r}")


def _check_proxy_url(source: str, url: str) -> None:
    if not is_url(url):
        raise BadSetting(
            f"{source} must be an address like http://proxy.example:3128, with any password "
            "percent-encoded"
        )


# Each checks a setting's value or, if that is a list, each of its items.
_CHECKS = {
    "api_keys": _check_key,
    "webhook_proxy": _check_proxy_url,
    "trusted_proxies": _check_network,
    "cors_origins": _check_origin,
}
