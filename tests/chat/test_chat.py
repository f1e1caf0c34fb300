import json
import subprocess
import sys
from datetime import UTC, datetime
from unicodedata import normalize

import httpx
import pytest
from standardwebhooks import Webhook

from examples.chat import bot, prompts
from examples.chat.chat import Undeliverable
from examples.chat.words import WORDS
from harness.processes import wait_until
from harness.proxy import running_stack
from harness.receiver import new_secret
from tests.chat.crowd import host
from tests.chat.room import KEY, open_room, session_of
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
    room.rough, room.failures = False, {}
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
    record = ok(Api(room.url).get(f"/v1/sessions/{id}/record", KEY))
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
    if game == "stella":
        grid = read(room, read(room, id)["rematch"])["state"]["grid"]
        dealt = [card for event in view["events"] for card in event.get("grid", ())]
        assert len(dealt) >= 30
        assert not any(card in dealt for card in grid)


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
    room.send("buttons-en", "Aya", prompt.buttons[0].command)
    assert press_for_nothing("Aya").startswith("The game has moved on")


def take_turn(room, prompt):
    """Draw, and then play a card from the prompt that answers the draw. Return the last replies."""
    user = prompt.to.removeprefix("id-")
    [second] = room.send(prompt.channel, user, prompt.buttons[0].command)
    assert (second.to, second.buttons[0].label.split()[0]) == (prompt.to, "Invest")
    return room.send(prompt.channel, user, second.buttons[0].command)


def told(room, channel, text):
    return sum(text in message.text for message in room.public(channel))


def test_a_turn_of_two_moves_sends_one_unasked_prompt(room):
    room.open_table("quiet-en", "startups")
    first = room.next_prompt("quiet-en")
    [second] = room.send("quiet-en", "Aya", first.buttons[0].command)
    wait_until(lambda: told(room, "quiet-en", "Aya draws"))  # while her turn is half made
    assert room.send("quiet-en", "Aya", second.buttons[0].command) == []
    assert room.next_prompt("quiet-en") == second
    assert room.next_prompt("quiet-en").to == "id-Ben"
    assert [m.to for m in room.unasked if m.channel == "quiet-en" and m.to] == ["id-Aya", "id-Ben"]


def test_alone_with_bots_a_player_gets_the_next_turns_prompt_once(room):
    [lobby] = room.send("solo-en", "Aya", "new startups")
    room.press(lobby, "Aya", "start_standard")
    [reply] = take_turn(room, room.next_prompt("solo-en"))
    wait_until(lambda: reply in room.unasked)
    assert room.messages.count(reply) == 1


def test_closed_direct_messages_hold_nobody_up(room):
    room.failures["id-Aya"] = Undeliverable
    room.open_table("closed-en", "startups")
    notice = WORDS["en"]["unreachable"].format(name="Aya")
    wait_until(lambda: told(room, "closed-en", notice))
    assert room.public("closed-en")[-1].text == notice  # and so none of her cards

    [prompt] = room.send("closed-en", "Aya", "games")
    take_turn(room, prompt)
    wait_until(lambda: any(m.to == "id-Ben" for m in room.unasked if m.channel == "closed-en"))
    assert (told(room, "closed-en", notice), told(room, "closed-en", "Aya invests")) == (1, 1)


def test_players_are_prompted_though_the_channel_is_gone(room):
    room.failures["gone-en"] = Undeliverable
    room.open_table("gone-en", "startups")
    assert room.next_prompt("gone-en").to == "id-Aya"


def test_a_passing_failure_is_tried_again(room):
    room.failures["id-Aya"], before = ConnectionError, room.counts["failures"]
    room.open_table("passing-en", "startups")
    wait_until(lambda: room.counts["failures"] > before)
    room.failures.clear()
    assert room.next_prompt("passing-en").to == "id-Aya"
    assert not told(room, "passing-en", "cannot message")


def test_names_cannot_mention_link_or_format(room):
    names = ["@everyone", "<!channel> <@&1>", "[a](//b) *c* _d_ ~e~ `f` ||g|| \\"]
    room.failures["id-@everyone"] = Undeliverable
    [lobby] = room.send("names-en", names[0], "new stella")
    for name in names[1:]:
        room.press(lobby, name, "join")
    room.next_prompt("names-en"), room.next_prompt("names-en")
    room.send("names-en", names[0], "games")

    texts = [message.text for message in room.messages if message.channel == "names-en"]
    assert not set("".join(texts)) & set("@<>*_~`|\\")
    assert "](" not in "".join(texts)
    readable = normalize("NFKC", "".join(texts))
    assert all(name in readable for name in [*names, "@everyone must move"])


@pytest.mark.parametrize("limit", [13, 5])
def test_more_leads_to_the_buttons_that_do_not_fit(room, monkeypatch, limit):
    monkeypatch.setattr(prompts, "MAX_BUTTONS", limit)
    channel = f"more-{limit}-en"
    id = room.open_table(channel, "stella")
    first = room.next_prompt(channel)
    [page] = room.send(channel, first.to[3:], first.buttons[0].command)
    labels, pages = read(room, id, player=first.to, language="en")["text"]["labels"], []
    while page not in pages:
        pages.append(page)
        [page] = room.press(page, first.to[3:], "more")

    assert max(len(page.buttons) for page in pages) <= limit < len(labels)
    shown = [b.label for page in pages for b in page.buttons if b.label not in ("More…", "Done")]
    assert [label.removeprefix("✓")[:19] for label in shown] == [label[:19] for label in labels]
    assert shown[0].startswith("✓")


