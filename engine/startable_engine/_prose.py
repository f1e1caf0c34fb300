"""Helpers for writing sentences, and for keeping them within a chat's limits."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from startable_engine.game import Event, Wording

TABLE_LIMIT = 1700
LABEL_LIMIT = 20
_WIDTHS = (240, 120, 80, 60, 50, 40, 30, 20, 12, 6)

_Event = TypeVar("_Event", bound=Event)


def worded(event: _Event, words: Wording[Any, Any], names: Sequence[str]) -> _Event:
    """A redacted event, with its `text`."""
    return replace(event, text=words.event(event, names))


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Write "a", "a and b" or "a, b and c"."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def ordinal(rank: int) -> str:
    """A place at a table. Chats would take "1." for a list, and renumber shared places."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(rank, f"{rank}th")


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1].rstrip()}…"


def fitted(write: Callable[[Sequence[str], int], Iterable[str]], names: Sequence[str]) -> str:
    """The lines of `write(names, width)`, at the greatest width that keeps to `TABLE_LIMIT`.

    Names are clipped to the width here, and `write` clips whatever else users supplied. If no
    width will do, the last lines go, so those should matter least.
    """
    for width in _WIDTHS:
        text = "\n".join(write(_clipped_names(names, width), width))
        if len(text) <= TABLE_LIMIT:
            return text
    return text[: text.rindex("\n", 0, TABLE_LIMIT - 1)] + "\n…"


def _clipped_names(names: Sequence[str], width: int) -> list[str]:
    """Names that come out alike get their seats, counted from 1."""
    short = [clipped(name, width) for name in names]
    return [f"{s}#{seat}" if short.count(s) > 1 else s for seat, s in enumerate(short, start=1)]
