"""Makes the Views of one snapshot."""

from collections.abc import Iterable, Iterator

from startable_engine import Event
from startable_engine.hosting import Language
from startable_service.referee.heavy_work import in_slices
from startable_service.referee.repository.snapshot import FEW_ENTRIES, Snapshot
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.views.events import redacted, worded
from startable_service.sessions.views.view import View, render, shared_part


class Renderer:
    """Many streams may share one of these, so what is the same for them is made only once."""

    def __init__(self, snapshot: Snapshot, until: int | None = None) -> None:
        """Its Views have the events of the snapshot's entries, up to the version `until`."""
        self.snapshot, self._until = snapshot, until
        self._shared_parts: dict[Language | None, View] = {}
        self._worded_events: list[tuple[object, list[Event]]] = []

    async def view(self, viewer: Viewer) -> View:
        session, entries, language = self.snapshot.session, self.snapshot.entries, viewer.language
        visible = redacted(session, entries, viewer.seat)
        if len(entries) > FEW_ENTRIES:
            events = (await in_slices(self._worded(visible, language)))[::-1]
        else:
            events = self._few_events(list(visible), language)
        if (shared := self._shared_parts.get(language)) is None:
            shared = self._shared_parts[language] = shared_part(session, language)
        return render(session, viewer, events, shared)

    def _few_events(self, visible: list[list[Event]], language: Language | None) -> list[Event]:
        """Most moves hide nothing, and seats that may know the same facts get the same events."""
        key = visible, language
        for cached_key, events in self._worded_events:
            if cached_key == key:
                return events
        events = list(self._worded(visible, language))[::-1]
        self._worded_events.append((key, events))
        return events

    def _worded(self, visible: Iterable[list[Event]], language: Language | None) -> Iterator[Event]:
        snapshot = self.snapshot
        return worded(
            snapshot.session,
            snapshot.entries,
            visible,
            language or "en",
            snapshot.bot_finished_seats,
            self._until,
        )
