"""Limits on the text that users supply."""

from msgspec import Meta

# Python's `$` also matches before a final line break; the lookahead closes that gap, and means
# the same to JavaScript, whose patterns JSON Schema uses.
PLAIN_CHARACTER = r"[^\u0000-\u001f\u007f-\u009f]"
END = r"$(?!\n)"


def plain_text(longest: int) -> Meta:
    """One to `longest` characters of any script, with no control character."""
    return Meta(min_length=1, max_length=longest, pattern=f"^{PLAIN_CHARACTER}*{END}")
