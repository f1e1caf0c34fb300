"""Plays both games in Firefox and WebKitGTK, on the ordinary page and in a site's frame.

`make browsers` runs this. It leaves a screenshot of each screen in reports/browsers.
"""

from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

pytest.register_assert_rewrite("tests.browser.others.player")

from tests.browser.looks import LIGHT, as_style  # noqa: E402
from tests.browser.others.drivers import BROWSERS, started  # noqa: E402
from tests.browser.others.player import Player  # noqa: E402
from tests.browser.site import tags  # noqa: E402
from tests.support.client import BOT, people  # noqa: E402

pytestmark = pytest.mark.timeout(600)

SCREENSHOTS = Path(__file__).parents[3] / "reports" / "browsers"
FRAME = "return document.querySelector('startable-table').shadowRoot?.querySelector('iframe')"
HEARD = "return heard.map((event) => event.name)"


@pytest.fixture(params=BROWSERS)
def aya(request):
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    with started(request.param) as driver:
        yield Player(driver, SCREENSHOTS / request.node.callspec.id)


def look_at_the_board(aya, game, shell):
    aya.look(f"{shell}-board")
    if game == "stella":
        aya.click(".clue .button", until=".closer img[data-loaded]")
        aya.look(f"{shell}-closer-look")
        aya.click("dialog header button", until=":root:not(:has(dialog))")
    else:
        aya.click(".deck button:enabled", until=".moves button")
        aya.look(f"{shell}-hand")
    aya.click(".log [value=instant]", until=".log [value=instant]:checked")


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_a_game_is_set_up_finished_and_replayed(aya, embedded, game):
    aya.driver.get(embedded.url)
    aya.arrive(".game")
    aya.click(f".game[data-theme={game}]", until=f".page[data-theme={game}]")
    if game == "stella":
        aya.find("textarea")[0].send_keys('1. Sea; sea, "Paris, Texas"', Keys.RETURN, "- Sky, Moon")
        assert aya.texts(".word-list li") == ["Sea", "Paris, Texas", "Sky", "Moon"]
    aya.look("home")

    aya.click("form [data-primary]", until=".dock[data-yours]")
    look_at_the_board(aya, game, "page")
    if game == "stella":
        ActionChains(aya.driver).pause(1).double_click(aya.find(".face")[6]).perform()
        assert aya.texts("[data-marked] .number") == ["7"]
    aya.play_to_the_end()
    aya.look("page-results")

    aya.click(".dock [href*=replay]", until=".transport")
    aya.click(".transport [data-primary]", until=".log li:nth-child(6)")
    aya.look("page-replay")


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_a_game_is_finished_in_a_sites_light_phone_sized_frame(aya, embedded, referee, site, game):
    table = referee.create(game, [*people(1), *[BOT] * 5])
    element = {
        "session": table.id,
        "ticket": table.seats[0],
        "language": "ja",
        "rematch": "",
        "style": as_style(LIGHT) + "width: 360px; height: 560px",
    }
    aya.driver.get(site.publish(tags(embedded.url, element)))
    aya.driver.switch_to.frame(aya.until(lambda: aya.driver.execute_script(FRAME)))
    aya.arrive(".dock[data-yours]")
    surface = "return getComputedStyle(document.querySelector('.dock')).backgroundColor"
    assert aya.driver.execute_script(surface) == "rgb(255, 255, 255)"
    look_at_the_board(aya, game, "frame")
    aya.play_to_the_end()
    aya.look("frame-results")

    ActionChains(aya.driver).pause(1).perform()
    aya.find(".dock [data-primary]")[0].click()
    aya.driver.switch_to.default_content()
    aya.until(lambda: "rematch" in aya.driver.execute_script(HEARD))
    heard = aya.driver.execute_script(HEARD)
    assert "change" in heard
    assert heard.count("finished") == 1
