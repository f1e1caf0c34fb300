"""The example site's pages and guards, without a browser."""

import re
import socket
import subprocess
import sys
from html import escape
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlencode
from uuid import uuid4

import httpx
import pytest

from harness.processes import free_port, wait_until
from tests.site.running import KEY, finish, running_site
from tests.support.client import Api, any_move, ok
from tests.support.shell import run


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site")) as site:
        yield site


class Guest:
    def __init__(self, url, name=None):
        self.http = httpx.Client(base_url=url, timeout=30, verify=False, trust_env=False)
        self.http.headers["Origin"], self.id = url, ""
        if name:
            assert self.post("/login", name=name).status_code == 303
            self.id = re.search(r'data-user="(\w+)"', self.page("/login"))[1]

    def page(self, path):
        answer = self.http.get(path)
        assert answer.status_code == 200, answer.text
        return answer.text

    def post(self, path, **form):
        return self.http.post(httpx.URL(path).copy_add_param("user", self.id), data=form)

    def friend_id(self, name):
        return re.search(rf'value="(\w+)">{name}<', self.page("/"))[1]

    def ask_for_game(self, **form):
        usual = {"form_id": str(uuid4()), "game": "startups", "seats": 3, "bot": "standard"}
        return self.post("/games", **usual | form)

    def new_game(self, **form):
        answer = self.ask_for_game(**form)
        assert answer.status_code == 303, answer.text
        return answer.headers["location"].removeprefix("/games/")

    def games(self, path="/"):
        return re.findall(r'href="/games/(\w+)"', self.page(path))


def read(site, id, token=KEY):
    return ok(site.api.get(f"/v1/sessions/{id}", token))


def test_a_private_game_gives_each_user_a_ticket_for_their_own_seat(site):
    aya, ben = Guest(site.url, "Aya"), Guest(site.url, "Ben")
    id = aya.new_game(friends=[aya.friend_id("Ben")], seats=4, bot="expert")
    view = read(site, id)
    assert (view["private"], [s["bot"] for s in view["seats"]]) == (
        True,
        [None] * 2 + ["expert"] * 2,
    )
    for seat, user in enumerate((aya, ben)):
        assert id in user.games()
        page = user.http.get(f"/games/{id}")
        assert (page.headers["cache-control"], KEY in page.text) == ("no-store", False)
        renewed = ok(user.post(f"/games/{id}/ticket?player={view['app']['players'][0]}"), 201)
        for ticket in re.search(r'ticket="(.+?)"', page.text)[1], renewed["ticket"]:
            assert read(site, id, ticket)["you"] == seat


def test_nobody_else_gets_a_ticket_or_a_rematch(site):
    aya, cho, stranger = Guest(site.url, "Aya"), Guest(site.url, "Cho"), Guest(site.url)
    id = aya.new_game()
    finish(site, id)
    stranger.http.cookies.update(aya.http.cookies)  # a copy of a login ends with it
    aya.post("/logout")
    assert id not in cho.games()
    assert cho.http.get(f"/games/{id}").status_code == 403
    for user in aya, stranger:
        assert user.http.get(f"/games/{id}").headers["location"].startswith("/login?")
    for user, status in (cho, 403), (aya, 401), (stranger, 401):
        for route in "ticket", "rematch", "cancel":
            assert user.post(f"/games/{id}/{route}").status_code == status
    assert read(site, id)["rematch"] is None


def test_no_other_site_can_send_a_post(site):
    aya = Guest(site.url, "Aya")
    id = aya.new_game()
    paths = [f"/games/{id}/{route}" for route in ("ticket", "rematch", "cancel")]
    for origin in "", "null", "http://localhost:1", site.server.url:
        aya.http.headers["Origin"] = origin
        for path in "/login", "/logout", "/games", *paths:
            assert aya.post(path).status_code == 403
    assert id in aya.games()


def test_a_page_cannot_act_for_whoever_logged_in_after_it_was_opened(site):
    browser = Guest(site.url, "Cho")
    id = browser.new_game(friends=[browser.friend_id("Ben")])
    browser.post("/login", name="Ben")
    for route in "ticket", "rematch", "cancel":
        assert browser.post(f"/games/{id}/{route}").status_code == 401
    assert browser.ask_for_game().status_code == 401


