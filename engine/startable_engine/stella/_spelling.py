"""Finding a word in a text by its spelling alone, for names and for words in other languages."""

import re
from collections.abc import Iterable
from unicodedata import normalize

LETTERS = "0-9a-zß-ӿ"  # of the scripts with spaces: Latin, Greek and Cyrillic
# Words that say nothing of a picture: grammar, and what cameras put in a file's name.
FILLER = frozenset(
    "a an and are as at be by for from has her his in into is it its my of on or our s that the "  # noqa: SIM905
    "their this to was while with dsc img".split()
)

_SPACED_WORD = re.compile(f"[{LETTERS}]+")
_UNSPACED_WORD = re.compile(r"[一-鿿々]+|[ァ-ー]{2,}")  # a run of kanji, or of katakana


class Text:
    """Text, made ready to search."""

    def __init__(self, text: str) -> None:
        self.folded = normalize("NFKC", text).lower().strip()
        self.words = _SPACED_WORD.findall(self.folded)


class Spellings:
    """Terms to look for: as whole words where a script has spaces, and anywhere in Japanese."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._fragments: list[str] = []
        for term in terms:
            if _SPACED_WORD.fullmatch(term):
                self._words.update(_inflections(term))
            elif term:
                self._fragments.append(term)

    def occur_in(self, text: Text) -> bool:
        return not self._words.isdisjoint(text.words) or any(
            map(text.folded.__contains__, self._fragments)
        )


def parts_of(phrase: Text) -> list[str]:
    """The words of a phrase that are worth looking for."""
    parts = phrase.words + _UNSPACED_WORD.findall(phrase.folded)
    return [part for part in parts if part not in FILLER]


def _inflections(word: str) -> tuple[str, ...]:
    if len(word) <= 3:  # or "car" would find "caring"
        return word, f"{word}s"
    stem = word.removesuffix("e")
    return word, word.removesuffix("s"), f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing"
