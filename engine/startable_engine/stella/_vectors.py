"""What words mean, as vectors of bits in which related words agree. `training/` makes them."""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import count

from msgspec import msgpack

from startable_engine.stella._spelling import FILLER, LETTERS, Text

Vector = int

_BITS = 384
_BYTES = _BITS // 8
_LONGEST_JAPANESE = 6

# A word with spaces round it, a run of Japanese, or a symbol, which may be an emoji.
_RUN = re.compile(
    rf"[{LETTERS}]+|(?P<japanese>[ぁ-んァ-ヶー一-鿿々]+)|[\u2190-\u2bff\U0001f000-\U0001faff]"
)
# Two hiragana, such as ねこ, are a word only between particles. Elsewhere they inflect another.
_PARTICLES = "がでとなにのはへもやを"
_INFLECTION = re.compile(f"(?<=[^い{_PARTICLES}])[ぁ-ん]{{2}}|[ぁ-ん]{{3}}(?<![{_PARTICLES}])")
# The endings of English words, each with what its stem has instead.
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")),
    *(("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
)


def closeness(one: Vector, other: Vector) -> float:
    """1 for the same word, about 0.4 for words such as `sea` and `boat`, and about 0 by chance."""
    return 1 - (one ^ other).bit_count() / (_BITS / 2)


def known_words(text: Text) -> Iterator[tuple[str, Vector]]:
    """The words of a text that have a vector, in order, each as the dictionary spells it."""
    numbers, bits = _dictionary()
    for run in _RUN.finditer(text.folded):
        for word in _japanese(run[0], numbers) if run["japanese"] else _spaced(run[0], numbers):
            start = numbers[word] * _BYTES
            yield word, int.from_bytes(bits[start : start + _BYTES])


def _spaced(word: str, known: dict[str, int]) -> list[str]:
    """The word itself, or else its stem, or nothing."""
    if word in FILLER:
        return []
    if word in known:
        return [word]
    stems = [word.removesuffix(end) + instead for end, instead in _ENDINGS if word.endswith(end)]
    stems += [stem[:-1] for stem in stems if stem[-1:] == stem[-2:-1]]  # as in "hugging"
    return [stem for stem in stems if len(stem) > 2 and stem in known][:1]


def _japanese(run: str, known: dict[str, int]) -> Iterator[str]:
    """Japanese has no spaces, so take the longest known word at each place."""
    start = 0
    while start < len(run):
        for end in range(min(start + _LONGEST_JAPANESE, len(run)), start, -1):
            if run[start:end] in known and not (end - start == 2 and _INFLECTION.match(run, start)):
                yield run[start:end]
                break
        start = end


@cache
def _dictionary() -> tuple[dict[str, int], bytes]:
    """Each word's number, and all the vectors in that order."""
    packed = (files("startable_engine") / "stella" / "vectors" / "words.msgpack").read_bytes()
    words, bits = msgpack.decode(packed, type=tuple[bytes, bytes])
    return dict(zip(zlib.decompress(words).decode().split("\n"), count())), bits
