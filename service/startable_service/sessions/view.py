"""The View: a session as one caller may see it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from startable_engine import Outcome, Pick
from startable_service.sessions.events import event_type, events
from startable_service.sessions.log import Entry
from startable_service.sessions.per_game import per_game, union
from startable_service.sessions.session import AnyGame, Session, Status


class Seat(Struct, frozen=True):
    """Who sits in a seat. An open one has no name."""

    seat: int
    name: str | None
    bot: str | None
    open: bool


class Deal(Struct, frozen=True):
    """Shows that the deal was fixed at creation, though not that it was chosen fairly.

    `commitment` is the hex SHA-256 of the `seed`, which appears once the game is finished. If the
    creator supplied the seed they know the deal, and there is no commitment.
    """

    seed_supplied: bool
    commitment: str | None
    seed: str | None


class View(Struct, frozen=True, kw_only=True, tag_field="game"):
    """The session as the caller may see it, what they may do now, and what they have missed.

    `you` is the caller's seat, and `waiting_on` lists the seats that may move. Post any of
    `legal_actions` as it is, or compose the move that `pick` describes. `version` rises by one with
    each change: send the last that you have as `seen`, and `events` holds all that came after it.
    """

    id: str
    status: Status
    version: int
    seats: Sequence[Seat]
    you: int | None
    waiting_on: Sequence[int]
    legal_actions: Sequence[Any]
    pick: Pick | None
    state: Any
    events: Sequence[Any]
    outcome: Outcome | None
    deal: Deal
    move_seconds: int | None
    deadline: datetime | None
    expires_at: datetime
    rematch: str | None


def _fields(game: AnyGame) -> list[Any]:
    many: Any = Sequence
    return [
        ("legal_actions", many[game.Action]),
        ("state", game.Table | None),
        ("events", many[event_type(game)]),
    ]


VIEWS = per_game(View, _fields)
AnyView = union(VIEWS.values())


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def outline(session: Session[Any]) -> View:
    """The parts of the View that are the same for every caller, with the rest left empty."""
    status, deadline = session.status, session.deadline
    return VIEWS[session.game](
        id=session.id,
        status=status,
        version=session.version,
        seats=[Seat(n, s.name, s.bot, s.open) for n, s in enumerate(session.seats)],
        you=None,
        waiting_on=[waiting.seat for waiting in session.waiting],
        legal_actions=(),
        pick=None,
        state=None,
        events=(),
        outcome=session.rules.outcome(session.state) if status == "finished" else None,
        deal=Deal(
            session.seed_supplied,
            None if session.seed_supplied else commitment(session.seed),
            session.seed if status == "finished" else None,
        ),
        move_seconds=session.move_seconds,
        deadline=None if deadline is None else _moment(deadline),
        expires_at=_moment(session.expires_at),
        rematch=session.rematch,
    )


def render(
    session: Session[Any],
    entries: Sequence[Entry[Any, Any]],
    seat: int | None,
    outlined: View | None = None,
) -> View:
    """The View for a seat, or for a spectator, with the events of `entries`.

    Callers who render one session for many viewers pass its `outline`, to make that only once.
    """
    rules, state = session.rules, session.state
    outlined = outlined or outline(session)
    mover = seat if seat in outlined.waiting_on else None
    return replace(
        outlined,
        you=seat,
        legal_actions=() if mover is None else rules.legal_actions(state, mover),
        pick=None if mover is None else rules.pick(state, mover),
        state=None if state is None else rules.view(state, seat),
        events=events(session, entries, seat),
    )


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
