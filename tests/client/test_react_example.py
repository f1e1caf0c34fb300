import re

import pytest
from playwright.sync_api import expect

from tests.client.installing import installed_example, npm
from tests.client.surroundings import StaticSite


@pytest.fixture(scope="module")
def site(tmp_path_factory, server):
    folder = installed_example("react", tmp_path_factory.mktemp("react"))
    address = folder / "src/server.ts"
    address.write_text(address.read_text().replace("http://127.0.0.1:8000", server.url))
    npm("run", "build", cwd=folder)
    with StaticSite(folder) as site:
        yield site


@pytest.mark.parametrize(("game", "picks"), [("Startups", 0), ("Stella", 4)])
def test_a_game_is_played_to_the_end_through_a_reload(context, site, game, picks):
    page = context.new_page()
    page.goto(site.url)
    page.get_by_label("Your name").fill("<b>Aya</b>")
    page.get_by_role("button", name=game).click()
    expect(page.get_by_text("<b>Aya</b>").first).to_be_visible()
    page.reload()

    # Whichever comes first: a checkbox, a move's button, or the end.
    controls = page.locator("fieldset:enabled :is(input, button)")
    over = page.locator("legend", has_text="The game is over")
    next_step, picked = controls.or_(over).first, 0
    while (kind := next_step.evaluate("(found) => found.click() ?? found.tagName")) != "LEGEND":
        if kind == "INPUT":
            expect(page.locator("img")).not_to_have_js_property("naturalWidth", 0)
            page.get_by_role("button", name="Confirm").click()
            picked += 1
    assert picked == picks
    expect(page.get_by_role("alert").filter(has_text=re.compile("."))).to_have_count(0)


def test_a_refusal_is_shown(context, site):
    page = context.new_page()
    page.goto(site.url)
    page.get_by_label("Your name").fill("A" * 41)
    page.get_by_role("button", name="Stella").click()
    expect(page.get_by_role("alert")).to_contain_text("name")
