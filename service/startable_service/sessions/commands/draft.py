"""An unsaved change to a session. Every command works on a `Draft`, one version at a time."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

import startable_engine
from startable_engine import IllegalMove
from startable_engine.hosting import BaseAction, BaseOptions, BaseState
from startable_service.sessions.model.formats import needs_format_3
from startable_service.sessions.model.log import Began, Entry, Note
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import OpenDecision, Session

# A session outlives its last deadline by this much, so that a replica has time to fire it.
_DEADLINE_GRACE_MS = 60_000


class Draft:
    """The session as it will be, and the log entries that lead there. Nothing is saved yet."""

    def __init__(self, session: Session, now: int, options: BaseOptions | None = None) -> None:
        self.session = session
        self.now = now
        self.options = options  # needed only by a change that may start the game
        self.entries: list[Entry] = []

    def change(self, *notes: Note, **fields: Any) -> None:
        """Make a version that is not a move. If it leaves no seat open, it starts the game."""
        session = replace(self.session, version=self.session.version + 1, **fields)
        if session.state is None and not any(seat.open for seat in session.seats):
            self.start(*notes, **fields)
        else:
            self.session = session
            self._log_change(Entry(notes=notes))

    def start(self, *notes: Note, **fields: Any) -> None:
        """Make the version that deals the game to the seats that are taken."""
        session = replace(self.session, **fields)
        kept = tuple(number for number, seat in enumerate(session.seats) if not seat.open)
        seats = tuple(session.seats[number] for number in kept)
        first_seat = session.first_seat % len(seats)
        state, facts = session.game.start(len(seats), session.seed, self.options, first_seat)
        self.session = replace(session, seats=seats, first_seat=first_seat)
        self._advance(state, mover=None)
        began = Began(kept, tuple((seat.name, seat.bot) for seat in seats))
        self._log_change(Entry(facts, notes=(*notes, began)))

    def move(self, seat: int, action: BaseAction, *notes: Note) -> None:
        try:
            state, facts = self.session.game.play(self.session.dealt, seat, action)
        except IllegalMove as error:
            raise Refusal(error.code, error.detail) from None
        self._advance(state, mover=seat)
        self.entries.append(Entry(facts, (seat, action), notes, final=not self.session.decisions))

    def move_by_bot(self, seat: int, bot: str, *notes: Note) -> None:
        session = self.session
        # Seeded by the move's number, not the version, so that lobby traffic changes no choice.
        rng = Random(f"{session.seed}:bot:{session.moves}:{seat}")
        known = startable_engine.decision(session.game, session.dealt, seat)
        self.move(seat, session.game.BOTS[bot](known, rng), *notes)

    def bots_moves(self) -> Iterator[None]:
        """Let the bots move until a person must. Each move is a step, to share the event loop."""
        while turn := self.bot_to_move():
            self.move_by_bot(*turn)
            yield

    def renew(self, ttl_ms: int) -> None:
        """Put off the session's expiry."""
        session, idle_from = self.session, self.now
        if session.format_3:  # a slow game must not expire while it waits for a player
            idle_from = max(idle_from, session.deadline or 0, session.replaceable_at or 0)
        expires_at = idle_from + ttl_ms
        for decision in session.decisions:
            if decision.deadline:
                expires_at = max(expires_at, decision.deadline + _DEADLINE_GRACE_MS)
        self.session = replace(session, expires_at=expires_at)

    def after(self, seconds: int | None) -> int | None:
        """The time that is this many seconds from now, or `None` for never."""
        return self.now + seconds * 1000 if seconds else None

    def bot_to_move(self) -> tuple[int, str] | None:
        for decision in self.session.decisions:
            if bot := self.session.seats[decision.seat].bot:
                return decision.seat, bot
        return None

    def _log_change(self, entry: Entry) -> None:
        """Add the entry for a version that is not a move. Only those can need a newer format."""
        self.entries.append(entry)
        if needs_format_3(self.session, entry.notes, self.options):
            self.session = replace(self.session, format_3=True)

    def _advance(self, state: BaseState, mover: int | None) -> None:
        session = self.session
        version = session.version + 1
        times = self.after(session.move_seconds), self.after(session.replace_after)
        # A seat that was already waiting still faces the same decision, unless it just moved.
        unchanged = {d.seat: d for d in session.decisions if d.seat != mover}
        decisions = [
            unchanged.get(seat) or OpenDecision(seat, version, *times)
            for seat in session.game.waiting_on(state)
        ]
        moves = session.moves + (mover is not None)
        self.session = replace(
            session, version=version, state=state, decisions=tuple(decisions), moves=moves
        )
