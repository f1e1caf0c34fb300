"""Turns players' names into labels that are visible, in reading order, and all different."""

from functools import lru_cache
from itertools import count

import regex

from startable_engine.hosting import LANGUAGES, Language, folded
from startable_service.sessions.words import say

Names = tuple[str | None, ...]

# The Braille blank, the null notehead and the object marks draw nothing either.
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800\ufffc\U0001d159]"
# These invisible characters are kept, because they change how their neighbours are drawn.
_IN_A_SEQUENCE = r"""
    (?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?) \u200d (?=\p{Extended_Pictographic})
  | (?<=\p{Joining_Type=D}\p{M}*|\p{Joining_Type=R}\p{M}*) [\u200c\u200d] (?=\p{L})
  | (?<=\p{ccc=Virama}) [\u200c\u200d]
  | (?<=\p{L}) [\u200c\u200d] (?=\p{ccc=Virama})
  | (?<=\p{Emoji}) [\ufe0e\ufe0f]
  | (?<=[\p{Ideographic}\p{Mongolian}]) (?<!\p{Variation_Selector}) \p{Variation_Selector}
  | (?<=\U0001f3f4) [\U000e0030-\U000e007a]{2,7} \U000e007f
"""
_UNSEEN = regex.compile(rf"({_IN_A_SEQUENCE})|{_INVISIBLE}", regex.VERBOSE)
_LINE_BREAKS = regex.compile(r"[\u2028\u2029]")
# A combining mark at the start of a name would attach itself to the text before the name.
_EDGES = regex.compile(r"^[\s\p{M}]+|\s+$")


@lru_cache(maxsize=4096)
def labels(names: Names, language: Language) -> tuple[str, ...]:
    """A label for each seat; an open seat's is empty."""
    plain = ["" if name is None else _plain(name, n, language) for n, name in enumerate(names)]
    # A name that is already unique keeps its label, even if it looks like a numbered one.
    looks = [folded(label) for label in plain]
    taken, shown = set(looks), []
    for number, label in enumerate(plain):
        if label and looks[number] in looks[:number]:
            label = next(x for n in count(2) if folded(x := f"{plain[number]} ({n})") not in taken)
            taken.add(folded(label))
        shown.append(label)
    return tuple(shown)


def looks_like_another_seat(name: str, number: int, names: Names) -> bool:
    """Whether a new name for a seat would read the same as another's label, in any language."""
    return any(
        folded(_plain(name, number, language)) == folded(label)
        for language in LANGUAGES
        for other, label in enumerate(labels(names, language))
        if label and other != number
    )


def _plain(name: str, number: int, language: Language) -> str:
    visible = _EDGES.sub("", _UNSEEN.sub(r"\1", _LINE_BREAKS.sub(" ", name)))
    return visible or say(language, "player", number=number + 1)
