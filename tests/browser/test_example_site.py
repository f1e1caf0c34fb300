"""The example site, played by its users in real browsers."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.site import SiteVisitor
from tests.site.running import TICKET_SECONDS, finish, running_site
from tests.support.client import ok

FRAME_LOAD_MS = 60_000  # a cross-site frame starts a new browser process


class ClubMember(SiteVisitor):
    def __init__(self, *arguments, site):
        super().__init__(*arguments, site=site)
        self.name = self.page.locator("header span")
        self.cards = self.page.locator("#my-games li")

    def log_in(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name="Log in").click()
        expect(self.name).to_have_text(name)
        return self

    def arrive(self, name):
        self.page.goto(self.site.url)
        return self.log_in(name)

    def start(self, game, friend):
        form = self.page.get_by_role("form", name=game)
        form.get_by_label(friend).check()
        form.get_by_role("button").click()
        self.prompt.wait_for(timeout=FRAME_LOAD_MS)
        return self.element.get_attribute("session")

    def open_newest(self, game):
        self.page.goto(self.site.url)
        self.page.get_by_role("link", name=game).first.click()
        self.prompt.wait_for(timeout=FRAME_LOAD_MS)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("club")) as club:
        yield club


@pytest.fixture
def user(visitor, club):
    return partial(visitor, club.server, kind=partial(ClubMember, site=club))


def test_two_users_play_through_expired_tickets_and_then_play_again(user, club):
    aya, ben = user().arrive("Aya"), user().arrive("Ben")
    first = aya.start("Startups", friend="Ben")
    ben.open_newest("Startups")
    aya.draw()

    tickets = [each.element.get_attribute("ticket") for each in (aya, ben)]
    for each in aya, ben:
        each.expects_failed_requests = True
        each.evaluate("window.notReloaded = true")
    club.server.skip(TICKET_SECONDS + 1)
    aya.screen.locator("[aria-busy=false] .moves").get_by_text("Invest").first.click()
    ben.take_turn()
    aya.take_turn()
    for each, ticket in zip((aya, ben), tickets, strict=True):
        assert each.element.get_attribute("ticket") != ticket
        assert each.evaluate("window.notReloaded")

    finish(club, first)
    for each in aya, ben:
        each.button("Play again").click()
        expect(each.hand).to_have_count(3)
    second = aya.element.get_attribute("session")
    assert second != first
    assert aya.page.url == ben.page.url == f"{club.url}/games/{second}"
    ben.take_turn()  # he starts this time, and no bot is playing for him


def test_after_a_logout_the_browsers_next_user_sees_no_hand(user, club):
    tab = user().arrive("Aya")
    id = tab.start("Startups", friend="Ben")
    other_tab = user(beside=tab)
    other_tab.open_newest("Startups")
    expect(other_tab.hand).to_have_count(3)

    tab.page.get_by_role("button", name="Log out").click()
    expect(other_tab.page).to_have_url(re.compile("/login"))
    tab.page.go_back()
    expect(tab.page).to_have_url(re.compile("/login"))

    tab.expects_failed_requests = True
    tab.log_in("Cho")  # and so goes on to Aya's game
    expect(tab.page.get_by_role("alert")).to_have_text("You have no seat at this table.")

    # Nor does the frame remember Aya: with no ticket, it shows nothing of this private game.
    tab.page.goto(club.url)
    tab.start("Startups", friend="Ben")
    tab.set(session=id, ticket=None)
    expect(tab.text("This table is private")).to_be_visible()
    expect(tab.hand).to_have_count(0)


def test_a_tab_follows_another_tabs_login_but_not_a_look_at_the_login_page(user, club):
    first = user().arrive("Cho")
    id = first.start("Stella", friend="Ben")
    first.screen.locator(".face").nth(3).click()
    marks = first.screen.locator(".tile[data-marked]")

    second = user(beside=first)
    second.page.goto(f"{club.url}/login")
    first.screen.locator(".face").nth(4).click()
    expect(marks).to_have_count(2)

    second.log_in("Ben")
    expect(first.name).to_have_text("Ben")
    first.prompt.wait_for(timeout=FRAME_LOAD_MS)
    expect(marks).to_have_count(0)
    ticket = first.element.get_attribute("ticket")
    assert ok(club.api.get(f"/v1/sessions/{id}", ticket))["you"] == 1


def test_a_tab_follows_a_login_that_ends_on_an_error_page(user, club):
    first = user().arrive("Cho")
    id = first.start("Startups", friend="Aya")
    second = user(beside=first)
    first.expects_failed_requests = second.expects_failed_requests = True
    second.page.goto(f"{club.url}/login?next=/games/{id}")
    second.log_in("Ben")
    expect(first.page.get_by_role("alert")).to_have_text("You have no seat at this table.")


def test_after_a_restart_a_link_leads_through_the_login_to_the_same_game(user, club):
    dee = user().arrive("Dee")
    dee.start("Startups", friend="Ben")
    dee.draw()
    club.stop()
    club.start()
    dee.reload().log_in("Dee").prompt.wait_for(timeout=FRAME_LOAD_MS)
    expect(dee.hand).to_have_count(4)


def test_my_games_keeps_up_tells_games_apart_and_lets_a_stalled_one_be_cancelled(user, club):
    fay = user()
    fay.page.clock.install()
    fay.arrive("Fay")
    eli = user().arrive("Eli")
    for _ in range(2):
        eli.page.goto(club.url)
        eli.start("Startups", friend="Fay")
    eli.take_turn()

    fay.page.clock.fast_forward(5000)
    expect(fay.cards).to_contain_text(["Your turn", "Waiting for Eli."])
    assert len(set(fay.cards.get_by_role("heading").all_inner_texts())) == 2
    stalled = fay.cards.last
    expect(stalled).to_contain_text(re.compile(r"From .+ \d\d:\d\d,\s+you may let a bot play"))
    stalled.get_by_role("link", name="Cancel this game").click()
    fay.page.get_by_role("button", name="Cancel the game").click()
    expect(fay.cards).to_contain_text(["Your turn"])
    expect(fay.cards).to_have_count(1)
