"""Showing a player their choices as buttons, and turning a pressed button into a move."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .chat import Button, Message

MAX_BUTTONS = 25  # in one message: Discord allows 25, and LINE 13


class Choice(NamedTuple):
    """What a button carries, besides its verb and the session's id."""

    seen: int  # the version that the player was shown, so that Startable can refuse an old button
    bits: int = 0  # bit N is set if the View's Nth action, or Nth picture, is chosen
    page: int = 0  # which buttons are shown, if they do not all fit

    @classmethod
    def parse(cls, numbers: Sequence[str]) -> "Choice | None":
        valid = len(numbers) == len(cls._fields) and all(map(str.isdecimal, numbers))
        return cls(*map(int, numbers)) if valid else None


def prompt(view: Any, words: Mapping[str, str], choice: Choice | None = None) -> Message:
    """The private message that shows a player the table, their cards and their buttons."""
    text, app = view["text"], view["app"]
    lines = "\n".join(filter(None, (text["table"], text["private"], text["prompt"])))
    buttons = _buttons(view, words, choice or Choice(view["version"]))
    image = view["state"].get("grid_image_url") if view["pick"] else None
    return Message(app["group"], lines, buttons, image, to=app["players"][view["you"]])


def prompt_key(view: Any, version: int) -> str:
    """A prompt's `once` key.

    When only bots play between two turns of one person, both the reply to their move and a webhook
    announce the second turn. They use this same key, so the person gets one prompt.
    """
    return f"{view['id']} {view['you']} {version}"


def chosen_action(view: Any, bits: int) -> Any:
    """The action that `bits` stands for, or None. Startable refuses it if the button was old."""
    pick = view["pick"]
    choices = pick["options"] if pick else view["legal_actions"]
    chosen = [choice for n, choice in enumerate(choices) if bits >> n & 1]
    return {"type": pick["type"], pick["field"]: chosen} if pick else next(iter(chosen), None)


def _buttons(view: Any, words: Mapping[str, str], choice: Choice) -> list[Button]:
    """A `move` button makes a move. A `mark` button only shows the prompt again, changed."""
    pick = view["pick"]
    seen, bits, page = choice

    def button(label: str, verb: str, bits: int, page: int = page) -> Button:
        return Button(label, f"{verb} {view['id']} {seen} {bits} {page}")

    buttons = [
        button(f"✓{label[:19]}" if bits >> n & 1 else label, "mark", bits ^ 1 << n)
        if pick
        else button(label, "move", 1 << n)
        for n, label in enumerate(view["text"]["labels"])
    ]
    if len(buttons) + bool(pick) > MAX_BUTTONS:
        size = MAX_BUTTONS - 2  # leaves room for "More" and "Done"
        pages = [buttons[first : first + size] for first in range(0, len(buttons), size)]
        more = button(words["more"], "mark", bits, (page + 1) % len(pages))
        buttons = [*pages[page % len(pages)], more]
    if pick and pick["min"] <= bits.bit_count() <= pick["max"]:
        buttons.append(button(words["done"], "move", bits))
    return buttons
