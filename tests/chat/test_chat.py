import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
from standardwebhooks import Webhook

from examples.chat import bot
from examples.chat.words import WORDS
from harness.processes import wait_until
from harness.proxy import running_stack
from harness.receiver import new_secret
from tests.chat.crowd import host
from tests.chat.room import KEY, open_room
from tests.support.client import Api, ok


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with (
        open_room() as room,
        running_stack(tmp_path_factory.mktemp("chat"), apps=room.apps) as stack,
    ):
        room.url = stack.proxy.url
        yield room, stack


@pytest.fixture
def room(hosted):
    """Each test's tables go when it ends, with their prompts."""
    room, api = hosted[0], Api(hosted[0].url)
    yield room
    room.rough = False
    for view in ok(api.get("/v1/sessions", KEY, limit=100))["sessions"]:
        ok(api.request("DELETE", f"/v1/sessions/{view['id']}", KEY), 204)
    while not room.prompts.empty():
        room.prompts.get()


def read(room, id, **query):
    return ok(Api(room.url).get(f"/v1/sessions/{id}", KEY, **query))


@pytest.mark.parametrize(("game", "language"), [("startups", "en"), ("stella", "ja")])
def test_a_game_with_a_restart_and_a_repeat_at_each_message(room, game, language):
    room.rough, channel = True, f"rough-{language}"
    id = room.open_table(channel, game)
    room.play(until=room.counts["results"] + 1)

    view = read(room, id, seen=0, language=language)
    _, *news, result = room.public(channel)
    assert "\n".join(m.text for m in news) == "\n".join(e["text"] for e in view["events"])
    assert result.text == view["text"]["table"]
    record = ok(Api(room.url).get(f"/v1/sessions/{id}/record"))
    assert record["played_by"].count("person") == room.counts["move", channel]
    if game == "stella":
        assert record["setup"]["options"]["language"] == language
        assert (
            max(
                len(move["action"].get("positions", ()))
                for move in record["moves"]
                if move["seat"] < 2
            )
            > 1
        )
        grids = [message.image for message in news if message.image]
        assert len(set(grids)) == 4
        assert httpx.get(room.url + grids[0]).headers["content-type"] == "image/jpeg"

    assert room.press(result, "Ben", "rematch") == []
    assert read(room, id)["rematch"] in room.next_prompt(channel).buttons[0].command


def test_a_prompt_is_private_and_its_buttons_work_once_for_that_player(room):
    id = room.open_table("buttons-en", "startups")
    prompt = room.next_prompt("buttons-en")
    text = read(room, id, player="id-Aya", language="en")["text"]
    assert (prompt.to, [button.label for button in prompt.buttons]) == ("id-Aya", text["labels"])
    assert text["private"] in prompt.text
    assert not any(text["private"] in message.text for message in room.public("buttons-en"))

    def press_for_nothing(user):
        before = read(room, id)["version"]
        [reply] = room.send("buttons-en", user, prompt.buttons[0].command)
        assert (reply.to, read(room, id)["version"]) == (f"id-{user}", before)
        return reply.text

    assert press_for_nothing("Cho") == "You have no seat at this table."
    assert press_for_nothing("Ben").endswith("Waiting for Aya.")
    assert room.send("buttons-en", "Aya", prompt.buttons[0].command) == []
    assert press_for_nothing("Aya").startswith("The game has moved on")


def test_marks_toggle_and_done_is_offered_only_for_a_legal_number(room):
    room.open_table("marks-en", "stella")
    prompt = room.next_prompt("marks-en")
    for number, marks in [*zip(range(11), range(1, 12), strict=True), (0, 10)]:
        [prompt] = room.send("marks-en", prompt.to[3:], prompt.buttons[number].command)
        labels = [button.label for button in prompt.buttons]
        assert (sum("✓" in label for label in labels), "Done" in labels) == (marks, marks <= 10)
    assert room.press(prompt, prompt.to[3:], "done") == []
    [now] = room.send("marks-en", prompt.to[3:], "games")
    id = prompt.buttons[0].command.split()[1]
    assert read(room, id, player=prompt.to, language="en")["text"]["private"] in now.text
    assert now.buttons == []


def test_my_games_come_from_every_channel(room):
    assert [m.text for m in room.send("home-ja", "Aya", "games")] == [WORDS["ja"]["no_games"]]
    ids = [room.open_table(f"mine-{n}-en", "startups") for n in range(21)]  # more than a page
    replies = room.send("home-ja", "Aya", "games")
    assert sorted(m.buttons[0].command.split()[1] for m in replies) == sorted(ids)
    assert {(m.channel, m.to) for m in replies} == {("home-ja", "id-Aya")}
    assert all("山札" in m.text for m in replies)


def test_it_reminds_a_player(room, monkeypatch):
    monkeypatch.setattr(bot, "REMINDER", bot.CLOCK - 1)
    room.open_table("slow-ja", "startups")
    first, second = room.next_prompt("slow-ja"), room.next_prompt("slow-ja")
    assert (second.to, second.buttons) == (first.to, first.buttons)
    assert second.text == f"{WORDS['ja']['hurry']}\n{first.text}"


@pytest.mark.parametrize(
    "text",
    ["", "new", "new chess", "new stella 1", "new stella 9", "new stella x", "join ../x", "join 1"],
)
def test_a_bad_command_gets_one_private_reply(room, text):
    [reply] = room.send("typos-en", "Aya", text)
    assert (reply.to, room.public("typos-en")) == ("id-Aya", [])


def test_only_a_player_starts_a_game(room):
    [lobby] = room.send("lobby-en", "Aya", " NEW  Stella 6 ")
    [reply] = room.press(lobby, "Cho", "start")
    assert reply.text == "You have no seat at this table."
    view = read(room, lobby.once)
    assert (view["status"], len(view["seats"])) == ("lobby", 6)


def test_a_webhook_with_the_wrong_signature_is_refused(room):
    [lobby] = room.send("signed-en", "Aya", "new startups")
    data = {"session": read(room, lobby.once), "events": [{"type": "x", "text": "x"}], "seats": []}
    body, now = json.dumps({"data": data}), datetime.now(UTC)
    headers = {
        "webhook-id": "1",
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(new_secret()).sign("1", now, body),
    }
    assert httpx.post(room.hook, content=body, headers=headers).status_code == 401
    assert room.public("signed-en") == [lobby]


def test_it_is_short_and_has_its_words_in_both_languages():
    assert len(Path(bot.__file__).read_text().splitlines()) < 120
    assert WORDS["en"].keys() == WORDS["ja"].keys()


def test_the_terminal_chat_makes_a_first_move(tmp_path):
    command, screen = [sys.executable, "-m", "examples.chat"], tmp_path / "screen"
    with (
        screen.open("w") as output,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, bufsize=0) as chat,
    ):
        for awaited, line in ("1: Startups", "1"), ("Join", "Ben: a b"), ("1: Draw", "Aya: １"):  # noqa: RUF001
            wait_until(lambda awaited=awaited: awaited in screen.read_text())
            chat.stdin.write(f"{line}\n".encode())
        wait_until(lambda: "Aya draws a card." in screen.read_text())
    assert chat.returncode == 0
    assert "The game starts with Aya, Ben and Bot 3." in screen.read_text()


def test_tables_end_though_a_replica_is_killed(room, hosted):
    host(room, hosted[1].replicas, 4)
