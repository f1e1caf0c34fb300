"""A chat whose people know no rules, and press whatever the bot shows them."""

import importlib
import json
import sys
from collections import Counter
from contextlib import contextmanager
from queue import Empty, Queue
from random import Random
from threading import Lock
from uuid import uuid4

import httpx

from examples.chat import bot, webhooks
from examples.chat.chat import Command
from examples.chat.listener import listening
from examples.chat.words import WORDS
from harness.processes import wait_until
from harness.receiver import new_secret

KEY, SECRET = "chat-key", new_secret()


def session_of(message):
    return message.buttons[0].command.split()[1]


def is_result(message):
    """Whether this is the message that ends a game, with the button for a rematch."""
    return any(button.command.startswith("rematch") for button in message.buttons)


class Room:
    """A channel's name ends in its language. Set `url` to Startable's before anybody speaks."""

    def __init__(self):
        self.url, self.hook = None, None
        self.messages, self.prompts, self.counts = [], Queue(), Counter()
        self.rough = False  # restart the bot for each message, and give it each one again
        self.unasked = []  # every message that a webhook caused, repeats included
        self.failures = {}  # the error that a webhook's post to this user or channel raises
        self._keys, self._lock, self._http = set(), Lock(), None

    @property
    def apps(self):
        return json.dumps(
            {"chat": {"keys": [KEY], "webhook": {"url": self.hook, "secrets": [SECRET]}}}
        )

    def send(self, channel, user, text, language=None):
        command = Command(str(uuid4()), channel, f"id-{user}", user, language or channel[-2:], text)
        replies, again = [], []
        self._handle(bot, "on_command", command, replies.append)
        if self.rough:
            self._handle(bot, "on_command", command, again.append)
        for message in [*(message for message in again if message.once), *replies]:
            self._post(message)
        return replies

    def press(self, message, user, word):
        [button] = [b for b in message.buttons if b.label == WORDS[message.channel[-2:]][word]]
        return self.send(message.channel, user, button.command)

    def receive(self, body, headers):
        for _ in range(1 + self.rough):
            self._handle(webhooks, "on_webhook", SECRET, body, headers, self._post_unasked)

    def open_table(self, channel, game):
        """Aya and Ben play with a bot. Return the session's id."""
        [lobby] = self.send(channel, "Aya", f"new {game}")
        self.press(lobby, "Ben", "join")
        self.press(lobby, "Aya", "start_standard")
        return session_of(lobby)

    def public(self, channel):
        return [m for m in self.messages if m.channel == channel and m.to is None]

    def result(self, channel):
        return next(filter(is_result, self.public(channel)), None)

    def next_prompt(self, channel):
        found = []
        wait_until(
            lambda: found.append(self.prompts.get(timeout=30)) or found[-1].channel == channel
        )
        return found[-1]

    def play(self, until, seed=0):
        """Answer prompts until this many games have ended. Several threads may do so at once."""
        rng, idle = Random(seed), 0
        while self.counts["results"] < until:
            try:
                prompt, idle = self.prompts.get(timeout=0.1), 0
            except Empty:
                idle += 1
                assert idle < 600, "no table has asked anything for a minute"
                continue
            done = [b for b in prompt.buttons[-1:] if b.label == WORDS[prompt.channel[-2:]]["done"]]
            marks = sum(button.label.startswith("✓") for button in prompt.buttons)
            command = rng.choice(done if marks > 2 else prompt.buttons).command
            assert len(command.encode()) <= 64
            self.send(prompt.channel, prompt.to.removeprefix("id-"), command)
            with self._lock:
                self.counts[command.split()[0], prompt.channel] += 1

    def _post_unasked(self, message):
        if failure := self.failures.get(message.to or message.channel):
            self.counts["failures"] += 1
            raise failure
        self.unasked.append(message)
        self._post(message)

    def _post(self, message):
        assert len(message.once or "") <= 25
        with self._lock:
            if message.once is None or message.once not in self._keys:
                self._keys.add(message.once)
                self.messages.append(message)
                self.counts["results"] += is_result(message)
                if message.to and message.buttons:
                    self.prompts.put(message)

    def _handle(self, module, handler, *arguments):
        if self.rough:
            with self._client() as http:
                return getattr(self._restarted(module), handler)(http, *arguments)
        with self._lock:
            self._http = self._http or self._client()
        return getattr(module, handler)(self._http, *arguments)

    def _client(self):
        return httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {KEY}"},
            timeout=30,
            verify=False,  # loading certificates is slow
            trust_env=False,
        )

    def _restarted(self, module):
        """The bot's code, loaded afresh, so that nothing of the last message can be left in it."""
        with self._lock:
            for name in [name for name in sys.modules if name.startswith("examples.chat")]:
                del sys.modules[name]
            return importlib.import_module(module.__name__)


@contextmanager
def open_room():
    room = Room()
    with listening(room.receive) as room.hook:
        yield room
