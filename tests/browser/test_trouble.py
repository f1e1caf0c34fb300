"""Reloads, restarts, lost answers and refusals."""

from playwright.sync_api import expect

from tests.browser.visitor import answer_first_read
from tests.support.client import Api, ok, types


def test_a_reload_and_a_server_restart_resume_the_seat(visitor, serve):
    server = serve()
    table = Api(server.url).create()
    aya = visitor(server).sit(table)
    aya.expects_failed_requests = True
    aya.draw()
    aya.page.reload()
    expect(aya.hand).to_have_count(4)

    server.kill()
    expect(aya.connection).to_contain_text("Connection lost")
    aya.moves.first.click()
    expect(aya.prompt).to_contain_text("Waiting to be sent: Invest")

    server.start()
    expect(aya.connection).to_be_empty()
    expect(aya.prompt).to_contain_text("Waiting for Ben")
    table.play(1)
    expect(aya.log).to_have_text([event["text"] for event in table.view(seen=0)["events"][::-1]])


def test_a_move_whose_answer_is_lost_is_repeated_and_made_once(visitor, referee):
    table = referee.create()
    aya = visitor().sit(table)
    aya.expects_failed_requests = True
    outage = {"code": "store_unavailable", "detail": "The store is away."}
    mishaps = [lambda route: route.abort(), lambda route: route.fulfill(status=503, json=outage)]

    def lose_the_answer(route):
        route.fetch()
        mishaps.pop()(route)

    aya.page.route("**/actions*", lose_the_answer, times=len(mishaps))
    with aya.page.expect_response(lambda response: "idempotent-replayed" in response.headers):
        aya.draw()
    expect(aya.notice).to_be_empty()
    assert types(table.view(seen=0)["events"]).count("drew") == 1


def test_a_refused_move_is_explained_in_the_servers_words(visitor, referee):
    table = referee.create()
    aya = visitor().sit(table)
    aya.expects_failed_requests = True

    def move_from_elsewhere_first(route):
        table.play(2)
        route.continue_()

    aya.page.route("**/actions*", move_from_elsewhere_first)
    with aya.page.expect_response("**/actions*") as refusal:
        aya.moves.first.click()
    assert refusal.value.json()["code"] == "not_your_turn"
    expect(aya.notice).to_have_text(refusal.value.json()["detail"])
    expect(aya.prompt).to_contain_text("Waiting for Ben")


def test_a_table_that_is_deleted_says_so(visitor, referee):
    table = referee.create()
    aya = visitor().sit(table)
    aya.expects_failed_requests = True
    ok(table.delete(), 204)
    expect(aya.page.get_by_role("heading", name="No such table")).to_be_visible()
    expect(aya.connection).to_be_empty()


def test_a_server_that_needs_an_api_key_asks_for_it_once(visitor, serve):
    key = "a-key-for-this-test-alone"
    aya = visitor(serve(api_keys=key)).open()
    aya.expects_failed_requests = True
    aya.button("Start the game").click()
    expect(aya.notice).to_contain_text("needs an API key")
    expect(aya.field("API key")).to_be_focused()
    aya.page.keyboard.type("あいことば\n")
    expect(aya.notice).to_contain_text("does not accept that API key")
    aya.field("API key").fill(f" {key} ")
    aya.button("Start the game").click()
    expect(aya.prompt).to_contain_text("Your turn")

    aya.open().button("Start the game").click()
    expect(aya.prompt).to_contain_text("Your turn")


def test_own_words_are_taken_as_people_type_them_and_refused_in_their_language(visitor):
    aya = visitor(locale="ja").open()
    aya.page.get_by_role("radio").last.check()
    words = aya.page.locator("textarea")
    for typed, fault in (("海、山、海", "今は2つです"), ("あ" * 41 + ",a,b,c", "40文字まで")):
        words.fill(typed)
        aya.button("ゲームを始める").click()
        expect(aya.notice).to_contain_text(fault)

    words.fill("海\n\n 山\uff0c川、\u3000空,New York\n")
    with aya.page.expect_request("**/v1/sessions?*") as sent:
        aya.button("ゲームを始める").click()
    assert sent.value.post_data_json["options"]["words"] == ["海", "山", "川", "空", "New York"]
    expect(aya.prompt).to_contain_text("お題")


def test_a_table_that_cannot_be_reached_has_a_way_home(visitor, referee):
    table = referee.create()
    aya = visitor().sit(table)
    aya.expects_failed_requests = True
    aya.page.route("**/v1/sessions/**", lambda route: route.abort())
    aya.page.reload()
    expect(aya.connection).to_contain_text("Connection lost")
    aya.link("Back to the start").click()
    expect(aya.field("Your tables").get_by_role("link")).to_have_count(1)


def test_a_game_that_the_store_has_rewound_is_read_again(player, referee):
    table = referee.create()
    lost = {"version": 9, "events": [{"version": 9, "type": "drew", "text": "Lost."}]}
    aya = player()
    answer_first_read(aya, table.view(0, seen=0, language="en") | lost)
    aya.sit(table)
    expect(aya.notice).to_contain_text("gone back")
    aya.draw()
    expect(aya.log).to_have_text([event["text"] for event in table.view(seen=0)["events"][::-1]])
