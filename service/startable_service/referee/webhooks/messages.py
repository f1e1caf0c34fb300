"""What a webhook says."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from startable_service.referee.repository.snapshot import Snapshot
from startable_service.referee.webhooks.progress import Progress, reminders_to_come
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.log import Reseated
from startable_service.sessions.views.view import AnyView


class WebhookData(Struct, frozen=True, kw_only=True):
    """`events` are a spectator's, and `seats` are the people to prompt.

    `session` is the present View for the app's key. It has no events, and may be ahead of these.
    """

    events: Sequence[Any]
    seats: Sequence[int]
    session: AnyView


class WebhookMessage(Struct, frozen=True):
    """A change to one of an app's sessions, or a reminder that a deadline is near."""

    type: Literal["session.changed", "session.reminder"]
    timestamp: datetime
    data: WebhookData


async def compose(progress: Progress, snapshot: Snapshot, now: int) -> WebhookMessage:
    """The pending message. The snapshot's entries are those after `progress.told`."""
    session, pending = snapshot.session, progress.pending
    assert session.app
    assert pending
    viewer = Viewer("host", app=True, language=session.app.language)
    if pending.reminder:
        view = await replace(snapshot, entries=()).view(viewer)
        prompted = list(reminders_to_come(progress, session, now))
    else:
        view = await snapshot.view(viewer, until=pending.last)
        entries = snapshot.entries[: pending.last - progress.told]
        taken = {n.seat for entry in entries for n in entry.notes if isinstance(n, Reseated)}
        prompted = [w for w in session.waiting if w.opened > progress.told or w.seat in taken]
    # Bots have always moved by now. A later decision is for a later message.
    seats = [waiting.seat for waiting in prompted if waiting.opened <= pending.last]
    return WebhookMessage(
        "session.reminder" if pending.reminder else "session.changed",
        datetime.fromtimestamp(now / 1000, UTC),
        WebhookData(events=view.events, seats=seats, session=replace(view, events=())),
    )
