"""Change what a viewer may not know, and all that the viewer is told must stay the same."""

from contextlib import ExitStack
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from redis import Redis

from startable_engine import GAMES, decision, startups, stella
from startable_engine.hosting import LANGUAGES, BaseFact
from startable_engine.startups._state import Investor
from startable_service.sessions.commands import create, play
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import MAX_MOVES, SETUPS
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.views.events import newest_events_first
from startable_service.sessions.views.view import render
from tests.support.client import any_move, ok, people, refused
from tests.support.playouts import EVERY_ACTION
from tests.support.twins import PUBLIC, differences, secrets, twin

PLAYERS = 4


def all_that_is_told(session, entries, seat):
    told = []
    for language in LANGUAGES:
        events = list(newest_events_first(session, entries, seat, language))
        told.append(
            msgspec.json.encode(render(session, Viewer(seat=seat, language=language), events))
        )
    if seat is None:
        return told
    waited_on = seat in session.game.waiting_on(session.state)
    for action in EVERY_ACTION if waited_on else EVERY_ACTION[::10]:
        try:
            play.act(Draft(session, now=0), seat, action, seen=None)
            told.append("accepted")
        except Refusal as refusal:
            told.append((refusal.code, refusal.detail, *map(refusal.for_player, LANGUAGES)))
    return [*told, decision(session.game, session.state, seat)]


def check_secrecy(id, moves=MAX_MOVES, **options):
    """Play a game, and at every move compare it with a twin, as the mover and one other see it."""
    game, rng = GAMES[id], Random(7)
    body = {"game": id, "seats": people(PLAYERS), "options": options, "seed": "s"}
    setup = msgspec.convert(body, SETUPS[id])
    tokens = create.first_tokens(setup, "secret", b"")
    draft = create.create(setup, tokens, create.Randomness("id", "", b""), now=0)
    varied = set()
    while (session := draft.session).decisions and session.moves < moves:
        mover = rng.choice(session.decisions).seat
        for viewer in (mover, rng.choice([None, *range(PLAYERS)])):
            other = replace(session, seed="other", state=twin(session.state, viewer, rng))
            entries = draft.entries[-20:]
            rewritten = [
                replace(entry, facts=tuple(twin(fact, viewer, rng) for fact in entry.facts))
                for entry in entries
            ]
            varied.update(differences((session, *entries), (other, *rewritten)))
            told = all_that_is_told(session, entries, viewer)
            assert all_that_is_told(other, rewritten, viewer) == told, "a secret shows"
        draft.move(mover, game.BOTS["random"](decision(game, session.state, mover), rng))

    unknown = sorted(f"{s.__name__}.{name}" for s, name in secrets(game) - varied)
    assert not unknown, f"neither public nor varied in tests/support/twins.py: {unknown}"


@pytest.mark.parametrize("id", GAMES)
def test_a_viewer_cannot_tell_two_deals_apart(id):
    check_secrecy(id, **{"rounds": 4} if id == "startups" else {})


class Peeked(BaseFact, frozen=True, tag=99):
    card: int


def test_the_check_fails_a_game_that_leaks_through_a_fact_that_it_does_not_know(monkeypatch):
    honest_play, honest_redact = startups.play, startups.redact

    def leaky_play(state, seat, action):
        after, facts = honest_play(state, seat, action)
        return after, (*facts, Peeked(state.removed[0]))

    def leaky_redact(state, fact, seat):
        if isinstance(fact, Peeked):
            return startups.Drew(0, fact.card, (), text="")
        return honest_redact(state, fact, seat)

    monkeypatch.setattr(startups, "Fact", startups.Fact | Peeked)
    monkeypatch.setattr(startups, "play", leaky_play)
    monkeypatch.setattr(startups, "redact", leaky_redact)
    with pytest.raises(AssertionError, match=r"neither public nor varied.*\['Peeked.card'\]"):
        check_secrecy("startups", moves=10)


def test_the_check_fails_a_game_with_a_field_that_it_does_not_know(monkeypatch):
    monkeypatch.setitem(PUBLIC, Investor, "chips portfolio")
    with pytest.raises(AssertionError, match=r"\['Investor.anti_monopoly'\]"):
        check_secrecy("startups", moves=10)


@pytest.mark.parametrize(
    ("name", "leaking"),
    [
        ("view", lambda table, state, *_: replace(table, deck_size=state.deck[0])),
        ("redact", lambda event, state, fact, _: replace(event, **_drawn(fact))),
        ("legal_actions", lambda actions, state, _: actions[:: (-1) ** state.removed[0]]),
    ],
)
def test_the_check_fails_a_game_that_shows_a_secret(monkeypatch, name, leaking):
    honest = getattr(startups, name)
    monkeypatch.setattr(startups, name, lambda *given: leaking(honest(*given), *given))
    with pytest.raises(AssertionError, match="a secret shows"):
        check_secrecy("startups", moves=10)


