"""How far a session's deliveries have got, and what is due next.

All of it is pure: the time, new ids and random numbers are passed in.
"""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.session import OpenDecision, Session

ATTEMPT_SECONDS = 15
_MAX_VERSIONS = 50  # in one message
_SECONDS_TO_SAVE_RESULT = 2
_FIRST_PAUSE_MS = 1000
_LONGEST_PAUSE_MS = 600_000


class Pending(Struct, frozen=True, array_like=True):
    """The message that is being delivered. It is stored before it is first sent."""

    id: str
    last: int  # the last version that it covers; a reminder is for decisions opened by then
    reminder: bool = False
    failures: int = 0
    not_before: int = 0  # the end of an attempt's lease, or of the pause after a failure
    first_attempt_at: int = 0  # 0 until then


class Progress(Struct, frozen=True, array_like=True, omit_defaults=True):
    """This and `Pending` are stored by position, so add new fields last, with defaults."""

    delivered: int = 0  # the last version that the receiver has
    pending: Pending | None = None
    reminded: int = 0  # the version that opened the last decision to have had its reminder
    stopped: bool = False  # the receiver answered 410

    def pack(self) -> bytes:
        return b"" if self == Progress() else msgspec.msgpack.encode(self)

    def must_wait(self, now: int) -> bool:
        return self.pending is not None and now < self.pending.not_before

    def after_success(self) -> "Progress":
        assert self.pending
        if self.pending.reminder:
            return replace(self, pending=None, reminded=self.pending.last)
        return replace(self, pending=None, delivered=self.pending.last)

    def after_failure(self, now: int, retry_after_ms: int, jitter: float) -> "Progress":
        """Schedule the retry. `jitter` is from 0 to 1, and shortens the pause by up to a third."""
        assert self.pending
        failures = self.pending.failures
        pause = min(_FIRST_PAUSE_MS << min(failures, 20), _LONGEST_PAUSE_MS) * (1 - jitter / 3)
        not_before = now + max(round(pause), retry_after_ms)
        return replace(
            self, pending=replace(self.pending, failures=failures + 1, not_before=not_before)
        )


class Plan(Struct, frozen=True):
    """The progress to store, and whether to send its pending message afterwards."""

    progress: Progress
    due: int | None  # when the session is next due in its outbox, unless it changes first
    send: bool = False


def unpack(data: bytes) -> Progress:
    return msgspec.msgpack.decode(data, type=Progress) if data else Progress()


def plan_delivery(
    progress: Progress, session: Session, undelivered: Sequence[Entry], now: int, new_id: str
) -> Plan:
    """`undelivered` is the log after the version `progress.delivered`."""
    if progress.stopped:
        return Plan(progress, due=None)
    if (pending := progress.pending) and progress.must_wait(now):
        return Plan(progress, due=pending.not_before)

    # Forget a reminder once its decisions are made. The progress is then usually just `delivered`,
    # which the sender can guess after a commit, and so need not read.
    if all(decision.opened > progress.reminded for decision in session.decisions):
        progress = replace(progress, reminded=0)
    reminders = upcoming_reminders(progress, session, now)
    if pending and pending.reminder and all(d.opened > pending.last for d in reminders):
        pending = None  # its decisions have been made, or their clock has gone

    if pending is None:
        skipped = next((n for n, e in enumerate(undelivered) if _has_events(e)), len(undelivered))
        progress = replace(progress, delivered=progress.delivered + skipped, pending=None)
        if progress.delivered < session.version:
            pending = Pending(new_id, min(session.version, progress.delivered + _MAX_VERSIONS))
        elif due_now := [d.opened for d, due in reminders.items() if due <= now]:
            pending = Pending(new_id, max(due_now), reminder=True)
        else:
            return Plan(progress, due=min(reminders.values(), default=None))

    first_attempt_at = pending.first_attempt_at or now
    # No other replica starts an attempt until this one's result is saved, or its lease has ended.
    lease_ms = (ATTEMPT_SECONDS + _SECONDS_TO_SAVE_RESULT) * 1000
    leased = replace(pending, not_before=now + lease_ms, first_attempt_at=first_attempt_at)
    return Plan(replace(progress, pending=leased), leased.not_before, send=True)


def upcoming_reminders(progress: Progress, session: Session, now: int) -> dict[OpenDecision, int]:
    """The open decisions that have not had their reminder, and when each is due."""
    notice = session.app and session.app.remind_seconds
    # The host may have made the clock too short for a reminder, or taken it away.
    if not notice or notice >= (session.move_seconds or 0):
        return {}
    return {
        decision: decision.deadline - notice * 1000
        for decision in session.decisions
        if decision.opened > progress.reminded and decision.deadline and now < decision.deadline
    }


def _has_events(entry: Entry) -> bool:
    return bool(entry.facts or entry.notes or entry.final)
