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
    """Who sits in a seat."""

    seat: int
    """The seat's number, from 0."""
    name: str | None
    """The name exactly as it was sent, or `null` if the seat is open. Show `label` instead."""
    bot: str | None
    """The bot that plays the seat, or `null` if none does. A person may still hold its token."""
    open: bool
    """Whether someone may take the seat with the invite."""
    label: str | None
    """The name to show: trimmed, visible, and unlike the others. It is `null` if the seat is open.

    A blank name becomes `Player 2`. If names differ only in case, width or spacing, the lowest seat
    keeps its own and the others are numbered, as in `Aya (2)`.
    """


class Deal(Struct, frozen=True):
    """Shows that the deal was fixed at creation, though not that it was chosen fairly."""

    seed_supplied: bool
    """Whether the creator chose the deal, and so may know every hand. Tell the players if so."""
    commitment: str | None
    """The hex SHA-256 of the seed. A supplied seed has `null`, since a short one can be guessed."""
    seed: str | None
    """It is `null` until the game is finished."""


class AppView(Struct, frozen=True):
    """What an app keeps with its session."""

    name: str
    """The app's name in the operator's settings."""
    group: str | None
    """The app's own id for where the table is, or `null` if it gave none."""
    metadata: Mapping[str, str]
    """What the app sent at creation."""
    players: Sequence[str | None]
    """The app's own id for each seat's person, or `null`. It stays after they leave a game."""
    language: Language
    """The language of the session's webhooks."""


class View(Struct, frozen=True, kw_only=True, tag_field="game"):
    """The session as the caller may see it, what they may do now, and what they have missed."""

    id: str
    status: Status
    version: int
    """It is 1 at creation, and rises by one with each move or other change. Send it as `seen`."""
    seats: Sequence[Seat]
    you: int | None
    """The caller's seat, or `null` if they have none."""
    waiting_on: Sequence[int]
    """The seats that may move."""
    legal_actions: Sequence[BaseAction]
    """The caller's moves, any of which can be posted as it is. They keep their order in a decision.

    It is empty if the caller may not move, or if `pick` describes the move.
    """
    pick: Pick | None
    """The move that the caller must compose, or `null` if there is none."""
    state: BaseTable | None
    """The table, with the secrets of the caller's own seat alone. It is `null` in the lobby."""
    events: Sequence[Event]
    """What happened after the version `seen`, oldest first.

    Without `seen`, a read has none, and a change has those that it caused.
    """
    outcome: Outcome | None
    """The result, or `null` until the game is finished."""
    deal: Deal
    move_seconds: int | None
    """The time for each decision, or `null` for no clock. A pause leaves it as it is."""
    deadline: datetime | None
    """When the first open decision runs out of time. It is `null` while no clock is running."""
    expires_at: datetime
    """When the session will be deleted, unless a change puts that off. It never moves earlier."""
    rematch: str | None
    """The id of the next game's session, or `null` until the host makes it."""
    rewound: bool = False
    """Whether the store has lost a version that the caller had, as after a restore from a backup.

    `events` is then empty. Forget the events that you have, and read again with `seen=0`.
    """
    text: Text | None = None
    """It is `null` unless the request has a `language`."""
    app: AppView | None = None
    """Only an app's key and its webhooks see this. For everyone else it is `null`."""
    private: bool
    """Whether watching needs a token."""
    replace_after: int | None
    """After a decision has been open for this many seconds, others may hand its seat to a bot.

    It is `null` if the table does not allow that.
    """
    replaceable_at: datetime | None
    """When `replace_after` first allows that. It is `null` while no such wait is running."""
    paused_at: datetime | None
    """When the host paused the game, or `null` if it is not paused."""
    created_at: datetime | None
    """It is `null` for a session that was stored without this time."""
    finished_at: datetime | None
    """It is `null` until the game ends, and for a game that was stored without this time."""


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
    status = session.status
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
        deadline=_time(session.deadline),
        expires_at=as_datetime(session.expires_at),
        rematch=session.rematch,
        private=session.private,
        replace_after=session.replace_after,
        replaceable_at=_time(session.replaceable_at),
        paused_at=_time(session.paused_at),
        created_at=_time(session.created_at),
        finished_at=_time(session.finished_at),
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


def _time(milliseconds: int | None) -> datetime | None:
    return as_datetime(milliseconds) if milliseconds else None


def as_datetime(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
