"""Posting a message safely. Everything that the bot says goes through `deliver`."""

import re
from hashlib import sha256

from .chat import Message, Post, Undeliverable

_KEY_LENGTH = 25  # the most that Discord allows in a nonce

# Chats read these as mentions, formatting or links. "](" is the middle of a Markdown link.
_MARKUP = re.compile(r"[@<>*_~`|\\]|(?<=\])\(")
_TO_FULL_WIDTH = 0xFEE0  # added to an ASCII character's code


def deliver(post: Post, message: Message) -> bool:
    """Post the message, and return False if the chat refuses it for good.

    That refusal must not fail a webhook. Startable would repeat the webhook in vain, and hold back
    all of the table's later ones.
    """
    once = message.once and sha256(message.once.encode()).hexdigest()[:_KEY_LENGTH]
    try:
        post(message._replace(text=_without_markup(message.text), once=once))
    except Undeliverable:
        return False
    return True


def _without_markup(text: str) -> str:
    """Swap markup for full-width look-alikes, since a user's name can be `@everyone`."""
    return _MARKUP.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), text)
