"""The operator's settings. Each comes from a flag, a `STARTABLE_` variable, or its default."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo
from yarl import URL

from startable_service.app_settings import KEY_RULE, AppSettings, BadApps, is_key, is_url, read_apps
from startable_service.decoding import accepted
from startable_service.variable_names import PREFIX, intended_setting, set_by_operator

_SHORTEST_SAFE_SECRET_BYTES = 24
_JSON_OR_QUOTED = re.compile(r"""\[.*\]|\{.*\}|".*"|'.*'""", re.DOTALL)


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
    return f"{PREFIX}{name.upper()}"


def read_settings(flags: Mapping[str, str | None], environ: Mapping[str, str]) -> Settings:
    check_variable_names(environ)
    variables = set_by_operator(environ)
    values: dict[str, Any] = {}
    sources: dict[str, str] = {}
    for field in msgspec.structs.fields(Settings):
        source, text = flag(field.name), flags.get(field.name)
        if text is None:
            source, text = variable(field.name), variables.get(variable(field.name))
        if text is None:
            continue
        sources[field.name] = source
        # Templates turn an unset variable into an empty one, so that leaves the default.
        if text.strip() or source == flag(field.name):
            try:
                values[field.name] = _read(field, text)
            except BadApps as error:
                raise BadSetting(f"{source}: {error}") from None
            except ValueError as error:
                raise BadSetting(f"{source} {error}") from None
    settings = Settings(**values)
    _check_keys(settings, sources)
    return settings


def check_variable_names(environ: Mapping[str, str]) -> None:
    """Refuse a misspelt variable, since the default that it leaves may be an open door."""
    for name in _other_variables(environ):
        if meant := intended_setting(name, Settings.__struct_fields__):
            raise BadSetting(
                f"{name} is not a setting, and the nearest is {variable(meant)}: "
                "correct it, or unset it"
            )


def startup_warnings(settings: Settings, environ: Mapping[str, str]) -> Iterator[str]:
    """Describe what may be a mistake, but does not stop the server. No value is quoted."""
    for name in _other_variables(environ):
        if name.startswith(PREFIX):
            yield f"{name} is not a setting, and is ignored."
    for name, app in settings.apps.items():
        for number, secret in enumerate(app.webhook.secrets if app.webhook else ()):
            if len(secret) < _SHORTEST_SAFE_SECRET_BYTES:
                yield (
                    f"The secret {name}.webhook.secrets[{number}] is shorter than "
                    f"{_SHORTEST_SAFE_SECRET_BYTES} bytes, so its signatures may be forged. "
                    "`startable app` makes a strong one."
                )


def user_path(text: str) -> Path:
    """A path as a person types it. No shell expands `~` in an env file, or after `--flag=`."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"starts with ~, but there is no such home folder: {text!r}") from None


def _other_variables(environ: Mapping[str, str]) -> list[str]:
    """The names that have a value, and are not settings."""
    given = {name for name, value in set_by_operator(environ).items() if value.strip()}
    return sorted(given - set(map(variable, Settings.__struct_fields__)))


def _check_keys(settings: Settings, sources: Mapping[str, str]) -> None:
    for name, app in settings.apps.items():
        if set(app.keys) & set(settings.api_keys):
            raise BadSetting(f"{sources['apps']}: {name}.keys shares a key with the API keys")
    source = sources.get("api_keys") or sources.get("apps")
    if source and not (settings.api_keys or settings.apps):
        raise BadSetting(
            f"{source} is set but holds no key: give it one, or unset it to let anyone create"
        )


def _read(field: FieldInfo, text: str) -> object:
    """Raises `ValueError`, with a message that can follow the setting's name."""
    if field.name == "redis_password":  # Redis keeps a line break that ends a shared secret
        return text
    text = text.strip()
    if reader := _READERS.get(field.name):
        return reader(text)
    if field.type is str:
        return text
    # The rest are numbers, choices and the host, in which capitals mean nothing.
    try:
        return msgspec.convert(text.lower(), field.type, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise ValueError(f"must be {accepted(field.type)}, not {text!r}") from None


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(",") if item.strip())


def _folder(text: str) -> str:
    if not text:
        raise ValueError("must name a folder")
    # Docker's env files keep quotes and expand nothing. The games would go in a stray folder.
    if text.startswith(("'", '"', "$")):
        raise ValueError(f"must be a plain path, with no quotes or variable, not {text!r}")
    return str(user_path(text))


def _api_keys(text: str) -> tuple[str, ...]:
    if _JSON_OR_QUOTED.fullmatch(text):
        raise ValueError("must hold plain keys with commas between, with no JSON or quotes")
    keys = _items(text)
    if text and not keys:
        raise ValueError("holds no key")
    if not all(map(is_key, keys)):
        raise ValueError(f"must hold keys with commas between, each of {KEY_RULE}")
    return keys


def _network(text: str) -> str:
    try:
        if text != "*":
            ip_network(text)
    except ValueError:
        raise ValueError(f"must hold networks like 10.0.0.0/8, not {text!r}") from None
    return text


def _origin(text: str) -> str:
    """Write an origin as a browser sends it: in lower-case ASCII, and with no default port."""
    if text in ("*", "null"):
        return text
    with suppress(ValueError):
        if (url := URL(text)).path_qs == "/" and not url.user and " " not in text:
            return str(url.origin())
    raise ValueError(f"must hold origins like https://example.com, not {text!r}")


def _proxy_url(text: str) -> str:
    if text and not is_url(text):
        raise ValueError(
            "must be an address like http://proxy.example:3128, with any password percent-encoded"
        )
    return text


_READERS: dict[str, Callable[[str], object]] = {
    "data_dir": _folder,
    "decks": lambda text: text and _folder(text),
    "api_keys": _api_keys,
    "apps": read_apps,
    "webhook_proxy": _proxy_url,
    "trusted_proxies": lambda text: tuple(map(_network, _items(text))),
    "cors_origins": lambda text: tuple(map(_origin, _items(text))),
}
