"""The bot's answers to commands and buttons. It keeps no state: a button carries all it needs."""

import re
from collections.abc import Iterator
from typing import Any

from httpx import Client

from .api import Api, Refused
from .chat import Button, Command, Message, Post
from .delivery import deliver
from .prompts import Choice, chosen_action, prompt, prompt_key
from .words import WORDS

MOVE_SECONDS = 86_400
REMIND_SECONDS = 3_600


def on_command(http: Client, command: Command, post: Post) -> None:
    language = re.split("[-_]", command.language.lower())[0]
    command = command._replace(language=language if language in WORDS else "en")
    try:
        for reply in _replies(Api(http, command.language, command.id), command):
            deliver(post, reply)
    except Refused as reason:
        deliver(post, Message(command.channel, str(reason), to=command.user))


def _replies(api: Api, command: Command) -> Iterator[Message]:
    words, user = WORDS[command.language], command.user
    match command.text[:100].lower().split():
        case ["new", game, *size] if game.isalnum() and re.fullmatch(r"\d?\d?", "".join(size)):
            yield _open_table(api, command, game, int("".join(size) or 0))
        case ["join", id] if id.isalnum():
            api.post(f"sessions/{id}/seats", _seat(command))
        case ["start", id, bot] if id.isalnum():
            api.get(f"sessions/{id}", player=user)  # refuses anyone who has no seat
            api.post(f"sessions/{id}/start", {"bot": bot})
        case ["rematch", id] if id.isalnum():
            api.get(f"sessions/{id}", player=user)
            api.post(f"sessions/{id}/rematch", {"return_seats": True, "fresh": True})
        case ["pause" | "resume" as verb, id] if id.isalnum():
            api.get(f"sessions/{id}", player=user)
            api.put(f"sessions/{id}/pause", {"paused": verb == "pause"})
        case ["pause" | "resume" as verb]:
            yield from _offer_tables(api, command, verb)
        case ["mark", id, *numbers] if id.isalnum() and (choice := Choice.parse(numbers)):
            yield prompt(api.get(f"sessions/{id}", player=user), words, choice)
        case ["move", id, *numbers] if id.isalnum() and (choice := Choice.parse(numbers)):
            yield from _move(api, command, id, choice)
        case ["games"]:
            views = list(api.sessions(player=user, status="active"))
            yield from (prompt(view, words)._replace(channel=command.channel) for view in views)
            if not views:
                yield Message(command.channel, words["no_games"], to=user)
        case _:
            games = [Button(g["name"], f"new {g['id']}") for g in api.get("games")["games"]]
            yield Message(command.channel, words["help"], games, to=user)


def _open_table(api: Api, command: Command, game: str, size: int) -> Message:
    language, words = command.language, WORDS[command.language]
    description = api.get(f"games/{game}")
    open_seats: Any = [{}] * ((size or description["min_players"]) - 1)
    setup = {
        "game": game,
        "seats": [_seat(command), *open_seats],
        "options": {"language": language} if game == "stella" else {},  # for its clue words
        "move_seconds": MOVE_SECONDS,
        "bot_after_timeouts": 3,
        "app": {"group": command.channel, "language": language, "remind_seconds": REMIND_SECONDS},
    }
    view = api.post("sessions", setup)["session"]
    id, bots = view["id"], [bot for bot in description["bots"] if f"start_{bot}" in words]
    starts = [Button(words[f"start_{bot}"], f"start {id} {bot}") for bot in bots]
    buttons = [Button(words["join"], f"join {id}"), *starts]
    return Message(command.channel, view["text"]["table"], buttons, once=id)


def _offer_tables(api: Api, command: Command, verb: str) -> Iterator[Message]:
    """Show each of the user's games that can be paused, or resumed, with a button that does it."""
    words, user = WORDS[command.language], command.user
    games = api.sessions(player=user, status="active")
    views = [view for view in games if bool(view["paused_at"]) == (verb == "resume")]
    for view in views:
        button = Button(words[verb], f"{verb} {view['id']}")
        yield Message(command.channel, view["text"]["table"], [button], to=user)
    if not views:
        yield Message(command.channel, words[f"nothing_to_{verb}"], to=user)


def _move(api: Api, command: Command, id: str, choice: Choice) -> Iterator[Message]:
    """Make the move, and answer with the next prompt if the player must move again."""
    words, user = WORDS[command.language], command.user
    view = api.get(f"sessions/{id}", player=user)
    if action := chosen_action(view, choice.bits):
        view = api.post(f"sessions/{id}/actions", action, player=user, seen=choice.seen)
        if view["you"] in view["waiting_on"]:
            yield prompt(view, words)._replace(once=prompt_key(view, view["version"]))
    else:
        yield prompt(view, words)


def _seat(command: Command) -> dict[str, str]:
    return {"name": command.name[:40], "player": command.user}
