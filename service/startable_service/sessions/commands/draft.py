"""An unsaved change to a session. Every command works on a `Draft`, one version at a time."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

import startable_engine
from startable_engine import IllegalMove
from startable_engine.hosting import BaseAction, BaseOptions, BaseState
from startable_service.sessions.model.log import Began, Entry, Note
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import OpenDecision, Session

_SHORTEST_PAUSED_LIFE_MS = 30 * 24 * 60 * 60 * 1000


class Draft:
    """The session as it will be, and the log entries that lead there. Nothing is saved yet."""

    def __init__(self, session: Session, now: int, options: BaseOptions | None = None) -> None:
        self.session = session
        self.now = now
        self.options = options  # needed only by a change that may start the game
        self.entries: list[Entry] = []

    def amend(self, **fields: Any) -> None:
        """Change fields of the session without making a version."""
        self.session = replace(self.session, **fields)

    def change(self, *notes: Note, **fields: Any) -> None:
        """Make a version that is not a move. If it leaves no seat open, it starts the game."""
        self.amend(**fields)
        if self.session.state is None and not any(seat.open for seat in self.session.seats):
            self.start(*notes)
        else:
            self.amend(version=self.session.version + 1)
            self.entries.append(Entry(notes=notes))

    def start(self, *notes: Note) -> None:
        """Make the version that deals the game to the seats that are taken."""
        session = self.session
        kept = tuple(number for number, seat in enumerate(session.seats) if not seat.open)
        seats = tuple(session.seats[number] for number in kept)
        first_seat = session.first_seat % len(seats)
        state, facts = session.game.start(len(seats), session.seed, self.options, first_seat)
        self.amend(seats=seats, first_seat=first_seat)
        self._advance(state, mover=None)
        began = Began(kept, tuple((seat.name, seat.bot) for seat in seats))
        self.entries.append(Entry(facts, notes=(*notes, began)))

    def move(self, seat: int, action: BaseAction, *notes: Note) -> None:
        try:
            state, facts = self.session.game.play(self.session.dealt, seat, action)
        except IllegalMove as error:
            raise Refusal(error.code, error.detail) from None
        self._advance(state, mover=seat)
        if final := not self.session.decisions:
            self.amend(finished_at=self.now, paused_at=None)
        self.entries.append(Entry(facts, (seat, action), notes, final))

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

    def bot_to_move(self) -> tuple[int, str] | None:
        for decision in self.session.decisions:
            if bot := self.session.seats[decision.seat].bot:
                return decision.seat, bot
        return None

    def renew(self, life_ms: int) -> None:
        """Put off the session's expiry. Its life begins when the table has finished waiting."""
        session = self.session
        waits = [max(d.deadline or 0, d.replaceable_at or 0) for d in session.decisions]
        if session.paused_at:
            life_ms = max(life_ms, _SHORTEST_PAUSED_LIFE_MS)
        self.amend(expires_at=max(session.expires_at, max([self.now, *waits]) + life_ms))

    def timed_from_now(self, seat: int, opened: int) -> OpenDecision:
        """A decision with both of its waits starting now. A pause has neither."""
        session = self.session
        if session.paused_at:
            return OpenDecision(seat, opened, None)
        deadline, replaceable_at = map(self._after, (session.move_seconds, session.replace_after))
        return OpenDecision(seat, opened, deadline, replaceable_at)

    def _after(self, seconds: int | None) -> int | None:
        return self.now + seconds * 1000 if seconds else None

    def _advance(self, state: BaseState, mover: int | None) -> None:
        session = self.session
        version = session.version + 1
        # A seat that was already waiting still faces the same decision, unless it just moved.
        unchanged = {d.seat: d for d in session.decisions if d.seat != mover}
        decisions = [
            unchanged.get(seat) or self.timed_from_now(seat, version)
            for seat in session.game.waiting_on(state)
        ]
        moves = session.moves + (mover is not None)
        self.amend(version=version, state=state, decisions=tuple(decisions), moves=moves)
