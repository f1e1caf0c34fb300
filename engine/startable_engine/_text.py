"""The text that users supply: its limits, and when two pieces of it read the same."""

import re
from unicodedata import normalize

from msgspec import Meta

_CONTROLS = r"\x00-\x1f\x7f-\x9f"
# Spaces, and what draws nothing: Unicode's default-ignorable characters, and Braille's blank.
_BLANKS = (
    r"\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\u2800\u3164\ufeff\uffa0"
)
# Selectors and tags draw nothing either, but they change the character before them.
_MODIFIERS = r"\u180b-\u180d\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff"
_MARGINS = re.compile(rf"^[{_BLANKS}{_MODIFIERS}]+|[{_BLANKS}]+$")
_INVISIBLE = re.compile(rf"(?!\s)[{_BLANKS}{_MODIFIERS}]")


# Patterns keep to what Go and JavaScript can read too, but for `\Z`, which the OpenAPI document
# writes as `$`. Python's own `$` would let a final line break through.
def plain_text(longest: int) -> Meta:
    """One to `longest` characters of any script, with no control character."""
    return Meta(min_length=1, max_length=longest, pattern=rf"^[^{_CONTROLS}]*\Z")


def web_address(longest: int) -> Meta:
    return Meta(max_length=longest, pattern=rf"^https?://[^\x20{_CONTROLS}]+\Z")


def trimmed(text: str) -> str:
    """Without the spaces and invisible characters at its ends."""
    return _MARGINS.sub("", text)


def folded(text: str) -> str:
    """Equal for texts that differ only in case, width, spacing or invisible characters."""
    plain = normalize("NFKC", _INVISIBLE.sub("", text)).casefold()
    return " ".join(normalize("NFKC", plain).split())
