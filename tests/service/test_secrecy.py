"""Change what a viewer may not know, and all that the viewer is told must stay the same."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from redis import Redis

from startable_engine import GAMES, decision, startups, stella
from startable_engine.startups import _facts as startups_facts
from startable_engine.stella._state import face_down
from startable_service.sessions import create, play
from startable_service.sessions.draft import Draft
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.requests import AnySetup
from startable_service.sessions.view import render
from tests.support.client import any_move, ok, people, refused
from tests.support.playouts import EVERY_ACTION

PLAYERS = 4
OPTIONS = {"startups": {"rounds": 4}, "stella": {}}


def redeal_startups(state, viewer, rng):
    others = [seat for seat in range(PLAYERS) if seat != viewer]
    hidden = [*state.removed, *state.deck, *(c for s in others for c in state.investors[s].hand)]
    rng.shuffle(hidden)

    def take(like):
        return tuple(hidden.pop() for _ in like)

    investors = tuple(
        replace(each, hand=tuple(sorted(take(each.hand)))) if seat in others else each
        for seat, each in enumerate(state.investors)
    )
    return replace(
        state, seed="other", investors=investors, removed=take(state.removed), deck=take(state.deck)
    )


def redeal_stella(state, viewer, rng):
    revealed = {position for position, _ in state.reveals}
    unrevealed = [position for position in range(15) if position not in revealed]

    def remark(seeker):
        known = [mark for mark in seeker.marks if mark in revealed]
        count = rng.randint(1, 10) if state.phase == "select" else len(seeker.marks) - len(known)
        return replace(seeker, marks=tuple(sorted(known + rng.sample(unrevealed, count))))

    seekers = tuple(
        remark(seeker) if seeker.marks and seat != viewer else seeker
        for seat, seeker in enumerate(state.seekers)
    )
    pile = tuple(face_down(tuple(rng.sample(range(84), 5))) for _ in state.pile)
    words = state.words[: state.round] + ("other",) * (4 - state.round)
    return replace(state, seekers=seekers, pile=pile, words=words)


REDEAL = {"startups": redeal_startups, "stella": redeal_stella}


def rewrite(fact, viewer, rng):
    match fact:
        case startups_facts.Drew(seat) if seat != viewer:
            return replace(fact, company=rng.randint(5, 10))
        case startups_facts.Dealt(hands=hands):
            other = (rng.randint(5, 10),) * 3
            return replace(
                fact, hands=tuple(h if s == viewer else other for s, h in enumerate(hands))
            )
    return fact


def all_that_is_told(session, entries, viewer):
    told = [msgspec.json.encode(render(session, entries, viewer))]
    if viewer is None:
        return told
    for action in EVERY_ACTION:
        try:
            play.act(Draft(session, now=0), viewer, action, seen=None)
            told.append("accepted")
        except Refusal as refusal:
            told.append((refusal.code, refusal.detail))
    return [*told, decision(session.rules, session.state, viewer)]


@pytest.mark.parametrize("id", GAMES)
def test_a_viewer_cannot_tell_two_deals_apart(id):
    game, rng = GAMES[id], Random(7)
    body = {"game": id, "seats": people(PLAYERS), "options": OPTIONS[id], "seed": "s"}
    setup = msgspec.convert(body, AnySetup)
    tokens = create.first_tokens(setup, "secret", b"")
    draft = create.create(setup, tokens, create.Chance("id", "", b""), now=0, trusted=False)
    changed = 0
    while (session := draft.session).waiting:
        mover = rng.choice(session.waiting).seat
        for viewer in (mover, rng.choice([None, *range(PLAYERS)])):
            twin = replace(session, seed="other", state=REDEAL[id](session.state, viewer, rng))
            entries = draft.entries[-40:]
            rewritten = [
                replace(entry, facts=tuple(rewrite(fact, viewer, rng) for fact in entry.facts))
                for entry in entries
            ]
            changed += twin.state != session.state
            assert all_that_is_told(twin, rewritten, viewer) == all_that_is_told(
                session, entries, viewer
            )
        draft.move(mover, game.BOTS["random"](decision(game, session.state, mover), rng))
    assert changed > 50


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


def test_only_the_drawer_is_told_the_card(api):
    table = api.create(seed="s")
    company = startups.start(3, "s")[0].deck[0]
    assert ok(table.act(0, {"type": "draw"}))["events"][0]["company"] == company
    assert table.view(1, seen=1)["events"][0]["company"] is None


def test_two_selections_look_the_same_to_the_rest_of_the_table(api):
    def seen_by_seat_1(positions):
        table = api.create("stella", seed="s")
        ok(table.act(0, {"type": "select", "positions": positions}))
        return table.view(1, seen=0) | {"id": None, "expires_at": None}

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
