"""Limits the changes that people ask for, so that a session's log cannot grow without end.

The host and each seat have an allowance of their own, so nobody can use up another's.
"""

from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.refusal import Refusal

MAX_CHANGES = 1000


def spend_change(draft: Draft, by: Viewer) -> None:
    asked = dict(draft.session.changes_asked)
    asked[by.seat] = asked.get(by.seat, 0) + 1
    if asked[by.seat] > MAX_CHANGES:
        detail = f"The host and each seat may make {MAX_CHANGES} changes in a session."
        raise Refusal("too_many_changes", detail)
    draft.amend(changes_asked=tuple(asked.items()))
