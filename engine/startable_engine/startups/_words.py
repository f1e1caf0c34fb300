"""The sentences of Startups, by language."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from startable_engine.hosting import Language, Wording, worded
from startable_engine.startups import _en, _ja
from startable_engine.startups._actions import Action
from startable_engine.startups._events import Event, redact
from startable_engine.startups._facts import Fact
from startable_engine.startups._state import State
from startable_engine.startups._view import Table

WORDS: Mapping[Language, Wording[Table, Action]] = MappingProxyType({"en": _en, "ja": _ja})


def tell(state: State, fact: Fact, seat: int | None, names: Sequence[str]) -> Event:
    """A fact as the seat may know it, in English. `state` is from the fact's move or later."""
    return worded(redact(state, fact, seat), _en, names)
