"""The chat interface: a chat gives the bot Commands, and posts the Messages that it yields."""

from collections.abc import Sequence
from typing import NamedTuple


class Command(NamedTuple):
    """What somebody typed after `/`, or the `command` of a button that they pressed."""

    id: str  # the same if the chat delivers it again
    channel: str
    user: str
    name: str
    language: str  # "en" or "ja"
    text: str


class Button(NamedTuple):
    label: str  # at most 20 characters
    command: str  # at most 64 bytes


class Message(NamedTuple):
    channel: str
    text: str  # plain text, with people's names in it: escape it for your chat
    buttons: Sequence[Button] = ()
    image: str | None = None  # a path on Startable's address
    to: str | None = None  # the only user who may see it
    once: str | None = None  # drop the message if one with this key has been posted