def _drawn(fact):
    return {"company": fact.company} if hasattr(fact, "paid") else {}


@pytest.mark.parametrize("game", GAMES)
def test_only_a_seats_own_token_shows_its_secrets_on_any_route(api, game):
    table = api.create(game, [*people(3), {}])
    ok(table.post("/start", table.host))
    table.play(2)
    spectator = table.view(seen=0)
    assert spectator["you"] is None
    assert spectator["deal"]["seed"] is None
    for token in (table.host, table.invite):
        assert ok(table.get(token, seen=0)) == spectator
        with table.stream(token, seen=0) as stream:
            assert stream.next() == spectator
    for seat in range(3):
        own = table.view(seat, seen=0)
        assert [e["text"] for e in own["events"]] == [e["text"] for e in spectator["events"]]
        with table.stream(access_token=table.seats[seat], seen=0) as stream:
            assert stream.next() == own
    handed_over = ok(table.set_bot(1, None))
    assert (handed_over["you"], handed_over["state"]) == (None, spectator["state"])
    refused(api.get(f"{table.path}/record"), 409, "not_finished")


@pytest.mark.parametrize(("game", "language"), list(product(GAMES, LANGUAGES)))
def test_history_and_shared_text_show_no_more_than_was_shown_live(api, game, language):
    table = api.create(game)
    tokens = [None, *table.seats]

    def history(token, **query):
        return api.get(f"{table.path}/history", token, language=language, **query)

    live = []
    for version in range(1, 6):
        live.append([ok(table.get(t, seen=version - 1, language=language)) for t in tokens])
        shared = [(v["text"]["table"], [e["text"] for e in v["events"]]) for v in live[-1]]
        assert shared == [shared[0]] * len(tokens)
        assert (live[-1][0]["text"]["private"], live[-1][0]["text"]["labels"]) == (None, [])
        table.play(1)

    for token, viewer in [*zip(tokens, range(4), strict=True), (table.host, 0), (table.invite, 0)]:
        past = ok(history(token, limit=5))["views"]
        for then, views in zip(past, live, strict=True):
            assert then == views[viewer] | {"expires_at": then["expires_at"]}
        refused(history(token, seat=1), 409, "not_finished")


@pytest.mark.parametrize("game", GAMES)
def test_streams_that_share_a_process_each_get_their_own_view(api, game):
    table = api.create(game)
    viewers = list(product([None, *table.seats], LANGUAGES))
    with ExitStack() as stack:
        streams = [stack.enter_context(table.stream(t, language=lang)) for t, lang in viewers]
        for version in range(2, 6):
            table.play(1)
            for stream, (token, language) in zip(streams, viewers, strict=True):
                alone = ok(table.get(token, seen=version - 1, language=language))
                assert stream.until(version) == alone


def test_only_the_drawer_is_told_the_card(api):
    table = api.create(seed="s")
    company = startups.start(3, "s")[0].deck[0]
    assert ok(table.act(0, {"type": "draw"}))["events"][0]["company"] == company
    assert table.view(1, seen=1)["events"][0]["company"] is None


def test_two_selections_look_the_same_to_the_rest_of_the_table(api):
    def seen_by_seat_1(positions):
        table = api.create("stella", seed="s")
        ok(table.act(0, {"type": "select", "positions": positions}))
        views = [table.view(1, seen=0, language=language) for language in LANGUAGES]
        views += ok(api.get(f"{table.path}/history", table.seats[1], language="ja"))["views"]
        return [view | dict.fromkeys(("id", "created_at", "expires_at")) for view in views]

    assert seen_by_seat_1([3]) == seen_by_seat_1(list(range(10)))
    later_words = stella.start(3, "s")[0].words[1:]
    assert not any(f"“{word}”" in str(seen_by_seat_1([3])) for word in later_words)


def test_the_store_holds_no_token_or_key(api, redis):
    key = "a-secret-idempotency-key"
    created = ok(api.post_setup({"game": "startups", "seats": people(3)}, key=key), 201)
    tokens = created["tokens"]
    path = f"/v1/sessions/{created['session']['id']}"
    view = ok(api.get(path, tokens["seats"][0]))
    ok(api.request("POST", f"{path}/actions", tokens["seats"][0], any_move(view), key=key))

    with Redis(port=redis.port) as client:
        client.config_set("rdbcompression", "no")
        names = client.keys(f"*{view['id']}*") + client.keys("*:create:*")
        stored = b"".join(name + client.dump(name) for name in names)
    assert b"Aya" in stored
    for secret in (key, tokens["host"], tokens["invite"], *tokens["seats"]):
        assert secret.rpartition("_")[2].encode() not in stored
