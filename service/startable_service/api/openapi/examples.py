"""Examples for the document. The answers come from really playing the requests."""

from functools import cache
from typing import Any

import msgspec

from startable_service.api.content.catalogue import catalogue, described
from startable_service.sessions.commands import create, play, seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import AnySetup, Join
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.tokens import Tokens, mint
from startable_service.sessions.views.events import newest_events_first
from startable_service.sessions.views.record import record
from startable_service.sessions.views.view import View, render

SESSION_ID = "3f9c2a7be41d08c56a9e7f1b2c4d6e8a05"
PATH_EXAMPLES: dict[str, Any] = {
    "id": SESSION_ID,
    "seat": 1,
    "game": "stella",
    "deck": "base-1",
    "card": "sky-whale",
}

_NEW_YEAR_2027 = 1_798_761_600_000
_WEEK = 604_800_000
_RANDOMNESS = create.Randomness(SESSION_ID, seed="5eed" * 16, salt=b"")
_PEOPLE = [{"name": "Aya"}, {"name": "Ben"}, {"name": "Cho"}]
_BOT = {"bot": "standard"}

REQUESTS: dict[str, dict[str, Any]] = {
    "create_session": {
        "against_bots": {"game": "startups", "seats": [_PEOPLE[0], _BOT, _BOT]},
        "three_people": {"game": "startups", "seats": _PEOPLE},
        "lobby": {"game": "stella", "seats": [_PEOPLE[0], {}, {}], "move_seconds": 120},
    },
    "act": {
        "draw": {"type": "draw"},
        "invest": {"type": "invest", "company": 7},
        "select": {"type": "select", "positions": [1, 4, 9]},
        "reveal": {"type": "reveal", "position": 4},
    },
    "create_rematch": {
        "as_it_ended": {},
        "with_people_back": {"return_seats": True},
        "with_new_pictures": {"fresh": True},
    },
    "join": {"by_name": {"name": "Ben"}},
    "start_game": {"with_bots": _BOT, "without_open_seats": {}},
    "set_bot": {"hand_over": _BOT, "take_back": {"bot": None}},
    "create_ticket": {"for_twelve_hours": {}, "for_an_hour": {"seconds": 3600}},
    "rename_seat": {"corrected": {"name": "Benjamin"}},
    "set_clock": {"two_minutes": {"move_seconds": 120}, "no_clock": {"move_seconds": None}},
    "set_pause": {"pause": {"paused": True}, "resume": {"paused": False}},
    "replace_token": {"substitute": {"name": "Dee"}, "lost_token": {}},
}


@cache
def answers() -> dict[str, Any]:
    """A successful answer for each operation that has its own."""
    table, tokens = _create("three_people")
    created = {"session": _view(table, None, 0), "tokens": tokens}
    state = _view(table, 0, 1)
    play.act(table, 0, _first_action(table), None)
    acted = _view(table, 0, 1)
    while table.session.decisions:
        table.move(table.session.decisions[0].seat, _first_action(table))

    assert table.options is not None
    lobby, _ = _create("lobby")
    token = mint("seat", "example")
    seats.join(lobby, Viewer("invite"), Join("Ben"), token)
    return {
        "create_session": created,
        "get_state": state,
        "act": acted,
        "get_record": record(table.session, table.entries, table.options),
        "join": {"session": _view(lobby, 1, 1), "token": token},
        "replace_token": {"token": token},
        "replace_invite": {"invite": mint("invite", "example")},
        "list_games": catalogue(),
        "get_game": described(PATH_EXAMPLES["game"]),
    }


def _create(name: str) -> tuple[Draft, Tokens]:
    setup = msgspec.convert(REQUESTS["create_session"][name], AnySetup)
    tokens = create.first_tokens(setup, "example", _RANDOMNESS.salt)
    draft = create.create(setup, tokens, _RANDOMNESS, _NEW_YEAR_2027)
    draft.renew(_WEEK)
    return draft, tokens


def _first_action(draft: Draft) -> Any:
    session = draft.session
    return session.game.legal_actions(session.dealt, session.decisions[0].seat)[0]


def _view(draft: Draft, seat: int | None, seen: int) -> View:
    events = newest_events_first(draft.session, draft.entries[seen:], seat, "en")
    return render(draft.session, Viewer(seat=seat), [*events][::-1])
