"""Replay a game's record."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from startable_engine.hosting import GAMES, listed
from startable_service.decoding import BadInput, decode
from startable_service.failure import Failure
from startable_service.sessions.model.played_by import finished_by_bots
from startable_service.sessions.views.record import RECORD_FORMAT, RECORDS, Mismatch, Record, replay
from startable_service.sessions.views.view import commitment
from startable_service.sessions.words.labels import labels
from startable_service.settings import user_path


class _Format(Struct):
    format: int


class _Game(Struct):
    game: str


class _Setup(Struct):
    setup: _Game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "record", nargs="?", default="-", type=user_path, help="a file, or - for standard input"
    )
    parser.add_argument("--commitment", metavar="HEX", help="the View's `deal.commitment`")


def run(arguments: Namespace) -> None:
    path, promised = arguments.record, arguments.commitment
    if promised is not None and not re.fullmatch(
        r"[0-9a-f]{64}", promised := promised.strip().lower()
    ):
        raise Failure("--commitment must be the 64 hex digits of the View's `deal.commitment`")
    try:
        game, record = _parse(_read(path))
        replay(game, record)
    except BadInput as error:
        raise Failure(f"{'the input' if path == '-' else path} is not a record. {error}") from None
    except Mismatch as error:
        raise Failure(str(error)) from None
    if promised and promised != (actual := commitment(record.setup.seed)):
        raise Failure(f"The seed does not match the commitment: its SHA-256 is {actual}.")

    lines = [
        f"{GAMES[game].INFO.name}: all {len(record.moves)} moves are legal, with this outcome.",
        *_standings(record),
    ]
    if promised:
        lines.append("The seed matches the commitment, so the deal was fixed at creation.")
        lines.append("That does not show that the server chose the deal fairly.")
    # A console that lacks a name's script should still show the verdict.
    encoding = sys.stdout.encoding
    print("\n".join(lines).encode(encoding, "backslashreplace").decode(encoding))


def _standings(record: Record) -> Iterator[str]:
    seats, outcome = record.setup.seats, record.outcome
    shown = labels(tuple(seat.name or seat.bot or "" for seat in seats), "en")
    for number in sorted(range(len(seats)), key=outcome.ranks.__getitem__):
        rank, score = outcome.ranks[number], outcome.scores[number]
        yield f"  {rank}. {shown[number]} (seat {number}): {score}"
    moves = zip((move.seat for move in record.moves), record.played_by, strict=False)
    for number in finished_by_bots([seat.bot for seat in seats], moves):
        yield f"A bot finished the game for {shown[number]} (seat {number})."


def _read(path: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == Path("-") else path.read_bytes()
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None


def _parse(data: bytes) -> tuple[str, Record]:
    if (format_ := decode(data, _Format).format) > RECORD_FORMAT:
        raise Failure(f"the record has format {format_}; this release reads up to {RECORD_FORMAT}")
    game = decode(data, _Setup).setup.game
    if game not in RECORDS:
        raise BadInput(f"`setup.game` must be {listed(RECORDS, 'or')}.")
    return game, decode(data, RECORDS[game])
