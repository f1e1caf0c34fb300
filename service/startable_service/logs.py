"""Structured logs on standard error: readable on a terminal, and JSON anywhere else."""

import logging
import math
import sys
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog
from structlog.typing import Processor

_ENCODER = msgspec.json.Encoder(enc_hook=repr)
# Workers share one pipe, where writes of over 4,096 bytes may be interleaved.
_CHARACTERS_PER_WRITE = 3500
_LEVELS = {"info": logging.INFO, "warning": logging.WARNING}

_log = structlog.get_logger()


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
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )

    # Libraries log through the standard module. Their warnings get the same form.
    handler = logging.StreamHandler(sys.stderr)
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[strip, *processors]))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def log_together(events: Iterable[tuple[str, dict[str, Any]]]) -> None:
    """Log several events, each given with its level, in as few writes as possible."""
    processors, text = structlog.get_config()["processors"], ""
    wanted = {name for name, level in _LEVELS.items() if _log.is_enabled_for(level)}
    for level, event in events:
        if level in wanted:
            for processor in processors:
                event = processor(None, level, event)
            text += f"{event}\n"
        if len(text) > _CHARACTERS_PER_WRITE:
            _write(text)
            text = ""
    _write(text)


def _write(text: str) -> None:
    """`print` would follow the text with an empty write, which is a system call of its own."""
    if text:
        sys.stderr.write(text)
        sys.stderr.flush()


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
    """One step in place of structlog's usual four, since it runs for every request."""
    if "exc_info" in event:
        event = structlog.processors.format_exc_info(logger, level, event)
    return _ENCODER.encode({"timestamp": datetime.now(UTC), "level": level, **event}).decode()
