"""Tells a misspelt setting from the other variables in the environment."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

PREFIX = "STARTABLE_"

# Kubernetes gives each pod such variables for every Service, so a Service named `startable` or
# `startable-redis` adds some with our prefix. One more, `…_PORT`, is recognised by its value.
_SERVICE_LINK = re.compile(r".*_(SERVICE_(HOST|PORT(_\w+)?)|PORT_\d+_(TCP|UDP|SCTP)(_\w+)?)")
# These words point to no one setting. `STARTABLE_API_URL`, for example, belongs to some client.
_COMMON_WORDS = {"api", "url", "dir", "max", "per", "seconds", "session"}
# Words that are in no setting's name, but show which one was wanted.
_SYNONYMS = {
    **dict.fromkeys(("auth", "secret"), "keys"),
    **dict.fromkeys(("valkey", "sentinel", "cluster", "pubsub", "database", "db"), "redis"),
}


def set_by_operator(environ: Mapping[str, str]) -> dict[str, str]:
    """The variables, without those that Kubernetes adds."""
    return {name: value for name, value in environ.items() if not _is_service_link(name, value)}


def intended_setting(variable: str, settings: Sequence[str]) -> str | None:
    """The setting that a variable was probably meant to be, if there is one.

    It must start with something like our prefix. The rest must be spelt nearly like the setting, or
    share a word with it.
    """
    prefix, *words = re.split(r"[\W_]+", variable.lower())
    if not get_close_matches(prefix, ["startable"], cutoff=0.85):
        return None
    if misspelt := get_close_matches("_".join(words), settings, n=1, cutoff=0.75):
        return misspelt[0]
    words = [_SYNONYMS.get(word, word) for word in words if word not in _COMMON_WORDS]
    related = [
        setting
        for setting in settings
        if any(get_close_matches(word, setting.split("_"), cutoff=0.8) for word in words)
    ]
    return next(iter(get_close_matches("_".join(words), related, cutoff=0)), None)


def _is_service_link(name: str, value: str) -> bool:
    is_address = name.endswith("_PORT") and value.startswith(("tcp://", "udp://", "sctp://"))
    return is_address or _SERVICE_LINK.fullmatch(name) is not None
