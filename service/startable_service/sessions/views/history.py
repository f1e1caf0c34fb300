"""A session's past, found by playing its log again."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from startable_engine.hosting import BaseOptions, with_item
from startable_service.sessions.model.log import ClockChanged, Entry, Rematched, Renamed, Reseated
from startable_service.sessions.model.played_by import beginning
from startable_service.sessions.model.session import OpenDecision, Session


def past(present: Session, log: Sequence[Entry], options: BaseOptions) -> Iterator[Session]:
    """The session at each version from the deal on, given its whole log.

    Only the fields that a View shows are rebuilt.
    """
    if present.status == "lobby":
        return
    game, (dealt, began) = present.game, beginning(log)
    state, _ = game.start(len(began.seats), present.seed, options, present.first_seat)
    seats = tuple(
        replace(seat, name=name, bot=bot)
        for seat, (name, bot) in zip(present.seats, began.seats, strict=True)
    )
    later_notes = (note for entry in log[dealt + 1 :] for note in entry.notes)
    earlier_clocks = (n.previous_seconds for n in later_notes if isinstance(n, ClockChanged))
    move_seconds, rematch = next(earlier_clocks, present.move_seconds), None
    for version in range(dealt + 1, present.version):
        # The log keeps no times, so past decisions have no `deadline` or `replaceable_at`.
        decisions = tuple([OpenDecision(seat, version, None) for seat in game.waiting_on(state)])
        yield replace(
            present,
            version=version,
            seats=seats,
            state=state,
            decisions=decisions,
            move_seconds=move_seconds,
            rematch=rematch,
        )
        following = log[version]
        if following.move:
            state, _ = game.play(state, *following.move)
        for note in following.notes:
            match note:
                case Reseated(number, name, bot) | Renamed(number, name, bot):
                    seats = with_item(seats, number, replace(seats[number], name=name, bot=bot))
                case ClockChanged(seconds):
                    move_seconds = seconds
                case Rematched(id):
                    rematch = id
    yield present
