"""From log entries to the events that one viewer is told."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from msgspec.structs import asdict

from startable_engine import Event, Outcome
from startable_engine.hosting import GAMES, Language, Rules, with_item
from startable_service.sessions.model import log
from startable_service.sessions.model.per_game import subclass, union
from startable_service.sessions.model.session import Session
from startable_service.sessions.words import say, together
from startable_service.sessions.words.labels import Names, labels


class SeatChanged(Event, frozen=True, tag="seat_changed"):
    """A seat changed hands. `token_replaced` means that the host issued it a new token."""

    seat: int
    name: str | None
    bot: str | None
    open: bool
    token_replaced: bool


class Started(Event, frozen=True, tag="started"):
    """The game began. `previous_seats` has each seat's number in the lobby."""

    previous_seats: tuple[int, ...]


class TimedOut(Event, frozen=True, tag="timed_out"):
    """A seat's time ran out. The move made for it follows."""

    seat: int


class Finished(Event, frozen=True, tag="finished"):
    """The game ended."""

    outcome: Outcome


class RematchCreated(Event, frozen=True, tag="rematch_created"):
    """The host made a rematch, where the same tokens work."""

    id: str


def _versioned(prefix: str, *events: type[Event]) -> dict[type[Event], Any]:
    """The engine knows no versions, so each event gets a twin that carries one."""
    return {e: subclass(e, f"{prefix}{e.__name__}Event", [("version", int)]) for e in events}


_OF_SESSIONS = _versioned("", SeatChanged, Started, TimedOut, Finished, RematchCreated)
_VERSIONED = {
    id: _OF_SESSIONS | _versioned(id.title(), *get_args(game.Event) or [game.Event])
    for id, game in GAMES.items()
}


def event_type(game: Rules) -> Any:
    return union(_VERSIONED[game.INFO.id].values())


def newest_events_first(
    session: Session,
    entries: Sequence[log.Entry],
    seat: int | None,
    language: Language,
    bot_finished_seats: Sequence[int] = (),
    until: int | None = None,
) -> Iterator[Event]:
    """Tell `entries`, which must run up to the session's present version, or those `until` one.

    Walking backwards, and undoing each change of seat, gives every event the names of its time.
    `stand_ins` are the seats that a bot finished for a person.
    """
    rules, versioned = session.rules, _VERSIONED[session.game]
    words, names = rules.WORDS[language], session.names
    shown = labels(names, language)

    def told(event: Event, text: str) -> Event:
        fields = asdict(event)
        fields["text"] = text
        twin: Event = versioned[type(event)](**fields, version=version)
        return twin

    for age, entry in enumerate(reversed(entries)):
        version = session.version - age
        wanted = until is None or version <= until
        if wanted and entry.final and (outcome := rules.outcome(session.dealt)):
            yield told(
                Finished(outcome, text=""), _ending(outcome, bot_finished_seats, shown, language)
            )
        for fact in reversed(entry.facts if wanted else ()):
            event = rules.redact(session.dealt, fact, seat)
            yield told(event, words.event(event, shown))
        for note in reversed(entry.notes):
            names = _before(note, names, rules)
            earlier = labels(names, language)
            if wanted:
                yield told(*_of_note(note, earlier, shown, language))
            shown = earlier


def _before(note: log.Note, names: Names, rules: Rules) -> Names:
    match note:
        case log.Reseated(seat, previous_name=previous_name):
            return with_item(names, seat, previous_name)
        case log.Began(previous_seats):
            in_lobby = dict(zip(previous_seats, names, strict=True))
            return tuple(map(in_lobby.get, range(rules.INFO.max_players)))
    return names


def _of_note(
    note: log.Note, before: Sequence[str], after: Sequence[str], language: Language
) -> tuple[Event, str]:
    match note:
        case log.Reseated(seat, name, bot, token_replaced):
            bots_name = bot and say(language, f"bot:{bot}")
            values = {"name": after[seat] or before[seat], "previous": before[seat]}
            text = say(language, _seat_phrase(note), bot=bots_name, **values)
            return SeatChanged(seat, name, bot, name is None, token_replaced, text=""), text
        case log.Began(previous_seats):
            text = say(language, "started", names=together(language, after))
            return Started(previous_seats, text=""), text
        case log.RanOut(seat):
            return TimedOut(seat, text=""), say(language, "timed_out", name=after[seat])
        case log.Rematched(id):
            return RematchCreated(id, text=""), say(language, "rematch")


def _seat_phrase(change: log.Reseated) -> str:
    if change.name is None:
        return "leaves"
    if change.token_replaced:
        return "new_token" if change.previous_name in (None, change.name) else "substitute"
    if change.previous_name is None:
        return "joins"
    return "bot_plays" if change.bot else "is_back"


def _ending(
    outcome: Outcome, bot_finished_seats: Sequence[int], shown: Sequence[str], language: Language
) -> str:
    def about(phrase: str, seats: Sequence[int]) -> str:
        return say(language, phrase, names=together(language, [shown[seat] for seat in seats]))

    text = about("wins" if len(outcome.winners) == 1 else "share_the_win", outcome.winners)
    return (
        text + say(language, "space") + about("bot_finished", bot_finished_seats)
        if bot_finished_seats
        else text
    )
