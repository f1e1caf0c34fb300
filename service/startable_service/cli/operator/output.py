"""Printing. Results go to standard output, and everything else to standard error."""

import sys

import msgspec
import regex

_CONTROLS = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]")


def inert(text: str) -> str:
    """Escape what a terminal would obey. The escapes are JSON's, so JSON keeps its meaning."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def print_json(value: object) -> None:
    """One line, in UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(inert(msgspec.json.encode(value).decode()).encode() + b"\n")


def print_text(line: str) -> None:
    """A terminal that lacks a name's script gets escapes for it."""
    encoding = sys.stdout.encoding
    print(line.encode(encoding, "backslashreplace").decode(encoding))


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def sessions(count: int) -> str:
    return "1 session" if count == 1 else f"{count:,} sessions"
