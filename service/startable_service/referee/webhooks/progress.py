"""How far a session's deliveries have got, and what is due when. Time and chance are passed in."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.session import Session, Waiting

ATTEMPT_SECONDS = 15
MAX_VERSIONS = 50  # in one message
# No other replica starts an attempt for this long, unless it hears how this one ended.
_LEASE_MS = (ATTEMPT_SECONDS + 2) * 1000
_FIRST_PAUSE_MS = 1000
_LONGEST_PAUSE_MS = 600_000


class Pending(Struct, frozen=True, array_like=True):
    """The message that is being delivered. It is stored before it is first sent."""

    id: str
    last: int  # the last version that it tells, or whose decisions it is a reminder of
    reminder: bool = False
    failures: int = 0
    not_before: int = 0  # the end of an attempt's lease, or of the pause after it


class Progress(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Stored by position: add new fields last, with defaults."""

    told: int = 0  # the last version that the receiver has
    pending: Pending | None = None
    reminded: int = 0  # the version that opened the last decision to have had its reminder
    ended: bool = False  # the receiver wants no more

    def pack(self) -> bytes:
        return b"" if self == Progress() else msgspec.msgpack.encode(self)

    def must_wait(self, now: int) -> bool:
        return self.pending is not None and now < self.pending.not_before

    def delivered(self) -> "Progress":
        assert self.pending
        if self.pending.reminder:
            return replace(self, pending=None, reminded=self.pending.last)
        return replace(self, pending=None, told=self.pending.last)

    def failed(self, now: int, asked_ms: int, chance: float) -> "Progress":
        """`asked_ms` is the pause that the receiver asked for, and `chance` is from 0 to 1."""
        assert self.pending
        failures = self.pending.failures
        pause = min(_FIRST_PAUSE_MS << min(failures, 20), _LONGEST_PAUSE_MS) * (1 - chance / 3)
        not_before = now + max(round(pause), asked_ms)
        return replace(
            self, pending=replace(self.pending, failures=failures + 1, not_before=not_before)
        )


class Step(Struct, frozen=True):
    """What to store, and then whether to send its pending message."""

    progress: Progress
    due: int | None  # when the session next needs attention, unless it changes first
    send: bool = False


def unpack(data: bytes) -> Progress:
    return msgspec.msgpack.decode(data, type=Progress) if data else Progress()


def next_step(
    progress: Progress, session: Session, untold: Sequence[Entry], now: int, new_id: str
) -> Step:
    """`untold` is the log after `progress.told`."""
    if progress.ended:
        return Step(progress, due=None)
    if (pending := progress.pending) and progress.must_wait(now):
        return Step(progress, due=pending.not_before)

    # Forgotten once it no longer matters, so that the usual progress can be guessed and not read.
    if all(waiting.opened > progress.reminded for waiting in session.waiting):
        progress = replace(progress, reminded=0)
    reminders = reminders_to_come(progress, session, now)
    if pending and pending.reminder and all(w.opened > pending.last for w in reminders):
        pending = None  # its decisions have been made

    if pending is None:
        silent = next((n for n, e in enumerate(untold) if _has_events(e)), len(untold))
        progress = replace(progress, told=progress.told + silent, pending=None)
        if progress.told < session.version:
            pending = Pending(new_id, min(session.version, progress.told + MAX_VERSIONS))
        elif ripe := [w.opened for w, due in reminders.items() if due <= now]:
            pending = Pending(new_id, max(ripe), reminder=True)
        else:
            return Step(progress, due=min(reminders.values(), default=None))

    leased = replace(pending, not_before=now + _LEASE_MS)
    return Step(replace(progress, pending=leased), leased.not_before, send=True)


def reminders_to_come(progress: Progress, session: Session, now: int) -> dict[Waiting, int]:
    """The open decisions that have not had their reminder, and when each is due."""
    if not (session.app and (notice := session.app.remind_seconds)):
        return {}
    return {
        waiting: waiting.deadline - notice * 1000
        for waiting in session.waiting
        if waiting.opened > progress.reminded and waiting.deadline and now < waiting.deadline
    }


def _has_events(entry: Entry) -> bool:
    return bool(entry.facts or entry.notes or entry.final)
