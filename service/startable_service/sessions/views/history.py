"""A session's past, found by playing its log again."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from startable_engine.hosting import BaseOptions, BaseState, with_item
from startable_service.sessions.model.log import (
    ClockChanged,
    Entry,
    Note,
    Paused,
    Rematched,
    Renamed,
    Reseated,
    Resumed,
)
from startable_service.sessions.model.played_by import beginning
from startable_service.sessions.model.session import OpenDecision, Session


def past(present: Session, log: Sequence[Entry], options: BaseOptions) -> Iterator[Session]:
    """The session at each version from the deal on, given its whole log.

    Only the fields that a View shows are rebuilt.
    """
    if present.status == "lobby":
        return
    then = _when_dealt(present, log, options)
    for entry in log[then.version :]:
        yield then
        state = present.game.play(then.dealt, *entry.move)[0] if entry.move else then.dealt
        for note in entry.notes:
            then = _after_note(then, note)
        then = _at(then, then.version + 1, state)
        if entry.final:
            then = replace(then, finished_at=present.finished_at, paused_at=None)
    yield present


def _when_dealt(present: Session, log: Sequence[Entry], options: BaseOptions) -> Session:
    dealt, began = beginning(log)
    seats = tuple(
        replace(seat, name=name, bot=bot)
        for seat, (name, bot) in zip(present.seats, began.seats, strict=True)
    )
    then = replace(present, seats=seats, rematch=None, paused_at=None, finished_at=None)
    later_notes = [note for entry in log[dealt + 1 :] for note in entry.notes]
    for note in reversed(later_notes):
        if isinstance(note, ClockChanged):
            wait = note.previous_replace_after if note.replace_after else then.replace_after
            then = replace(then, move_seconds=note.previous_seconds, replace_after=wait)
    state, _ = present.game.start(len(seats), present.seed, options, present.first_seat)
    return _at(then, dealt + 1, state)


def _at(session: Session, version: int, state: BaseState) -> Session:
    """The log keeps no deadlines, so past decisions have none."""
    decisions = [OpenDecision(seat, version, None) for seat in session.game.waiting_on(state)]
    return replace(session, version=version, state=state, decisions=tuple(decisions))


def _after_note(session: Session, note: Note) -> Session:
    match note:
        case Reseated(number, name, bot) | Renamed(number, name, bot):
            seat = replace(session.seats[number], name=name, bot=bot)
            return replace(session, seats=with_item(session.seats, number, seat))
        case ClockChanged(seconds, replace_after=wait):
            wait = wait or session.replace_after
            return replace(session, move_seconds=seconds, replace_after=wait)
        case Paused(at):
            return replace(session, paused_at=at)
        case Resumed():
            return replace(session, paused_at=None)
        case Rematched(id):
            return replace(session, rematch=id)
    return session
