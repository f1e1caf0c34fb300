"""`startable sessions`: list, delete and export."""

import asyncio
import sys
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from startable_engine.hosting import folded
from startable_service.cli.operator.decoding import decode_whole
from startable_service.cli.operator.output import inert, print_json, print_text, sessions, tell
from startable_service.cli.operator.running import command, opened
from startable_service.cli.operator.walk import Walk
from startable_service.failure import Failure
from startable_service.sessions.model import codec
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.session import Session, Status
from startable_service.sessions.views.record import record
from startable_service.sessions.views.view import as_datetime, render
from startable_service.sessions.words.labels import labels
from startable_service.settings import Settings
from startable_service.store.ids import is_id
from startable_service.store.protocol import PartMissing, Store

_HEADINGS = ("ID", "GAME", "STATUS", "CREATED (UTC)", "FINISHED", "EXPIRES", "SEATS")


class _Summary(Struct, frozen=True):
    id: str
    game: str
    status: Status
    app: str | None
    created_at: datetime | None
    finished_at: datetime | None
    expires_at: datetime
    seats: list[str | None]  # their labels; an open seat has none


def list_sessions(settings: Settings, status: Status | None, name: str, as_json: bool) -> None:
    walk, wanted = Walk("Reading"), folded(name)
    found: dict[str, _Summary] = {}

    async def find(store: Store, id: str) -> None:
        if (session := await _load(store, id)) and status in (None, session.status):
            summary = _summary(session)
            if any(wanted in folded(label or "") for label in summary.seats):
                found[id] = summary

    async def find_all() -> None:
        async with opened(settings) as store:
            await walk.visit_each(store.contents, lambda id: find(store, id))

    with command("cannot list the sessions"):
        asyncio.run(find_all())
        oldest_first = sorted(found.values(), key=lambda s: (s.created_at or as_datetime(0), s.id))
        if as_json:
            for summary in oldest_first:
                print_json(summary)
        elif oldest_first:
            _print_table(oldest_first)
        else:
            tell("No session matches." if status or name else "There are no sessions.")
    walk.exit_if_incomplete()


def delete(settings: Settings, typed_ids: Sequence[str]) -> None:
    """Delete all of them or, if one is mistyped or unknown, none."""
    ids = list(dict.fromkeys(id.strip().lower() for id in typed_ids))
    if mistyped := [id for id in ids if not is_id(id)]:
        raise Failure(
            f"{mistyped[0]!r} is not a session's id; `startable sessions list` shows them"
        )

    async def delete_all() -> None:
        async with opened(settings) as store:
            if unknown := [id for id in ids if not await _exists(store, id)]:
                raise Failure(
                    f"{store.description} has no session {', '.join(unknown)}; nothing was deleted"
                )
            for id in ids:
                await store.delete(id)

    with command("cannot delete the sessions"):
        asyncio.run(delete_all())
    tell(f"Deleted {sessions(len(ids))}.")


def export(settings: Settings) -> None:
    walk = Walk("Exporting", show_progress=not sys.stdout.isatty())
    exported: set[str] = set()

    async def export_one(store: Store, id: str) -> None:
        session = await _load(store, id)
        if not session or session.status != "finished" or id in exported:
            return
        exported.add(id)
        if whole := await store.contents.read_session(id):
            session, log, options = decode_whole(whole)
            view = render(session, Viewer(app=True))
            times = {"created_at": view.created_at, "finished_at": view.finished_at}
            print_json(
                {"id": id, **times, "app": view.app, "record": record(session, log, options)}
            )

    async def export_all() -> None:
        async with opened(settings) as store:
            await walk.visit_each(store.contents, lambda id: export_one(store, id))

    with command("cannot export the sessions"):
        asyncio.run(export_all())
    walk.exit_if_incomplete()


async def _load(store: Store, id: str) -> Session | None:
    stored = await store.load(id)
    return codec.unpack_session(stored.head) if stored else None


async def _exists(store: Store, id: str) -> bool:
    try:
        return await store.load(id) is not None
    except PartMissing:
        return True


def _summary(session: Session) -> _Summary:
    return _Summary(
        session.id,
        session.game_id,
        session.status,
        session.app.name if session.app else None,
        as_datetime(session.created_at) if session.created_at else None,
        as_datetime(session.finished_at) if session.finished_at else None,
        as_datetime(session.expires_at),
        [label or None for label in labels(session.names, "en")],
    )


def _print_table(summaries: list[_Summary]) -> None:
    rows = [_HEADINGS, *map(_row, summaries)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *cells, seats in rows:
        print_text("  ".join([*map(str.ljust, cells, widths), seats]))


def _row(summary: _Summary) -> tuple[str, ...]:
    times = (summary.created_at, summary.finished_at, summary.expires_at)
    return (
        summary.id,
        summary.game,
        summary.status,
        *(f"{time:%Y-%m-%d %H:%M}" if time else "-" for time in times),
        inert(", ".join(label or "(open)" for label in summary.seats)),
    )
