"""The code in docs/clients.md."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import BOT, people

MANUAL = Path("docs/clients.md").read_text()


def block(language):
    [code] = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    return code


def test_the_page_plays_a_game_behind_a_proxy_that_buffers_and_through_a_restart(
    context, site, proxy, server, tmp_path
):
    assert len(block("html").splitlines()) <= 32
    (tmp_path / "index.html").write_text(block("html").replace("http://127.0.0.1:8000", proxy.url))
    page = context.new_page()
    with page.expect_request(lambda request: "wait=" in request.url):
        page.goto(site.url)
    move, text = page.locator("button:enabled").first, page.locator("pre")

    for _ in range(4):
        move.click()
    expect(move).to_be_visible()
    server.kill()
    try:
        move.click()
        expect(text).to_contain_text("Reconnecting")
    finally:
        server.start()

    over = text.filter(has_text="The game is over")
    while move.or_(over).first.evaluate("(found) => found.click() ?? found.tagName") == "BUTTON":
        pass
    expect(text).not_to_contain_text("Reconnecting")


def test_the_snippet_joins_by_an_invite_and_picks(node, referee, server):
    table = referee.create("stella", [{}, *people(1), BOT])
    node(f"const server = connect(); {block('js')}", id=table.id, invite=table.invite)
    assert table.view()["waiting_on"] == [1]
