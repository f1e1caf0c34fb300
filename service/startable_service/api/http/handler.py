"""Litestar's route handler, without two steps that always give the same result for our routes."""

from functools import cached_property
from typing import Any

from litestar.handlers import HTTPRouteHandler
from litestar.types import ExceptionHandlersMap


class LeanHandler(HTTPRouteHandler):
    """For a function whose only argument is the `Request`. Guards and hooks run as usual."""

    @cached_property
    def signature_model(self) -> Any:
        """Litestar would validate the arguments that it has just made itself."""
        validating: Any = super().signature_model

        class Unvalidated(validating):  # type: ignore[misc]
            @classmethod
            def parse_values_from_connection_kwargs(cls, connection: Any, kwargs: Any) -> Any:
                return kwargs

        return Unvalidated

    def resolve_exception_handlers(self) -> ExceptionHandlersMap:
        """Litestar would merge these again for every request."""
        return self._exception_handlers

    @cached_property
    def _exception_handlers(self) -> ExceptionHandlersMap:
        return super().resolve_exception_handlers()
