"""Structured logs on standard error: readable on a terminal, and JSON anywhere else."""

import json
import logging
import math
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal, TextIO, cast

import msgspec
import structlog
from msgspec import Struct
from structlog.typing import Processor

_ENCODER = msgspec.json.Encoder()
# Workers share one pipe, where writes of over 4,096 bytes may be interleaved.
_LINES_PER_WRITE = 12  # a request's line has 330 bytes at most
_LEVELS = {"info": logging.INFO, "warning": logging.WARNING}

_log = structlog.get_logger()


class _Output:
    """Standard error, where a write that fails loses its line and harms nothing else.

    A log's reader may exit, or its disk may fill. The code that was logging must carry on.
    """

    def write(self, text: str) -> None:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()

    def flush(self) -> None:
        """Each write has done so."""


_output = cast(TextIO, _Output())


def configure_logs(level: str) -> None:
    processors: list[Processor] = [_as_json]
    if sys.stderr.isatty():
        # The default traceback shows local variables, and so tokens and hands.
        plain = structlog.dev.plain_traceback
        processors = [
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            structlog.dev.ConsoleRenderer(exception_formatter=plain, sort_keys=False),
        ]
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(_output),
        cache_logger_on_first_use=True,
    )

    # Libraries log through the standard module. Their warnings get the same form.
    handler = logging.StreamHandler(_output)
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[strip, *processors]))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


class Line(Struct, omit_defaults=True):
    """An event that is logged too often to pay for structlog's call. Subclass it to add fields."""

    timestamp: datetime
    level: Literal["info", "warning"]
    event: str


def log_together(lines: Sequence[Line]) -> None:
    """Log lines that were made in the same moment. As JSON, they share a few large writes."""
    if not _log.is_enabled_for(logging.INFO):
        lines = [line for line in lines if _log.is_enabled_for(_LEVELS[line.level])]
    if structlog.get_config()["processors"] != [_as_json]:
        for line in lines:
            fields = msgspec.to_builtins(line)
            del fields["timestamp"], fields["level"]  # structlog adds its own
            _log.log(_LEVELS[line.level], **fields)
        return
    for start in range(0, len(lines), _LINES_PER_WRITE):
        _output.write(_ENCODER.encode_lines(lines[start : start + _LINES_PER_WRITE]).decode())


class Throttled:
    """A warning that is logged once in `seconds` at most, with a count of those skipped."""

    def __init__(self, event: str, seconds: float = 10) -> None:
        self._event, self._seconds = event, seconds
        self._quiet_until = -math.inf
        self._skipped = 0

    def warn(self, **fields: object) -> None:
        if (now := time.monotonic()) < self._quiet_until:
            self._skipped += 1
            return
        _log.warning(self._event, **fields, skipped=self._skipped)
        self._quiet_until, self._skipped = now + self._seconds, 0


def short_id(session_id: str) -> str:
    """Enough to find a session's lines. The whole id would let a reader of the log watch it."""
    return session_id[:10]


def _as_json(logger: Any, level: str, event: Any) -> str:
    """Add the time, level and traceback, and encode. It is quicker than a processor for each."""
    if "exc_info" in event:
        event = structlog.processors.format_exc_info(logger, level, event)
    line = {"timestamp": msgspec.to_builtins(datetime.now(UTC)), "level": level, **event}
    # Unlike msgspec, `json` can write text that is not valid Unicode, as an error's may be.
    return json.dumps(line, default=repr, separators=(",", ":"))
