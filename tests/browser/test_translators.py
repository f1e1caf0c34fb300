"""A page translator replaces the page's text nodes with <font> elements of its own."""

from playwright.sync_api import expect

from tests.support.client import DRAW, ok

# It shouts, so that a test can tell its words from the page's. It pays no heed to `translate`.
TRANSLATE = """(() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const font = document.createElement("font");
    font.textContent = text.data.toUpperCase();
    text.replaceWith(font);
  }
})()"""


def test_changed_text_is_shown_and_the_rest_stays_translated(player, referee):
    table = referee.create(move_seconds=600)
    ben = player().sit(table, 1)
    timer = ben.screen.get_by_role("timer")
    ben.evaluate(TRANSLATE)
    expect(timer).not_to_have_text(timer.inner_text())

    view = ok(table.act(0, DRAW))
    expect(ben.screen.locator(".deck b")).to_have_text(str(view["state"]["deck_size"]))
    table.play(1)
    expect(ben.prompt).to_have_text(table.view(1, language="en")["text"]["prompt"])
    expect(ben.button("RULES")).to_be_visible()
