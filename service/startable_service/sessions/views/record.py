"""The Record of a finished game, and its replay."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from startable_engine import IllegalMove, InvalidSetup, Outcome
from startable_engine.hosting import GAMES, BaseOptions
from startable_service.sessions.commands.requests import (
    Move,
    Name,
    SeatNumber,
    Seed,
    moves_type,
    seats_type,
)
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.per_game import per_game, union
from startable_service.sessions.model.played_by import Mover, beginning, movers
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session

RECORD_FORMAT: Literal[1] = 1


class RecordSeat(Struct, frozen=True):
    """A seat as it was at the start."""

    name: Name | None = None
    """The name as it was sent. A seat that was given none, such as a bot's, may have `null`."""
    bot: str | None = None
    """The bot that played the seat, or `null` for a person."""


class RecordSetup(Struct, frozen=True, kw_only=True, tag_field="game"):
    """A Setup, ready to post to create, with the seats as they were at the start."""

    seats: Sequence[RecordSeat]
    options: BaseOptions
    first_seat: SeatNumber
    """The seat that started."""
    seed: Seed
    """What every shuffle came from."""


class Record(Struct, frozen=True, kw_only=True, tag_field="game"):
    """A whole game, with the bots' and clocks' moves.

    Create a session from `setup` and any prefix of `moves` to reopen the game at that position.
    """

    format: Literal[1]
    """The version of the record's own layout."""
    setup: RecordSetup
    moves: Sequence[Move]
    """Every move, in the order in which they were made."""
    outcome: Outcome
    played_by: Sequence[Mover] = ()  # a record that someone saved may lack it
    """Who made each of `moves`. One supplied at creation counts as made by whoever had the seat."""


class Mismatch(Exception):
    """A record's moves are illegal, or do not give its outcome."""


_SETUPS = per_game(
    RecordSetup, lambda g: [("seats", seats_type(g, RecordSeat)), ("options", g.Options)]
)
RECORDS = per_game(Record, lambda g: [("setup", _SETUPS[g.INFO.id]), ("moves", moves_type(g))])
if TYPE_CHECKING:
    AnyRecord = Record
else:
    AnyRecord = union(RECORDS.values())


def record(session: Session, log: Sequence[Entry], options: BaseOptions) -> Record:
    outcome = session.game.outcome(session.dealt) if session.status == "finished" else None
    if outcome is None:
        raise Refusal("not_finished", "The record shows every secret, so it waits for the end.")
    setup = _SETUPS[session.game_id](
        seats=[RecordSeat(name, bot) for name, bot in beginning(log)[1].seats],
        options=options,
        first_seat=session.first_seat,
        seed=session.seed,
    )
    moves = [Move(*entry.move) for entry in log if entry.move]
    played_by = [mover for _, mover in movers(log)]
    return RECORDS[session.game_id](
        format=RECORD_FORMAT, setup=setup, moves=moves, outcome=outcome, played_by=played_by
    )


def replay(game_id: str, record: Record) -> None:
    """Play a record through, and raise `Mismatch` at the first thing that is wrong."""
    game, setup = GAMES[game_id], record.setup
    try:
        state, _ = game.start(len(setup.seats), setup.seed, setup.options, setup.first_seat)
    except InvalidSetup as error:
        raise Mismatch(f"The setup cannot be dealt: {error}") from None
    for index, move in enumerate(record.moves):
        try:
            state, _ = game.play(state, move.seat, move.action)
        except IllegalMove as error:
            where = f"moves[{index}], by seat {move.seat},"
            raise Mismatch(f"{where} is illegal ({error.code}): {error.detail}") from None
    outcome = game.outcome(state)
    if outcome is None:
        raise Mismatch(f"The game is not over after its {len(record.moves)} moves.")
    if len(record.played_by) not in (0, len(record.moves)):
        raise Mismatch(
            f"played_by has {len(record.played_by)} items for {len(record.moves)} moves."
        )
    for field in Outcome.__struct_fields__:
        claimed, replayed = list(getattr(record.outcome, field)), list(getattr(outcome, field))
        if claimed != replayed:
            raise Mismatch(f"outcome.{field} is {claimed}, but the moves give {replayed}.")
