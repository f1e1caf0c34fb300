"""Visiting every session of a store, with progress on a terminal, and passing over damaged ones."""

import asyncio
import sys
from collections.abc import Awaitable, Callable

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from startable_service.cli.operator.output import inert, sessions, tell
from startable_service.sessions.model.refusal import Refusal
from startable_service.store.ids import is_id
from startable_service.store.protocol import Contents, PartMissing

# Status 1 means that the command failed, and 2 that it was mistyped.
_STATUS_IF_PASSED_OVER = 3


class Walk:
    def __init__(self, doing: str, show_progress: bool = True) -> None:
        self._doing = doing
        self._show_progress = show_progress and sys.stderr.isatty()
        self._passed_over = 0

    async def visit_each(self, source: Contents, visit: Callable[[str], Awaitable[None]]) -> None:
        """Call `visit` with each id, a batch at a time. It may be given an id twice."""
        with Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not self._show_progress,
        ) as progress:
            bar = progress.add_task(self._doing, total=None)
            if self._show_progress:
                progress.update(bar, total=sum([len(ids) async for ids in source.session_ids()]))
            async for ids in source.session_ids():
                await asyncio.gather(*(self._visit_or_pass_over(id, visit) for id in ids))
                progress.advance(bar, len(ids))

    def exit_if_incomplete(self) -> None:
        if self._passed_over:
            tell(f"startable: passed over {sessions(self._passed_over)} that could not be read")
            sys.exit(_STATUS_IF_PASSED_OVER)

    async def _visit_or_pass_over(self, id: str, visit: Callable[[str], Awaitable[None]]) -> None:
        try:
            if not is_id(id):
                raise PartMissing("its id is damaged")
            await visit(id)
        except (PartMissing, Refusal) as error:
            self._passed_over += 1
            tell(f"Passed over {inert(id)}: {error}")