@pytest.mark.parametrize("place", ["//localhost:1", "/\\localhost", "http://localhost:1/", ""])
def test_the_login_leads_to_no_other_site(site, place):
    answer = Guest(site.url).post(f"/login?{urlencode({'next': place})}", name="Aya")
    assert answer.headers["location"] == "/"


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_a_game_can_be_cancelled_until_its_last_player_comes_but_not_late(site, game):
    aya = Guest(site.url, "Aya")
    friends = [Guest(site.url, f"Friend {number}").id for number in range(5)]
    early, late = (aya.new_game(game=game, friends=friends, seats=6) for _ in range(2))

    def move(id, player):
        view = ok(site.api.get(f"/v1/sessions/{id}", KEY, player=player))
        if awaited := view["you"] in view["waiting_on"]:
            path = f"/v1/sessions/{id}/actions"
            ok(site.api.request("POST", path, KEY, any_move(view), player=player))
        return awaited

    for player in aya.id, *friends[:-1]:
        while move(early, player):
            pass
    assert aya.post(f"/games/{early}/cancel").status_code == 303
    assert early not in aya.games()

    while read(site, late)["version"] < 20:
        for player in aya.id, *friends:
            move(late, player)
    assert f"{late}/cancel" not in aya.page("/")
    assert aya.post(f"/games/{late}/cancel").status_code == 400


def test_a_name_stays_text(site):
    name = "<i>{{7*7}}</i> & 🦊"
    user, aya = Guest(site.url, name), Guest(site.url, "Aya")
    id = user.new_game(friends=[user.friend_id("Aya")])
    for page in user.page("/"), user.page(f"/games/{id}"), aya.page("/"):
        assert (escape(name) in page, "<i>" in page) == (True, False)
    assert "<i>" not in user.ask_for_game(game="<i>").text


def test_a_name_is_the_same_user_however_it_is_typed(site):
    id = Guest(site.url, "Dee Dee").new_game()
    assert Guest(site.url, " ＤＥＥ\u3000 dee ").games() == [id]  # noqa: RUF001


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\0b"])
def test_a_bad_name_is_explained(site, name):
    answer = Guest(site.url).post("/login", name=name)
    assert (answer.status_code, "1 to 40 characters" in answer.text) == (400, True)


@pytest.mark.parametrize(
    "form",
    [
        {"game": "chess"},
        {"game": "stella", "bot": "expert"},
        {"seats": 1},
        {"seats": 10**12},
        {"seats": "many"},
        {"friends": ["nobody"]},
        {"form_id": "é"},
    ],
)
def test_a_bad_form_makes_no_game(site, form):
    eli = Guest(site.url, "Eli")
    assert eli.ask_for_game(**form).status_code in (400, 422)
    assert eli.games() == []


def test_an_id_cannot_reach_another_route(site):
    aya = Guest(site.url, "Aya")
    id = aya.new_game()
    assert aya.post(f"/games/{id}%3F/ticket").status_code == 400


def test_a_form_that_is_sent_twice_makes_one_game(site):
    fay, form_id = Guest(site.url, "Fay"), str(uuid4())
    assert [fay.new_game(form_id=form_id), fay.new_game(form_id=form_id)] == fay.games() * 2


def test_older_games_are_on_the_next_page(site):
    gus = Guest(site.url, "Gus")
    ids = [gus.new_game() for _ in range(21)]
    older = re.search(r'href="(/\?cursor=.+?)"', gus.page("/"))[1]
    assert sorted(gus.games() + gus.games(older)) == sorted(ids)


def test_experts_are_offered_in_the_game_that_has_them(site):
    forms = re.findall(r'aria-label="(\w+)">(.*?)</form>', Guest(site.url, "Aya").page("/"), re.S)
    assert [game for game, form in forms if ">Expert<" in form] == ["Startups"]


def test_the_embedding_pages_commands_make_a_ticket(serve):
    page = Path("docs/embedding.md").read_text()
    setup, *steps = map(dedent, re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    export, command = setup.strip().splitlines()
    apps = run("sh", "-ec", f'{export}; echo "$STARTABLE_APPS"')
    server = serve(apps=apps, cors_origins=command.partition("--cors-origins ")[2])
    script = "".join(steps).replace("http://127.0.0.1:8000", server.url)
    ticket, id = run("sh", "-ec", f'{script}echo "$id"', STARTABLE_APPS=apps).split()
    assert ok(Api(server.url).get(f"/v1/sessions/{id}", ticket))["you"] == 0


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_command_starts_the_site_with_a_server_and_stops_both(tmp_path):
    port = free_port()
    flags = ["--port", str(port), "--data-dir", tmp_path]
    with subprocess.Popen([sys.executable, "-m", "examples.site", *flags]) as command:
        try:
            wait_until(lambda: is_open(port), 60)
            aya = Guest(f"http://localhost:{port}", "Aya")
            page = aya.page(f"/games/{aya.new_game()}")
        finally:
            command.terminate()
    assert command.returncode == 0
    assert any(tmp_path.iterdir()), "the games are kept for the next start"
    assert not is_open(int(re.search(r":(\d+)/static/embed.js", page)[1]))