def test_experts_are_offered_in_the_game_that_has_them(room):
    [stella] = room.send("experts-en", "Aya", "new stella")
    assert [button.label for button in stella.buttons] == ["Join", "Start with bots"]
    [lobby] = room.send("experts-en", "Aya", "new startups")
    room.press(lobby, "Aya", "start_expert")
    seats = read(room, session_of(lobby))["seats"]
    assert [seat["bot"] for seat in seats] == [None, "expert", "expert"]


def test_marks_toggle_and_done_is_offered_only_for_a_legal_number(room):
    room.open_table("marks-en", "stella")
    prompt = room.next_prompt("marks-en")
    for number, marks in [*zip(range(11), range(1, 12), strict=True), (0, 10)]:
        [prompt] = room.send("marks-en", prompt.to[3:], prompt.buttons[number].command)
        labels = [button.label for button in prompt.buttons]
        assert (sum("✓" in label for label in labels), "Done" in labels) == (marks, marks <= 10)
    assert room.press(prompt, prompt.to[3:], "done") == []
    [now] = room.send("marks-en", prompt.to[3:], "games")
    id = session_of(prompt)
    assert read(room, id, player=prompt.to, language="en")["text"]["private"] in now.text
    assert now.buttons == []


def test_my_games_come_from_every_channel(room):
    assert [m.text for m in room.send("home-ja", "Aya", "games")] == [WORDS["ja"]["no_games"]]
    ids = [room.open_table(f"mine-{n}-en", "startups") for n in range(21)]  # more than a page
    replies = room.send("home-ja", "Aya", "games")
    assert sorted(map(session_of, replies)) == sorted(ids)
    assert {(m.channel, m.to) for m in replies} == {("home-ja", "id-Aya")}
    assert all("山札" in m.text for m in replies)


def test_it_reminds_a_player(room, monkeypatch):
    monkeypatch.setattr(bot, "REMIND_SECONDS", bot.MOVE_SECONDS - 1)
    room.open_table("slow-ja", "startups")
    first, second = room.next_prompt("slow-ja"), room.next_prompt("slow-ja")
    assert (second.to, second.buttons) == (first.to, first.buttons)
    assert second.text == f"{WORDS['ja']['hurry']}\n{first.text}"


def test_any_player_pauses_a_game_and_another_resumes_it(room):
    id = room.open_table("pause-en", "startups")
    prompt = room.next_prompt("pause-en")
    [nothing] = room.send("pause-en", "Ben", "resume")
    assert nothing.text == WORDS["en"]["nothing_to_resume"]
    [offer] = room.send("pause-en", "Ben", "pause")
    assert room.press(offer, "Cho", "pause")[0].text == "You have no seat at this table."
    assert read(room, id)["deadline"]

    room.press(offer, "Ben", "pause")
    view = read(room, id)
    assert (view["deadline"], view["move_seconds"]) == (None, bot.MOVE_SECONDS)
    assert [session_of(offer) for offer in room.send("pause-en", "Aya", "resume")] == [id]
    wait_until(lambda: any(message.buttons for message in room.public("pause-en")[1:]))
    room.press(room.public("pause-en")[-1], "Aya", "resume")
    assert read(room, id)["deadline"]
    take_turn(room, prompt)  # her buttons from before the pause still work


def test_a_table_cannot_be_watched_with_its_id_alone(room):
    id = room.open_table("private-en", "startups")
    assert Api(room.url).get(f"/v1/sessions/{id}").status_code == 401


@pytest.mark.parametrize(
    "text",
    [
        *("", "new", "new chess", "new stella 1", "new stella 9", "new stella x"),
        *("join ../x", "join 1", "start 1", "move 1", "move 1 x 1 0", "mark 1 1 -1 0"),
    ],
)
def test_a_bad_command_gets_one_private_reply(room, text):
    [reply] = room.send("typos-en", "Aya", text)
    assert (reply.to, room.public("typos-en")) == ("id-Aya", [])


def test_only_a_player_starts_a_game(room):
    [lobby] = room.send("lobby-en", "Aya", " NEW  Stella 6 ")
    [reply] = room.press(lobby, "Cho", "start_standard")
    assert reply.text == "You have no seat at this table."
    view = read(room, session_of(lobby))
    assert (view["status"], len(view["seats"])) == ("lobby", 6)


def test_a_webhook_with_the_wrong_signature_is_refused(room):
    [lobby] = room.send("signed-en", "Aya", "new startups")
    data = {
        "session": read(room, session_of(lobby)),
        "events": [{"type": "x", "text": "x"}],
        "seats": [],
    }
    body, now = json.dumps({"data": data}), datetime.now(UTC)
    headers = {
        "webhook-id": "1",
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(new_secret()).sign("1", now, body),
    }
    assert httpx.post(room.hook, content=body, headers=headers).status_code == 401
    assert room.public("signed-en") == [lobby]


def test_it_has_its_words_in_both_languages():
    assert WORDS["en"].keys() == WORDS["ja"].keys()


@pytest.mark.parametrize(("tag", "language"), [("ja-JP", "ja"), ("EN_us", "en"), ("fr", "en")])
def test_it_takes_any_language_tag(room, tag, language):
    [reply] = room.send("tags", "Aya", "games", tag)
    assert reply.text == WORDS[language]["no_games"]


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
