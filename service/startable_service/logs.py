"""Structured logs on standard error: readable on a terminal, and JSON anywhere else."""

import logging
import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog
from structlog.typing import Processor

_ENCODER = msgspec.json.Encoder(enc_hook=repr)
# Workers share a pipe, which keeps a write whole only up to 4,096 bytes.
_HELD_CHARACTERS = 3500

_log = structlog.get_logger()


class _Lines:
    """Where structlog's lines go: to standard error at once, unless they are being held."""

    def __init__(self) -> None:
        self.holding = False
        self._text = ""

    def write(self, line: str) -> None:
        self._text += f"{line}\n"
        if not self.holding or len(self._text) > _HELD_CHARACTERS:
            self.flush()

    debug = info = warning = error = critical = write

    def flush(self) -> None:
        text, self._text = self._text, ""
        sys.stderr.write(text)
        sys.stderr.flush()


_LINES = _Lines()


@contextmanager
def lines_together() -> Iterator[None]:
    """Write the lines that are logged within in as few system calls as will do."""
    _LINES.holding = True
    try:
        yield
    finally:
        _LINES.holding = False
        _LINES.flush()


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
        logger_factory=lambda *names: _LINES,
        cache_logger_on_first_use=True,
    )

    # Libraries log through the standard module. Their warnings get the same form.
    handler = logging.StreamHandler(sys.stderr)
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[strip, *processors]))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


class Throttled:
    """A warning that could come with every request. Its next line counts those left out."""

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
    """One step in place of structlog's usual four, since it runs for every request."""
    if "exc_info" in event:
        event = structlog.processors.format_exc_info(logger, level, event)
    return _ENCODER.encode({"timestamp": datetime.now(UTC), "level": level, **event}).decode()
