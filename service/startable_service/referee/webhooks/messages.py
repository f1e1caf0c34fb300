"""What a webhook message says."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from startable_service.referee.renderer import Renderer
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.referee.webhooks.progress import Progress, upcoming_reminders
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.log import Entry, RanOut, Reseated
from startable_service.sessions.model.session import OpenDecision
from startable_service.sessions.views.view import AnyView


class WebhookData(Struct, frozen=True, kw_only=True):
    """What happened, and whom to prompt."""

    events: Sequence[Any]
    """What happened since the last message, as a spectator sees it. A reminder has none."""
    seats: Sequence[int]
    """The seats whose people should be prompted or reminded."""
    turn_started: Sequence[int]
    """`seats` without those who opened the decision with their own move. A reminder has none.

    So it names a person once for each turn.
    """
    session: AnyView
    """The present View for the app's key. It has no events, and may be ahead of `events`."""


class WebhookMessage(Struct, frozen=True):
    """A change to one of an app's sessions, or a reminder that a deadline is near."""

    type: Literal["session.changed", "session.reminder"]
    timestamp: datetime
    """The time of the message's first attempt."""
    data: WebhookData


async def compose(progress: Progress, snapshot: Snapshot, now: int) -> WebhookMessage:
    """Write the pending message. The snapshot's entries are those after `progress.delivered`."""
    session, pending = snapshot.session, progress.pending
    assert session.app
    assert pending
    viewer = Viewer("host", app=True, language=session.app.language)
    # Only people are ever waited for, since bots move in the commit that gives them a decision.
    # A decision that opened after this message's versions is left for a later message.
    decisions = [d for d in session.decisions if d.opened <= pending.last]
    if pending.reminder:
        view = await Renderer(replace(snapshot, entries=())).view(viewer)
        reminders = upcoming_reminders(progress, session, now)
        prompted, turn_started = [d for d in decisions if d in reminders], []
    else:
        view = await Renderer(snapshot, until=pending.last).view(viewer)
        reseated = _reseated_in(snapshot.entries[: pending.last - progress.delivered])
        prompted = [d for d in decisions if d.opened > progress.delivered or d.seat in reseated]
        turn_started = [d for d in prompted if not _opened_by_own_move(d, snapshot)]
    return WebhookMessage(
        "session.reminder" if pending.reminder else "session.changed",
        datetime.fromtimestamp(pending.first_attempt_at / 1000, UTC),
        WebhookData(
            events=view.events,
            seats=[d.seat for d in prompted],
            turn_started=[d.seat for d in turn_started],
            session=replace(view, events=()),
        ),
    )


def _opened_by_own_move(decision: OpenDecision, snapshot: Snapshot) -> bool:
    """Whether the person who faces a decision made the move that opened it."""
    versions_since = snapshot.session.version - decision.opened
    if versions_since >= len(snapshot.entries):
        return False  # it opened before this message, which prompts the seat for a newcomer
    opening, *later = snapshot.entries[-1 - versions_since :]
    return (
        opening.move is not None
        and opening.move[0] == decision.seat
        and RanOut(decision.seat) not in opening.notes
        and decision.seat not in _reseated_in(later)
    )


def _reseated_in(entries: Sequence[Entry]) -> set[int]:
    return {note.seat for entry in entries for note in entry.notes if isinstance(note, Reseated)}
