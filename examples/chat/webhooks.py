"""What the bot does with a webhook: it tells the channel the news, and prompts the players."""

from typing import Any

from httpx import Client
from standardwebhooks import Webhook

from .api import Api, Refused
from .chat import Button, Message, Post
from .delivery import deliver
from .prompts import prompt, prompt_key
from .words import WORDS


def on_webhook(http: Client, secret: str, body: bytes, headers: dict[str, str], post: Post) -> None:
    webhook, id = Webhook(secret).verify(body, headers), headers["webhook-id"]
    data = webhook["data"]
    session, events = data["session"], data["events"]
    channel, language = session["app"]["group"], session["app"]["language"]
    api, words = Api(http, language, id), WORDS[language]
    is_reminder = webhook["type"] == "session.reminder"

    types = {event["type"] for event in events}
    if events:
        news = "\n".join(event["text"] for event in events)
        image = session["state"].get("grid_image_url") if "round_started" in types else None
        resume = Button(words["resume"], f"resume {session['id']}")
        buttons = [resume] if "paused" in types and session["paused_at"] else []
        deliver(post, Message(channel, news, buttons, image, once=id))
    if "finished" in types:
        again = Button(words["rematch"], f"rematch {session['id']}")
        deliver(post, Message(channel, session["text"]["table"], [again], once=f"{id} result"))

    # `turn_started` leaves out a player in mid-turn, whose own move was answered with a prompt.
    for seat in data["seats" if is_reminder else "turn_started"]:
        if not (view := _view_if_waiting(api, session, seat)):
            continue
        message = prompt(view, words)
        if is_reminder:
            message = message._replace(
                text=f"{words['hurry']}\n{message.text}", once=f"{id} {seat}"
            )
        else:
            message = message._replace(once=prompt_key(view, events[-1]["version"]))
        if not deliver(post, message):
            notice = words["unreachable"].format(name=session["seats"][seat]["label"])
            deliver(post, Message(channel, notice, once=f"{id} {seat} unreachable"))


def _view_if_waiting(api: Api, session: Any, seat: int) -> Any:
    """The player's own View, or None if they have moved or left since the webhook was sent."""
    try:
        view = api.get(f"sessions/{session['id']}", player=session["app"]["players"][seat])
    except Refused:
        return None
    return view if seat in view["waiting_on"] else None
