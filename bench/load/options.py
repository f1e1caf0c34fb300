"""The options that the load test adds to Locust's own."""

import math
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from redis.connection import parse_url

_PLAYERS = 1000
_RUN_SECONDS = 325  # enough for all to arrive, and then five minutes
_FIRST_STEP_PLAYERS = 500
_STEP_P99_MS = 250


def add_options(parser: Any) -> None:
    """`parser` is Locust's, which also makes a form of these options on its web page."""
    share, amount = _number(0, 1), _number(0, math.inf)

    add = parser.add_argument
    add("--think", type=amount, default=2.0, help="Mean seconds before each move")
    add("--seats", type=int, default=4, choices=[3, 4, 5, 6], help="Players at a table")
    add("--stella", type=share, default=0.5, help="Share of games that are Stella, not Startups")
    add("--streams", type=share, default=0.5, help="Share of players on streams, not long polls")
    add("--repeats", type=share, default=0.02, help="Share of keyed requests that are sent twice")
    add("--apps", type=share, default=0.25, help="Share of tables that have webhooks")
    add("--games", type=int, default=0, help="Stop early, once this many games are finished")

    add = partial(parser.add_argument, include_in_web_ui=False)
    add("--max-p99", type=_number(0, math.inf, "ms"), help="Fail if a p99 is over this many ms")
    add("--max-errors", type=_number(0, 100, "%"), default=0.0, help="Percent that may fail")
    add("--find-limit", action="store_true", help="Add players in steps, until a threshold breaks")
    add("--step-seconds", type=_number(1, math.inf, "s"), default=30.0, help="Length of a step")
    add("--step-growth", type=_number(1, 1000, "%"), default=25.0, help="Percent that a step adds")
    add("--max-users", type=int, default=0, help="The most players that --find-limit tries")
    add("--metrics", type=_http_url, action="append", help="A replica's /metrics; may be repeated")
    add("--redis", type=_redis_url, help="The URL of a Redis whose CPU and memory to report")
    add("--webhook-bind", type=_address, help="HOST:PORT to listen on, if not the webhook's own")


def settle_defaults(options: Namespace) -> None:
    if options.num_users is None:
        options.num_users = _FIRST_STEP_PLAYERS if options.find_limit else _PLAYERS
    if not options.find_limit:
        options.run_time = options.run_time or _RUN_SECONDS
    elif options.max_p99 is None:
        options.max_p99 = _STEP_P99_MS
    if options.max_users:
        options.num_users = min(options.num_users, options.max_users)
    if options.num_users < options.seats:
        sys.exit(f"--users must be at least {options.seats}, to fill one table.")
    if options.find_limit and options.reset_stats:
        sys.exit("--find-limit measures each step apart, so it does not take --reset-stats.")


def _number(least: float, most: float, unit: str = "") -> Callable[[str], float]:
    def number(text: str) -> float:
        value = float(text.strip().removesuffix(unit))
        if not least <= value <= most:
            limits = f"at least {least}" if most == math.inf else f"from {least} to {most}"
            raise ArgumentTypeError(f"must be {limits}")
        return value

    return number


def _http_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
        raise ArgumentTypeError("must be a URL like http://10.0.0.5:8000/metrics")
    return url._replace(path=url.path.rstrip("/") or "/metrics").geturl()


def _redis_url(text: str) -> str:
    try:
        parse_url(text)  # type: ignore[no-untyped-call]
    except ValueError:  # argparse's own message would quote the password
        raise ArgumentTypeError("must be one server's URL, like redis://10.0.0.6:6379") from None
    return text


def _address(text: str) -> str:
    if not urlsplit(f"//{text}").port:
        raise ArgumentTypeError("must be a host and a port, like 0.0.0.0:9000")
    return text
