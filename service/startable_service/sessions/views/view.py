"""The View: a session as one caller may see it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from startable_engine import Event, Outcome, Pick
from startable_engine.hosting import AnyGame, BaseAction, BaseTable, Language
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.per_game import per_game, union
from startable_service.sessions.model.session import Seat as StoredSeat
from startable_service.sessions.model.session import Session, Status
from startable_service.sessions.views.events import event_type
from startable_service.sessions.views.text import Text, text
from startable_service.sessions.words.labels import labels


class Seat(Struct, frozen=True):
    """Who sits in a seat. An open one has no name.

    `name` is as it was sent. Show `label`: it is trimmed, visible and unlike the other seats'.
    """

    seat: int
    name: str | None
    bot: str | None
    open: bool
    label: str | None = None


class Deal(Struct, frozen=True):
    """Shows that the deal was fixed at creation, though not that it was chosen fairly.

    `commitment` is the hex SHA-256 of the `seed`, which appears once the game is finished. If the
    creator supplied the seed they know the deal, and there is no commitment.
    """

    seed_supplied: bool
    commitment: str | None
    seed: str | None


class AppView(Struct, frozen=True):
    """What an app keeps with its session. Only its key and its webhooks see this.

    `players` has the app's own id for each seat's person. `language` is that of its webhooks.
    """

    name: str
    group: str | None
    metadata: Mapping[str, str]
    players: Sequence[str | None]
    language: Language = "en"


class View(Struct, frozen=True, kw_only=True, tag_field="game"):
    """The session as the caller may see it, what they may do now, and what they have missed.

    `you` is the caller's seat, and `waiting_on` lists the seats that may move. Post any of
    `legal_actions` as it is, or compose the move that `pick` describes. `version` rises by one with
    each change: send the last that you have as `seen`, and `events` holds all that came after it.
    `text` comes only with `language`. `rewound` is true on a stream's first message after the store
    has lost a version that the stream had sent: read again with `seen=0`. From `replaceable_at` on,
    a player may hand a seat that the table is waiting for to a bot.
    """

    id: str
    status: Status
    version: int
    seats: Sequence[Seat]
    you: int | None
    waiting_on: Sequence[int]
    legal_actions: Sequence[BaseAction]
    pick: Pick | None
    state: BaseTable | None
    events: Sequence[Event]
    outcome: Outcome | None
    deal: Deal
    move_seconds: int | None
    deadline: datetime | None
    expires_at: datetime
    rematch: str | None
    rewound: bool = False
    text: Text | None = None
    app: AppView | None = None
    private: bool = False
    replaceable_at: datetime | None = None


def _fields(game: AnyGame) -> list[Any]:
    many: Any = Sequence
    return [
        ("legal_actions", many[game.Action]),
        ("state", game.Table | None),
        ("events", many[event_type(game)]),
    ]


VIEWS = per_game(View, _fields)
if TYPE_CHECKING:
    AnyView = View
else:
    AnyView = union(VIEWS.values())


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def shared_part(session: Session, language: Language | None) -> View:
    """A View with only the fields that are the same for every caller."""
    status, deadline, replaceable_at = session.status, session.deadline, session.replaceable_at
    return VIEWS[session.game_id](
        id=session.id,
        status=status,
        version=session.version,
        seats=_seats(session.seats, language or "en"),
        you=None,
        waiting_on=[decision.seat for decision in session.decisions],
        legal_actions=(),
        pick=None,
        state=None,
        events=(),
        outcome=session.game.outcome(session.dealt) if status == "finished" else None,
        deal=Deal(
            session.seed_supplied,
            None if session.seed_supplied else commitment(session.seed),
            session.seed if status == "finished" else None,
        ),
        move_seconds=session.move_seconds,
        deadline=None if deadline is None else as_datetime(deadline),
        expires_at=as_datetime(session.expires_at),
        rematch=session.rematch,
        private=session.private,
        replaceable_at=None if replaceable_at is None else as_datetime(replaceable_at),
    )


def render(
    session: Session, viewer: Viewer, events: Sequence[Event] = (), shared: View | None = None
) -> View:
    """To render one session for many viewers, make its `shared_part` once and pass it in."""
    game, state, seat = session.game, session.state, viewer.seat
    shared = shared or shared_part(session, viewer.language)
    mover = seat if seat in shared.waiting_on else None
    return replace(
        shared,
        you=seat,
        legal_actions=() if mover is None else game.legal_actions(session.dealt, mover),
        pick=None if mover is None else game.pick(session.dealt, mover),
        state=None if state is None else game.view(state, seat),
        events=events,
        text=text(session, seat, viewer.language) if viewer.language else None,
        app=_app(session) if viewer.app else None,
    )


@lru_cache(maxsize=2048)  # a session's seats seldom change
def _seats(seats: tuple[StoredSeat, ...], language: Language) -> tuple[Seat, ...]:
    shown = labels(tuple([seat.name for seat in seats]), language)
    return tuple([Seat(n, s.name, s.bot, s.open, shown[n] or None) for n, s in enumerate(seats)])


def _app(session: Session) -> AppView | None:
    if (app := session.app) is None:
        return None
    players = [seat.player for seat in session.seats]
    return AppView(app.name, app.group, app.metadata, players, app.language)


def as_datetime(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
