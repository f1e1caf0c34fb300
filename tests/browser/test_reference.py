"""The API reference at /docs. Every visitor also checks that no request leaves the origin."""

from playwright.sync_api import expect

from tests.support.client import ok


def test_the_reference_lists_every_operation_and_can_send_a_request(visitor, referee):
    paths = ok(referee.get("/openapi.json"))["paths"]
    reader = visitor().open("/docs")
    operations = reader.page.locator(".opblock")
    expect(operations).to_have_count(sum(len(methods) for methods in paths.values()))

    games = operations.filter(has=reader.page.locator('[data-path="/v1/games"]'))
    games.locator(".opblock-summary-control").click()
    games.get_by_role("button", name="Execute").click()
    expect(games.locator(".live-responses-table")).to_contain_text('"id": "stella"')
