"""Replay a game's record."""

import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec import Struct

from startable_engine import GAMES
from startable_engine._common import listed
from startable_service.cli.failure import Failure
from startable_service.decoding import BadInput, decode
from startable_service.sessions.record import FORMAT, RECORDS, Mismatch, Record, replay
from startable_service.sessions.view import commitment


class _Format(Struct):
    format: int


class _Game(Struct):
    game: str


class _Setup(Struct):
    setup: _Game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("record", nargs="?", default="-", help="a file, or - for standard input")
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
        f"{GAMES[game].INFO.name}: all {len(record.moves)} moves are legal, with this outcome."
    ]
    standings = zip(record.outcome.ranks, record.outcome.scores, record.setup.seats, strict=True)
    for number, (rank, score, seat) in sorted(enumerate(standings), key=lambda row: row[1][0]):
        lines.append(f"  {rank}. {seat.name or seat.bot} (seat {number}): {score}")
    if promised:
        lines.append("The seed matches the commitment, so the deal was fixed at creation.")
        lines.append("That does not show that the server chose the deal fairly.")
    # A console that lacks a name's script should still show the verdict.
    encoding = sys.stdout.encoding
    print("\n".join(lines).encode(encoding, "backslashreplace").decode(encoding))


def _read(path: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from None


def _parse(data: bytes) -> tuple[str, Record]:
    if (format_ := decode(data, _Format).format) > FORMAT:
        raise Failure(f"the record has format {format_}, and this release reads up to {FORMAT}")
    game = decode(data, _Setup).setup.game
    if game not in RECORDS:
        raise BadInput(f"`setup.game` must be {listed(RECORDS, 'or')}.")
    return game, decode(data, RECORDS[game])
