from collections import Counter

from tests.support.client import BOT, any_move, at_once, ok, people, refused, types


def test_the_last_join_starts_the_game(either):
    table = either.create(seats=[{}, BOT, {}])
    first = ok(table.join("Aya"), 201)["session"]
    assert (first["you"], first["status"], first["version"]) == (0, "lobby", 2)
    last = ok(table.join("Cho"), 201)["session"]
    assert (last["you"], last["status"], last["version"]) == (2, "active", 3)
    assert types(last["events"]) == ["seat_changed", "started", "round_started"]
    assert last["events"][2]["hand"] == last["state"]["hand"]
    refused(table.join("Dee"), 409, "session_full")
    refused(table.post("/start", table.host), 409, "already_started")


def test_twenty_simultaneous_joins_for_six_seats_give_six_working_tokens(either):
    table = either.create("stella", [{}] * 6)
    answers = at_once(lambda i=i: table.join(f"P{i}") for i in range(20))
    assert Counter(answer.json().get("code") for answer in answers) == {None: 6, "session_full": 14}
    assert [table.view(seat)["you"] for seat in range(6)] == list(range(6))


def test_start_gives_open_seats_to_the_named_bot(either):
    table = either.create("stella", [{}, *people(1), {}], options={"language": "ja"})
    refused(table.post("/start", table.host), 409, "too_few_players")
    view = ok(table.post("/start", table.host, {"bot": "random"}))
    assert [seat["bot"] for seat in view["seats"]] == ["random", None, "random"]
    assert (view["waiting_on"], view["version"]) == ([1], 4)
    assert not view["state"]["word"].isascii()


def test_start_with_no_bot_closes_up_the_seats_and_tokens_stay_with_their_people(either):
    aya, ben, cho = people(3)
    table = either.create(seats=[{}, aya, {}, ben, cho, {"name": "Gone"}], first_seat=4)
    ok(table.post("/seats/5/vacate", table.seats[5]), 204)
    with table.stream(table.seats[4]) as stream:
        view = ok(table.post("/start", table.host))
        assert [stream.next()["you"], stream.next()["you"]] == [4, 2]
    assert view["events"][0]["previous_seats"] == [1, 3, 4]
    assert view["waiting_on"] == [4 % 3]
    assert [table.view(seat)["you"] for seat in (1, 3, 4)] == [0, 1, 2]
    assert table.view(seen=0)["events"][0]["text"] == "Gone leaves the table."


def test_a_person_hands_their_seat_to_a_bot_and_takes_it_back(either):
    table = either.create(seats=[*people(2), BOT])
    view = ok(table.set_bot(0, "standard", table.seats[0]))
    handed = {"seat": 0, "name": "Aya", "bot": "standard", "open": False, "label": "Aya"}
    assert view["seats"][0] == handed
    assert (view["you"], view["waiting_on"]) == (0, [1])
    assert ok(table.set_bot(0, "standard"))["version"] == view["version"]
    assert ok(table.set_bot(0, None, table.seats[0]))["seats"][0]["bot"] is None
    assert table.play(2)["waiting_on"] == [0]
    refused(table.set_bot(2, None), 409, "no_player")


def test_a_bot_in_the_last_open_seat_starts_the_game(api):
    view = ok(api.create(seats=[*people(2), {}]).set_bot(2, "random"))
    assert (view["status"], view["seats"][2]["name"]) == ("active", "Bot 3")


def test_vacating_opens_a_lobby_seat_and_gives_a_playing_one_to_the_bot(either):
    lobby, playing = either.create(seats=[*people(2), {}]), either.create()
    for table in (lobby, playing):
        ok(table.post("/seats/0/vacate", table.seats[0]), 204)
        refused(table.get(table.seats[0]), 401, "invalid_token")
    emptied = {"seat": 0, "name": None, "bot": None, "open": True, "label": None}
    assert lobby.view()["seats"][0] == emptied
    assert (playing.view()["seats"][0]["bot"], playing.view()["waiting_on"]) == ("standard", [1])


def test_a_new_token_is_seen_by_all_and_old_events_keep_the_old_name(either):
    table = either.create()
    hand = ok(table.act(0, {"type": "draw"}))["state"]["hand"]
    old = table.seats[0]
    table.seats[0] = ok(table.post("/seats/0/token", table.host, {"name": "Dee"}))["token"]
    refused(table.get(old), 401, "invalid_token")
    assert table.view(0)["state"]["hand"] == hand
    table.play(1)
    drew, changed, played, *_ = table.view(seen=1)["events"]
    assert (changed["name"], changed["token_replaced"]) == ("Dee", True)
    assert [drew["text"][:3], played["text"][:3]] == ["Aya", "Dee"]


def test_a_new_token_puts_a_person_in_a_bots_seat(api):
    table = api.create(seats=[*people(2), BOT])
    token = ok(table.post("/seats/2/token", table.host))["token"]
    assert ok(table.get(token))["seats"][2]["bot"] is None


def test_a_new_invite_voids_the_old(either):
    table = either.create(seats=[{}] * 3)
    invite = ok(table.post("/invite", table.host))["invite"]
    refused(table.join("Aya"), 401, "invalid_token")
    table.invite = invite
    assert ok(table.join("Aya"), 201)["session"]["version"] == 3


def test_a_session_allows_a_thousand_seat_or_invite_changes(api):
    table = api.create()
    for _ in range(1000):
        ok(table.post("/invite", table.host))
    refused(table.post("/invite", table.host), 409, "too_many_changes")
    refused(table.set_bot(0, "random"), 409, "too_many_changes")
    ok(table.act(0, any_move(table.view(0))))


def test_a_finished_games_seats_do_not_change(api):
    table = api.create(seats=[BOT] * 3)
    refused(table.set_bot(0, "random"), 409, "game_over")
    refused(table.post("/seats/0/vacate", table.host), 409, "game_over")
    refused(table.post("/seats/0/token", table.host), 409, "game_over")
    refused(table.join("Aya"), 409, "session_full")


def test_a_rematch_is_made_once_with_the_same_table_and_a_fresh_deal(either):
    words = ["north", "south", "east", "west"]
    table = either.create("stella", options={"words": words}, seed="s", move_seconds=600)
    refused(table.post("/rematch", table.host), 409, "not_finished")
    ok(table.post("/seats/2/vacate", table.host), 204)
    ended = table.play()

    views = [ok(a) for a in at_once([lambda: table.post("/rematch", table.host)] * 6)]
    [id] = {view["id"] for view in views}
    old = table.view(seen=ended["version"])
    assert (old["rematch"], [e["id"] for e in old["events"]]) == (id, [id])

    rematch = table.through(either, id)
    view = rematch.view(1)
    assert (view["you"], view["seats"], view["move_seconds"]) == (1, ended["seats"], 600)
    assert view["state"]["word"] in words
    assert (view["state"]["first_scout"], view["deal"]["seed_supplied"]) == (1, False)
    refused(rematch.get(table.seats[2]), 401, "invalid_token")
    ok(rematch.post("/seats/0/vacate", table.host), 204)
    refused(rematch.get(table.seats[0]), 401, "invalid_token")
    assert table.view(0)["you"] == 0
