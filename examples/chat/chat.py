"""The interface to a chat. Its adapter gives the bot Commands, and posts the bot's Messages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Command(NamedTuple):
    """What somebody typed after `/`, or the `command` of a button that they pressed."""

    id: str  # the same if the chat delivers the command again
    channel: str
    user: str
    name: str
    language: str  # the user's language tag, such as "en-GB" or "ja"
    text: str


class Button(NamedTuple):
    label: str  # at most 20 characters
    command: str  # at most 64 bytes


class Message(NamedTuple):
    channel: str
    text: str
    buttons: Sequence[Button] = ()
    image: str | None = None  # a path on Startable's address
    to: str | None = None  # the only user who may see it
    once: str | None = None  # at most 25 characters; drop the message if this key was posted before


class Undeliverable(Exception):
    """The chat will never take this message: the user blocks the bot, or the channel is gone."""


# Posts one message. It raises `Undeliverable`, or any other error if a later attempt may succeed.
Post = Callable[[Message], None]
