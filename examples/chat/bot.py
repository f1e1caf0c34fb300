"""The bot: two handlers, and no state. A button carries all that its press needs."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from httpx import Client
from standardwebhooks import Webhook

from .api import Api, Refused
from .chat import Button, Command, Message
from .words import WORDS

CLOCK, REMINDER = 86_400, 3_600  # seconds for each decision, and notice before they run out


def on_command(http: Client, command: Command) -> Iterator[Message]:
    api, say, user = Api(http, command.language, command.id), WORDS[command.language], command.user
    try:
        match command.text[:100].lower().split():
            case ["new", game, *size] if game.isalnum() and re.fullmatch(r"\d?\d?", "".join(size)):
                yield open_table(api, command, game, int("".join(size) or 0))
            case ["join", id] if id.isalnum():
                api.post(f"sessions/{id}/seats", {"name": command.name[:40], "player": user})
            case ["start" | "rematch" as verb, id] if id.isalnum():
                api.get(f"sessions/{id}", player=user)  # refuses anyone who has no seat
                body = {"bot": "standard"} if verb == "start" else {"return_seats": True}
                api.post(f"sessions/{id}/{verb}", body)
            case ["mark" | "move" as verb, id, seen, bits] if id.isalnum() and bits.isdecimal():
                view = api.get(f"sessions/{id}", player=user)
                if verb == "move" and (action := chosen_action(view, int(bits))):
                    api.post(f"sessions/{id}/actions", action, player=user, seen=seen)
                else:
                    yield prompt(view, say, (seen, int(bits)) if verb == "mark" else None)
            case ["games"]:
                views = list(api.sessions(player=user, status="active"))
                yield from (prompt(view, say)._replace(channel=command.channel) for view in views)
                if not views:
                    yield Message(command.channel, say["no_games"], to=user)
            case _:
                games = [Button(g["name"], f"new {g['id']}") for g in api.get("games")["games"]]
                yield Message(command.channel, say["help"], games, to=user)
    except Refused as reason:
        yield Message(command.channel, str(reason), to=user)


def on_webhook(http: Client, secret: str, body: bytes, head: dict[str, str]) -> Iterator[Message]:
    message, once = Webhook(secret).verify(body, head), head["webhook-id"]
    view, events = message["data"]["session"], message["data"]["events"]
    channel, language = view["app"]["group"], view["app"]["metadata"]["language"]
    api, say, types = Api(http, language, once), WORDS[language], {e["type"] for e in events}
    if events:
        image = view["state"].get("grid_image_url") if "round_started" in types else None
        yield Message(channel, "\n".join(e["text"] for e in events), image=image, once=once)
    if "finished" in types:
        again = Button(say["rematch"], f"rematch {view['id']}")
        yield Message(channel, view["text"]["table"], [again], once=f"{once} result")
    for seat in message["data"]["seats"]:
        with suppress(Refused):  # they have left since
            own = api.get(f"sessions/{view['id']}", player=view["app"]["players"][seat])
            if seat in own["waiting_on"]:
                asked = prompt(own, say)._replace(once=f"{once} {seat}")
                yield asked if events else asked._replace(text=f"{say['hurry']}\n{asked.text}")


def open_table(api: Api, command: Command, game: str, size: int) -> Message:
    language, say = command.language, WORDS[command.language]
    others: Any = [{}] * ((size or api.get(f"games/{game}")["min_players"]) - 1)
    app = {"group": command.channel, "language": language, "metadata": {"language": language}}
    setup = {
        "game": game,
        "seats": [{"name": command.name[:40], "player": command.user}, *others],
        "options": {"language": language} if game == "stella" else {},  # that of its clue words
        "move_seconds": CLOCK,
        "bot_after_timeouts": 3,
        "app": {**app, "remind_seconds": REMINDER},
    }
    view = api.post("sessions", setup)["session"]
    buttons = [Button(say[verb], f"{verb} {view['id']}") for verb in ("join", "start")]
    return Message(command.channel, view["text"]["table"], buttons, once=view["id"])


def prompt(view: Any, say: Mapping[str, str], marking: tuple[str, int] | None = None) -> Message:
    """A button holds the version that it was made for, and a bit for each choice that it makes."""
    text, pick = view["text"], view["pick"]
    seen, bits = marking if pick and marking else (view["version"], 0)
    verb, about = "mark" if pick else "move", f"{view['id']} {seen}"
    buttons = [
        Button(f"✓{label[:19]}" if bits >> n & 1 else label, f"{verb} {about} {bits ^ 1 << n}")
        for n, label in enumerate(text["labels"])
    ]
    if pick and pick["min"] <= bits.bit_count() <= pick["max"]:
        buttons.append(Button(say["done"], f"move {about} {bits}"))
    lines = "\n".join(filter(None, (text["table"], text["private"], text["prompt"])))
    image, app = pick and view["state"].get("grid_image_url"), view["app"]
    return Message(app["group"], lines, buttons, image, to=app["players"][view["you"]])


def chosen_action(view: Any, bits: int) -> Any:
    """Perhaps nonsense, or nothing, if the button is old. The service refuses it by `seen`."""
    pick = view["pick"]
    choices = pick["options"] if pick else view["legal_actions"]
    chosen = [choice for n, choice in enumerate(choices) if bits >> n & 1]
    return {"type": pick["type"], pick["field"]: chosen} if pick else next(iter(chosen), None)
