"""A chat with one channel, in which you speak for everybody."""

import re
from collections.abc import Callable
from string import ascii_lowercase
from threading import Lock
from unicodedata import normalize
from uuid import uuid4

from .chat import Button, Command, Message, Post

GUIDE = """\
Press one of your latest buttons by its number or letter, or several at once: 1 4 9
Begin a line with a name to be that person from then on: Ben: a
Commands begin with a slash. Ctrl-D quits."""


class Terminal:
    def __init__(self, bot: Callable[[Command, Post], None], language: str, origin: str):
        self._bot, self._language, self._origin = bot, language, origin
        self._user = "Aya"
        self._buttons: dict[str | None, dict[str, Button]] = {}  # each user's, and the channel's
        self._posted: set[str | None] = set()
        self._screen = Lock()

    def post(self, message: Message) -> None:
        with self._screen:
            if not (message.once and message.once in self._posted):
                self._posted.add(message.once)
                self._keep_buttons(message)
                self._show(message)

    def type(self, line: str) -> None:
        line = normalize("NFKC", line).strip()  # a Japanese keyboard's digits are wide
        if named := re.fullmatch(r"([^/:]+?)\s*:\s*(.*)", line):
            self._user, line = named.groups()
        replies = self._send(line[1:]) if line.startswith("/") else self._press(line)
        for reply in replies:
            self.post(reply)
        self._ask()

    def _press(self, line: str) -> list[Message]:
        """Press each button in turn, and return only the last one's replies."""
        replies: list[Message] = []
        for key in line.lower().replace(",", " ").split():
            buttons = self._buttons.get(None, {}) | self._buttons.get(self._user, {})
            if key not in buttons:
                return [*replies, Message("", f"There is no button {key}.", to=self._user)]
            for reply in (replies := self._send(buttons[key].command)):
                self._keep_buttons(reply)
        return replies

    def _send(self, text: str) -> list[Message]:
        replies: list[Message] = []
        command = Command(str(uuid4()), "terminal", self._user, self._user, self._language, text)
        self._bot(command, replies.append)
        return replies

    def _keep_buttons(self, message: Message) -> None:
        if message.buttons:
            keys = map(str, range(1, 100)) if message.to else ascii_lowercase
            self._buttons[message.to] = dict(zip(keys, message.buttons, strict=False))

    def _show(self, message: Message) -> None:
        lines = [f"── only {message.to} sees ──" if message.to else "── everyone ──", message.text]
        if message.image:
            lines.append(self._origin + message.image)
        if message.buttons:
            shown = [f"[{key}: {b.label}]" for key, b in self._buttons[message.to].items()]
            lines += ["  ".join(shown[n : n + 4]) for n in range(0, len(shown), 4)]
        print("\r\033[K" + "\n".join(lines), end="\n\n")
        self._ask()

    def _ask(self) -> None:
        print(f"\r\033[K{self._user}> ", end="", flush=True)
