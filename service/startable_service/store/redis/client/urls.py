"""Reading a Redis URL."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
    parse_url,
)
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

_SCHEMES = (
    "redis",
    "rediss",
    "unix",
    "redis+cluster",
    "rediss+cluster",
    "redis+sentinel",
    "rediss+sentinel",
)

_CONNECTION_OPTIONS = {
    *("host", "port", "path", "db", "username", "password", "encoding", "encoding_errors"),
    *("client_name", "lib_name", "lib_version"),
    *("socket_timeout", "socket_connect_timeout", "socket_keepalive", "socket_read_size"),
}
_TLS_FILES = {"ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile"}
_TLS_OPTIONS = {
    *_TLS_FILES,
    *("ssl_ca_data", "ssl_password", "ssl_cert_reqs", "ssl_check_hostname", "ssl_ciphers"),
    *("ssl_min_version", "ssl_include_verify_flags", "ssl_exclude_verify_flags"),
}
_SENTINEL_OPTIONS = {"sentinel_username", "sentinel_password"}
# A URL that other programs share may have these. They tune what this client does in its own way:
# decoding replies, pooling connections, retrying and choosing nodes.
_IGNORED_OPTIONS = {
    *("protocol", "decode_responses", "legacy_responses"),
    *("max_connections", "timeout", "health_check_interval"),
    *("retry_on_timeout", "retry_on_error", "cluster_error_retry_attempts"),
    *("read_from_replicas", "require_full_coverage", "dynamic_startup_nodes", "reinitialize_steps"),
}


@dataclass(frozen=True)
class RedisUrl:
    kind: str  # "sentinel", "cluster", or empty for one server
    tls: bool
    options: dict[str, Any]  # redis-py's keyword arguments for a connection
    nodes: list[tuple[str, int]]  # the sentinels, or the Cluster nodes to ask first
    master_name: str
    sentinel_login: dict[str, str | None]

    def connection(self, **overrides: Any) -> AbstractConnection:
        """Make a connection, which is not yet connected."""
        options = self.options | overrides
        if "path" in options:
            return UnixDomainSocketConnection(**options)
        return SSLConnection(**options) if self.tls else Connection(**options)


def parse(url: str, password: str = "") -> RedisUrl:
    """Read a URL. `password` takes the place of any that it has.

    Raises `ValueError`, with a message that names the mistake and quotes no password.
    """
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES:
        raise ValueError(f"it must start with one of {', '.join(f'{s}://' for s in _SCHEMES)}")
    # A raw /, ? or # ends the login early, and the rest of the password would be quoted as a host.
    if parts.scheme != "unix" and "@" in url and "@" not in parts.netloc:
        raise ValueError("percent-encode its password")

    scheme, _, kind = parts.scheme.partition("+")
    login, _, hosts = parts.netloc.rpartition("@")
    given: dict[str, Any] = {**parse_url(f"redis://{login}@?{parts.query}" if kind else url)}
    given.pop("connection_class", None)
    for name in given.keys() & _TLS_FILES:
        given[name] = str(Path(given[name]).expanduser())
    if scheme == "unix" and hosts == "~":  # as in unix://~/redis.sock
        given["path"] = f"{Path.home()}{given.get('path', '')}"
    tls = scheme == "rediss"
    _check_options(given, kind, tls)

    # redis-py's own retries would hide a lost reply. Its time-outs would outlast the three seconds
    # in which a request must fail, and would count the time in which this process was busy.
    options: dict[str, Any] = {
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": None,
        "protocol": 2,
    }
    used = _CONNECTION_OPTIONS | _TLS_OPTIONS if tls else _CONNECTION_OPTIONS
    options |= {name: value for name, value in given.items() if name in used}
    if password:
        options["password"] = os.fsencode(password)  # the very bytes of the variable
    if tls:
        _check_tls(options)
    default_port = 26379 if kind == "sentinel" else 6379
    nodes = [_address(host, default_port) for host in hosts.split(",")] if kind else []
    master_name = ""
    if kind == "sentinel":
        master_name, _, db = parts.path.strip("/").partition("/")
        if not master_name:
            raise ValueError("it must end with the master's name, as in /mymaster")
        options["db"] = int(db or options.get("db", 0))
    sentinel_login = {name: given.get(f"sentinel_{name}") for name in ("username", "password")}
    return RedisUrl(kind, tls, options, nodes, master_name, sentinel_login)


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _check_options(given: dict[str, Any], kind: str, tls: bool) -> None:
    known = _CONNECTION_OPTIONS | _TLS_OPTIONS | _SENTINEL_OPTIONS | _IGNORED_OPTIONS
    for name, value in given.items():
        if name not in known:
            raise ValueError(f"its option {name} is not supported")
        if name in _SENTINEL_OPTIONS and kind != "sentinel":
            raise ValueError(f"its option {name} needs redis+sentinel://")
        # A Cluster's URL without TLS may have these, to no effect.
        if name in _TLS_OPTIONS and not tls and kind != "cluster":
            raise ValueError(f"its option {name} needs TLS, so write rediss in place of redis")
        if name in _TLS_FILES and tls and not os.access(value, os.R_OK):
            raise ValueError(f"its option {name} names {value}, which cannot be read")


def _check_tls(options: dict[str, Any]) -> None:
    """Load the certificates now, so that a bad one is not reported as a Redis that is down."""
    try:
        SSLConnection(**options).ssl_context.get()
    except (OSError, RedisError) as error:
        names = ", ".join(sorted(options.keys() & _TLS_OPTIONS))
        raise ValueError(f"TLS cannot be set up with its {names}: {error}") from None


def _address(text: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError("it names no host")
    return parts.hostname, parts.port or default_port
