"""Who may do what.

Each route names one of these permissions, and `admit` enforces it. The other functions decide the
cases that depend on the seat or on the time.
"""

from typing import Literal

from msgspec import Struct

from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.keyring import Keyring
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session
from startable_service.sessions.model.tokens import Role
from startable_service.sessions.words import saying

OperatorKey = Literal["api_key", "app_key"]  # an app's key is an API key too

# After this much of a pause any person may end it, so that a vanished host stops nobody.
_LONGEST_ENFORCED_PAUSE_MS = 60 * 60 * 1000


class Permission(Struct, frozen=True):
    roles: tuple[Role, ...] = ()  # in the session: any one of these will do
    operator_key: OperatorKey | None = None  # needed besides, if the operator has set any
    tickets: bool = True  # whether a ticket counts as its seat's token


PUBLIC = Permission()
CREATE = Permission(operator_key="api_key")
LIST = Permission(operator_key="app_key")
WATCH = Permission(("spectator", "seat", "host", "invite"))
JOIN = Permission(("invite",))
MOVE = Permission(("seat",))
MANAGE = Permission(("host",))  # start, clock, tokens, invite, rematch and delete
CHANGE_SEAT = Permission(("seat", "host"))  # and `check_own_seat`, or `may_replace`
RENAME = Permission(("seat", "host"), tickets=False)  # or a site's user could pose as another
PAUSE = Permission(("host", "seat"))  # and `check_pause`
ISSUE_TICKET = Permission(("host", "seat"), operator_key="app_key")


def admit(session: Session, caller: Caller, needed: Permission) -> Viewer:
    """Find who the caller is at this table, and refuse them unless they have the permission."""
    if session.private and caller.token is None:
        detail = "This session is private. Send its token as `Authorization: Bearer <token>`."
        raise Refusal("invalid_token", detail)
    viewer = identify(session, caller)
    # An app's key is the invite as well as the host token.
    is_inviting_app = viewer.app and viewer.role == "host" and "invite" in needed.roles
    if viewer.role not in needed.roles and not is_inviting_app:
        raise _wrong_role(caller, viewer.role, needed)
    if needed.operator_key:
        check_app(viewer.app, "This")
    if caller.ticket and not needed.tickets:
        raise Refusal("forbidden", "A ticket cannot do this. The app's key can.")
    return viewer


def check_operator_key(keyring: Keyring, token: str | None, needed: Permission) -> None:
    """This needs no session. A route that is about one leaves a token to `admit`."""
    if needed.operator_key == "api_key" and not keyring.is_empty and not keyring.has(token):
        raise _key_missing("Creating a session here needs an API key")
    if needed.operator_key == "app_key" and not (needed.roles and token):
        if not keyring.has(token):
            raise _key_missing("This needs an app's key")
        check_app(keyring.app_of(token) is not None, "This")


def check_app(is_app: bool, what: str) -> None:
    """Only an app may name players, keep data with a session, list sessions or make tickets."""
    if not is_app:
        raise Refusal("forbidden", f"{what} needs an app's key.", for_player=saying("needs:app"))


def check_own_seat(by: Viewer, number: int) -> None:
    if not _controls(by, number):
        detail = f"This needs the token of seat {number}, or the host token."
        raise Refusal("forbidden", detail, for_player=saying("own_seat"))


def may_replace(session: Session, by: Viewer, number: int, bot: str | None, now: int) -> bool:
    """Whether `replace_after` entitles the caller to hand another's seat to this bot."""
    decision = session.decision_of(number)
    if not (decision and decision.replaceable_at and decision.replaceable_at <= now):
        return False
    is_playing = by.seat is None or session.seats[by.seat].bot is None
    return bot == "standard" and by.seat != number and is_playing


def check_hand_over(session: Session, by: Viewer, number: int) -> None:
    """`check_own_seat`, for a caller who may not replace the player, with the reason why not."""
    if session.replace_after and not _controls(by, number):
        raise Refusal(
            "forbidden",
            "Another player's seat can be handed only to the `standard` bot, once its decision has "
            f"been open for {session.replace_after} seconds, and not during a pause or while a bot "
            "is playing your own seat.",
            for_player=saying("cannot_replace"),
        )
    check_own_seat(by, number)


def check_pause(session: Session, by: Viewer, paused: bool, now: int) -> None:
    if by.role == "host":
        return
    if paused:
        raise Refusal("forbidden", "Only the host may pause.", for_player=saying("needs:host"))
    if session.paused_at and now < session.paused_at + _LONGEST_ENFORCED_PAUSE_MS:
        detail = "Only the host may resume, until the pause has lasted for an hour."
        raise Refusal("forbidden", detail, for_player=saying("cannot_resume"))


def check_reading_a_seat(session: Session) -> None:
    """Whoever may watch may see any seat's past Views, once they hold no secret."""
    if session.status != "finished":
        raise Refusal("not_finished", "`seat` shows a seat's secrets, so it waits for the end.")


def _controls(by: Viewer, number: int) -> bool:
    return by.seat == number or by.role == "host"


def _key_missing(wanted: str) -> Refusal:
    return Refusal("invalid_token", f"{wanted}, sent as `Authorization: Bearer <key>`.")


def _wrong_role(caller: Caller, role: Role, needed: Permission) -> Refusal:
    wanted = f"This needs the {' or '.join(needed.roles)} token"
    if caller.token is None:
        return Refusal("invalid_token", f"{wanted}, sent as `Authorization: Bearer <token>`.")
    given = f"not a {role}'s ticket" if caller.ticket else f"not the {role} token"
    if caller.app:
        given = f"which an app's key is only {'without' if caller.player else 'with'} `player`"
    for_player = saying(f"needs:{needed.roles[0]}")
    return Refusal("forbidden", f"{wanted}, {given}.", for_player=for_player)
