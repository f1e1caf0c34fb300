"""From log entries to the events that one viewer is told."""

from collections.abc import Sequence
from typing import Any, get_args

from msgspec.structs import asdict

from startable_engine import GAMES, Event, Outcome
from startable_engine._common import listed
from startable_service.sessions import log
from startable_service.sessions.per_game import subclass, union
from startable_service.sessions.session import AnyGame, Session


class SeatChanged(Event, frozen=True, tag="seat_changed"):
    """A seat changed hands. `token_replaced` means that the host issued it a new token."""

    seat: int
    name: str | None
    bot: str | None
    open: bool
    token_replaced: bool


class Started(Event, frozen=True, tag="started"):
    """The game began. `previous_seats` has each seat's number in the lobby."""

    previous_seats: tuple[int, ...]


class TimedOut(Event, frozen=True, tag="timed_out"):
    """A seat's time ran out. The move made for it follows."""

    seat: int


class Finished(Event, frozen=True, tag="finished"):
    """The game ended."""

    outcome: Outcome


class RematchCreated(Event, frozen=True, tag="rematch_created"):
    """The host made a rematch, where the same tokens work."""

    id: str


def _versioned(prefix: str, *events: type[Event]) -> dict[type[Event], Any]:
    """The engine knows no versions, so each event gets a twin that carries one."""
    return {e: subclass(e, f"{prefix}{e.__name__}Event", [("version", int)]) for e in events}


_OF_SESSIONS = _versioned("", SeatChanged, Started, TimedOut, Finished, RematchCreated)
_VERSIONED = {
    id: _OF_SESSIONS | _versioned(id.title(), *get_args(game.Event)) for id, game in GAMES.items()
}


def event_type(game: AnyGame) -> Any:
    return union(_VERSIONED[game.INFO.id].values())


def events(
    session: Session[Any], entries: Sequence[log.Entry[Any, Any]], viewer: int | None
) -> list[Event]:
    """Tell `entries`, which must run up to the session's present version."""
    versioned = _VERSIONED[session.game]
    names = [seat.name or "" for seat in session.seats]
    told: list[Event] = []
    # Walk backwards, undoing each change of name, so that every event has the names of its time.
    for age, entry in enumerate(reversed(entries)):
        for event in reversed(_tell(session, entry, viewer, names)):
            told.append(versioned[type(event)](**asdict(event), version=session.version - age))
        for note in entry.notes:
            # A lobby may have had more seats. Its events need no names but their own.
            if isinstance(note, log.SeatChanged) and note.seat < len(names):
                names[note.seat] = note.previous_name or ""
    told.reverse()
    return told


def _tell(
    session: Session[Any], entry: log.Entry[Any, Any], viewer: int | None, names: list[str]
) -> list[Event]:
    rules = session.rules
    told = [_tell_note(note, names) for note in entry.notes]
    told += [rules.tell(session.state, fact, viewer, names) for fact in entry.facts]
    if entry.final and (outcome := rules.outcome(session.state)):
        winners = listed(names[seat] for seat in outcome.winners)
        verb = "wins" if len(outcome.winners) == 1 else "share the win"
        told.append(Finished(outcome, text=f"The game is over, and {winners} {verb}."))
    return told


def _tell_note(note: log.Note, names: list[str]) -> Event:
    match note:
        case log.SeatChanged(seat, name, bot, token_replaced):
            return SeatChanged(seat, name, bot, name is None, token_replaced, text=_seat_text(note))
        case log.Started(previous_seats):
            return Started(previous_seats, text=f"The game starts with {listed(names)}.")
        case log.TimedOut(seat):
            return TimedOut(seat, text=f"{names[seat]} ran out of time.")
        case log.RematchCreated(id):
            return RematchCreated(id, text="A rematch is ready.")


def _seat_text(change: log.SeatChanged) -> str:
    if change.name is None:
        return f"{change.previous_name} leaves the table."
    if change.token_replaced:
        renamed = change.previous_name not in (None, change.name)
        seat = f"{change.previous_name}'s seat and " if renamed else ""
        return f"The host gives {change.name} {seat}a new token."
    if change.previous_name is None:
        return f"{change.name} joins the table."
    if change.bot:
        return f"The {change.bot} bot plays for {change.name}."
    return f"{change.name} is back."
