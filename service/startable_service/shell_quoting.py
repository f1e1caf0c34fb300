"""Recognises JSON that was damaged by quoting on its way through a shell or an env file."""

import re

_SINGLE_QUOTE_IT = "in a shell, put single quotes around the whole value"
# The first pattern that the text matches names the mistake.
_MISTAKES = {
    r"\$": "no shell expanded its $, so give the JSON itself",
    r"""['"]\s*\{""": "the quotes around it became part of the value, so leave them out here",
    r'\{\s*\\"': "its backslashes became part of the value, so leave them out",
    r"""(\{\s*\w|[\w.-]+:)[^"']*$""": f"its double quotes are missing; {_SINGLE_QUOTE_IT}",
    r"\{[^}]*$": f"it seems to have been cut off at a space; {_SINGLE_QUOTE_IT}",
}


def quoting_mistake(text: str) -> str | None:
    """Name the quoting mistake that would explain why `text` is not a JSON object, if any.

    The answer repeats nothing from the text, which may hold secrets.
    """
    for pattern, explanation in _MISTAKES.items():
        if re.match(pattern, text.strip()):
            return f"this looks like a shell quoting mistake: {explanation}"
    return None
