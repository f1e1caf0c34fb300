"""The sentences that are the same for every game, in a file for each language."""

from collections.abc import Callable, Sequence

from startable_engine.hosting import Language
from startable_service.sessions.words import en, ja

PHRASES: dict[Language, dict[str, str]] = {"en": en.PHRASES, "ja": ja.PHRASES}


def say(language: Language, phrase: str, **values: object) -> str:
    return PHRASES[language][phrase].format_map(values)


def saying(phrase: str, **values: object) -> Callable[[Language], str]:
    """A phrase that can be put in any language later."""
    return lambda language: say(language, phrase, **values)


def together(language: Language, names: Sequence[str]) -> str:
    *rest, last = names
    comma, and_ = PHRASES[language]["comma"], PHRASES[language]["and"]
    return f"{comma.join(rest)}{and_}{last}" if rest else last
