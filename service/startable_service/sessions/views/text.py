"""A session in words. A game's wording gets only what the seat may see, so it leaks nothing."""

from collections.abc import Sequence

from msgspec import Struct

from startable_engine import decision
from startable_engine.hosting import BaseAction, Language
from startable_service.sessions.model.session import Session
from startable_service.sessions.words import say, together
from startable_service.sessions.words.labels import labels


class Text(Struct, frozen=True):
    """The View in words. Nothing in it is escaped, and only `table` may be shown to everyone."""

    table: str
    """The lobby, the position, or the result and its reasons, in at most 1,900 characters."""
    private: str | None
    """What only the caller's seat knows. It is `null` in the lobby, and for anyone with no seat."""
    prompt: str
    """What the caller must do, or whom the table is waiting for."""
    labels: Sequence[str]
    """A button's words for each of `legal_actions`, or of `pick.options`, in the same order.

    They differ from each other, and have at most 20 characters.
    """


def text(session: Session, seat: int | None, language: Language) -> Text:
    game, state, shown = session.game, session.state, labels(session.names, language)
    words = game.WORDS[language]
    if state is None:
        return _lobby(session, shown, language)
    table = words.table(game.view(state), shown, game.outcome(state))
    if session.paused_at:
        table += "\n" + say(language, "paused")
    if seat is None:
        return Text(table, None, _waiting(session, "waiting", language), ())
    known = decision(game, state, seat)
    private = words.private(known.table, seat)
    if seat in game.waiting_on(state):
        return Text(table, private, words.prompt(known), words.labels(known))
    return Text(table, private, _waiting(session, "waiting", language), ())


def illegal_move(
    session: Session, seat: int, action: BaseAction, code: str, language: Language
) -> str:
    if code in ("game_over", "not_your_turn"):
        return _waiting(session, code, language)
    game, shown = session.game, labels(session.names, language)
    own = action if isinstance(action, game.Action) else None
    return game.WORDS[language].refusal(code, game.view(session.dealt, seat), seat, own, shown)


def _lobby(session: Session, shown: Sequence[str], language: Language) -> Text:
    title, empty = session.game.WORDS[language].NAME, shown.count("")
    lines = [say(language, "lobby", game=title, taken=len(shown) - empty, seats=len(shown))]
    lines += [f"{n}. {label or say(language, 'open_seat')}" for n, label in enumerate(shown, 1)]
    if session.seed_supplied:
        lines.append(say(language, "deal_chosen"))
    prompt = say(language, "one_to_come" if empty == 1 else "more_to_come", count=empty)
    return Text("\n".join(lines), None, prompt, ())


def _waiting(session: Session, phrase: str, language: Language) -> str:
    if not session.decisions:
        return say(language, "game_over")
    shown = labels(session.names, language)
    awaited = [shown[decision.seat] for decision in session.decisions]
    return say(language, phrase, names=together(language, awaited))
