"""An operator's Stella decks, in the set-up form and on the board."""

import pytest
from playwright.sync_api import expect

from harness.processes import Server
from tests.browser.visitor import ON_A_PHONE
from tests.decks.folders import PLAIN, make_deck, save

SHAPES = [(40, 30), (30, 40), (30, 30), (90, 20), (20, 90)]


@pytest.fixture(scope="module")
def with_decks(tmp_path_factory):
    root = tmp_path_factory.mktemp("decks")
    folder = make_deck(root, "家族 #1", name="<b>Family")
    for number, name in enumerate(PLAIN):
        save(folder / name, size=SHAPES[number % len(SHAPES)])
    with Server(tmp_path_factory.mktemp("server"), decks=root) as server:
        yield server


def test_a_deck_is_previewed_and_dealt_and_every_shape_is_seen_whole(visitor, with_decks):
    aya = visitor(with_decks, **ON_A_PHONE).open()
    aya.page.get_by_role("radio").last.check()
    aya.page.get_by_role("combobox", name="Pictures").select_option(label="<b>Family (30 pictures)")
    preview = aya.field("Some of the deck's pictures")
    expect(preview.get_by_role("img", name="photo").locator("[data-loaded]")).to_have_count(5)

    aya.button("Start the game").click()
    images = aya.screen.locator(".face [data-loaded]")
    expect(images).to_have_count(15)
    expect(aya.page.get_by_role("button", name="Mark: photo")).to_have_count(15)
    expect(images.first).to_have_css("object-fit", "contain")
    rows = images.evaluate_all("(all) => all.map((image) => image.getBoundingClientRect().y)")
    assert rows.count(rows[0]) == 4, "wide pictures stand four to a row"
    last, bar = images.last.bounding_box(), aya.screen.locator(".dock").bounding_box()
    assert last["y"] + last["height"] <= bar["y"]


def test_a_server_with_only_the_built_in_deck_offers_no_choice(visitor):
    aya = visitor().open()
    with aya.page.expect_response("**/stella/decks?*"):
        aya.page.get_by_role("radio").last.check()
    aya.page.locator("textarea").fill("Sea")
    expect(aya.text("There is 1 so far")).to_be_visible()
    expect(aya.page.get_by_role("combobox", name="Pictures")).to_have_count(0)
