"""Structured logs on standard error: readable on a terminal, and JSON anywhere else."""

import logging
import sys
from typing import Any

import msgspec
import structlog
from structlog.typing import Processor


def configure_logs(level: str) -> None:
    stamp: list[Processor] = [structlog.processors.add_log_level]
    render: list[Processor]
    if sys.stderr.isatty():
        stamp.append(structlog.processors.TimeStamper("%H:%M:%S", utc=False))
        # The default traceback shows local variables, and so tokens and hands.
        plain = structlog.dev.plain_traceback
        render = [structlog.dev.ConsoleRenderer(exception_formatter=plain, sort_keys=False)]
    else:
        stamp.append(structlog.processors.TimeStamper("iso"))
        render = [structlog.processors.format_exc_info, _as_json]
    structlog.configure(
        processors=[*stamp, *render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )

    # Libraries log through the standard module. Their warnings get the same form.
    handler = logging.StreamHandler(sys.stderr)
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    formatter = structlog.stdlib.ProcessorFormatter(
        processors=[strip, *render], foreign_pre_chain=stamp
    )
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def short_id(session_id: str) -> str:
    """Enough to find a session's lines. The whole id would let a reader of the log watch it."""
    return session_id[:10]


_ENCODER = msgspec.json.Encoder(enc_hook=repr)


def _as_json(logger: Any, method: str, event: Any) -> str:
    return _ENCODER.encode(event).decode()
