"""The operator's settings: a flag, else `STARTABLE_` and its name, else the default."""

from collections.abc import Mapping
from ipaddress import ip_network
from typing import Annotated, Any, Literal, get_origin
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct

from startable_service.apps import AppSettings, BadApps, is_key, read_apps
from startable_service.decoding import accepted


class BadSetting(Exception):
    """The message names the setting. It never quotes a value that may be a secret."""


class Settings(Struct, frozen=True):
    host: Annotated[str, Meta(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000
    workers: Annotated[int, Meta(ge=1, le=256)] = 1
    redis_url: str = ""
    redis_wait_replicas: Annotated[int, Meta(ge=0, le=100)] = 0
    sharded_pubsub: bool = False
    data_dir: Annotated[str, Meta(min_length=1)] = "startable-data"
    api_keys: tuple[str, ...] = ()
    apps: dict[str, AppSettings] = msgspec.field(default_factory=dict)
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
    "redis_wait_replicas": "how many Redis replicas must have a change before it is acknowledged",
    "sharded_pubsub": "true keeps news within a Cluster's shard; needs Redis 7, on all replicas",
    "data_dir": "where the embedded store lives, when there is no Redis",
    "api_keys": "comma-separated keys; if any are set, creating a session needs one",
    "apps": "each app's keys and webhook, as JSON; `startable app` prints one",
    "creates_per_minute": "for each client address without an API key; 0 is no limit",
    "trusted_proxies": "comma-separated addresses or networks whose X-Forwarded-For counts",
    "cors_origins": "comma-separated origins that browsers may call from",
    "session_ttl_seconds": "how long a session lasts after its last change",
    "max_streams": "streams and long polls for each worker",
    "log_level": "info, which logs each request, or warning or error",
}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def read_settings(flags: Mapping[str, str | None], environ: Mapping[str, str]) -> Settings:
    values: dict[str, Any] = {}
    for field in msgspec.structs.fields(Settings):
        source, text = flag(field.name), flags.get(field.name)
        if text is None:
            source = f"STARTABLE_{field.name.upper()}"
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
        if field.name in _ITEM_CHECKS:
            for item in raw:
                _ITEM_CHECKS[field.name](source, item)
    settings = Settings(**values)
    if settings.workers > 1 and not settings.redis_url:
        raise BadSetting(
            "more than 1 worker needs --redis-url: with the embedded store, one process cannot "
            "tell another that a session changed"
        )
    return settings


def _split(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _check_key(source: str, key: str) -> None:
    if not is_key(key):
        raise BadSetting(
            f"{source} must hold keys of visible ASCII characters, with commas between"
        )


def _check_proxy(source: str, proxy: str) -> None:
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


_ITEM_CHECKS = {
    "api_keys": _check_key,
    "trusted_proxies": _check_proxy,
    "cors_origins": _check_origin,
}
