"""The sentences that are the same for every game, in a file for each language."""

from collections.abc import Callable, Sequence

from startable_engine.hosting import Language
from startable_service.sessions.words import en, ja

PHRASES: dict[Language, dict[str, str]] = {"en": en.PHRASES, "ja": ja.PHRASES}
_SECONDS_IN = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


def say(language: Language, phrase: str, **values: object) -> str:
    return PHRASES[language][phrase].format_map(values)


def sentences(language: Language, *each: str) -> str:
    """Run sentences together, leaving out the empty ones."""
    return PHRASES[language]["space"].join(filter(None, each))


def saying(phrase: str, **values: object) -> Callable[[Language], str]:
    """A phrase that can be put in any language later."""
    return lambda language: say(language, phrase, **values)


def duration(language: Language, seconds: int) -> str:
    """In the largest unit that gives a whole number."""
    unit, length = next((unit, n) for unit, n in _SECONDS_IN.items() if seconds % n == 0)
    return say(language, unit if seconds == length else f"{unit}s", count=seconds // length)


def bot_title(language: Language, bot: str) -> str:
    """A bot of a game from another package is called by its name in the API."""
    return PHRASES[language].get(f"bot:{bot}", bot)


def together(language: Language, names: Sequence[str]) -> str:
    *rest, last = names
    comma, and_ = PHRASES[language]["comma"], PHRASES[language]["and"]
    return f"{comma.join(rest)}{and_}{last}" if rest else last
