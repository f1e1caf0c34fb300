"""From log entries to the events that one viewer is told."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, get_args

from msgspec import Meta
from msgspec.structs import asdict

from startable_engine import Event, Outcome
from startable_engine.hosting import GAMES, AnyGame, Language, with_item
from startable_service.sessions.model import log
from startable_service.sessions.model.per_game import subclass, union
from startable_service.sessions.model.session import Session
from startable_service.sessions.words import bot_title, duration, say, sentences, together
from startable_service.sessions.words.labels import Names, labels


class SeatChanged(Event, frozen=True, tag="seat_changed"):
    """A seat changed hands or names."""

    seat: int
    name: str | None
    """The seat's name now, or `null` if it is open."""
    bot: str | None
    """The bot that plays the seat now, or `null` if none does."""
    open: bool
    """Whether someone may now take the seat."""
    token_replaced: bool
    """Whether the host gave the seat a new token."""


class Started(Event, frozen=True, tag="started"):
    """The game began."""

    previous_seats: tuple[int, ...]
    """The number that each seat had in the lobby. It differs only if open seats were dropped."""


class TimedOut(Event, frozen=True, tag="timed_out"):
    """A seat's time ran out. The move made for it follows."""

    seat: int


class Finished(Event, frozen=True, tag="finished"):
    """The game ended."""

    outcome: Outcome
    finished_by_bot: tuple[int, ...]
    """The seats that a person had played, and whose last move a bot made."""


class RematchCreated(Event, frozen=True, tag="rematch_created"):
    """The host made a rematch, where the same tokens work."""

    id: str
    """The new session's id."""


class ClockChanged(Event, frozen=True, tag="clock_changed"):
    """The host changed the clock, or turned it off. Both waits start again for each decision."""

    move_seconds: int | None
    """The time for each decision, or `null` for no clock."""
    replace_after: int | None
    """The new wait, in seconds, before a player can be replaced. `null` means that it stayed."""


class Paused(Event, frozen=True, tag="paused"):
    """The host paused the game. Nobody times out or can be replaced, and moves are still taken."""


class Resumed(Event, frozen=True, tag="resumed"):
    """The pause ended. Both waits start again for each decision."""


def _versioned(prefix: str, *events: type[Event]) -> dict[type[Event], Any]:
    """The engine knows nothing of versions, so each event gets a subclass with that field."""
    version = Annotated[int, Meta(description="The session's version that this event belongs to.")]
    return {e: subclass(e, f"{prefix}{e.__name__}Event", [("version", version)]) for e in events}


_OF_SESSIONS = _versioned(
    "", SeatChanged, Started, TimedOut, Finished, RematchCreated, ClockChanged, Paused, Resumed
)
_VERSIONED = {
    id: _OF_SESSIONS | _versioned(id.title(), *get_args(game.Event) or [game.Event])
    for id, game in GAMES.items()
}


def event_type(game: AnyGame) -> Any:
    return union(_VERSIONED[game.INFO.id].values())


def newest_events_first(
    session: Session,
    entries: Sequence[log.Entry],
    seat: int | None,
    language: Language,
    bot_finished_seats: Sequence[int] = (),
) -> Iterator[Event]:
    """The events that a seat is told of `entries`, which must end at the session's version."""
    return worded(session, entries, redacted(session, entries, seat), language, bot_finished_seats)


def redacted(
    session: Session, entries: Sequence[log.Entry], seat: int | None
) -> Iterator[list[Event]]:
    """For each entry, newest first, what the seat may know of its facts."""
    redact, state = session.game.redact, session.state
    for entry in reversed(entries):
        yield [] if state is None else [redact(state, fact, seat) for fact in entry.facts]


def worded(
    session: Session,
    entries: Sequence[log.Entry],
    visible: Iterable[Sequence[Event]],
    language: Language,
    bot_finished_seats: Sequence[int] = (),
    until: int | None = None,
) -> Iterator[Event]:
    """Events with their text and version, newest first, leaving out versions after `until`.

    `visible` comes from `redacted`. The log is read backwards, undoing each change of name on the
    way, so that every event uses the names that the players had when it happened.
    """
    game, versioned = session.game, _VERSIONED[session.game_id]
    words, names = game.WORDS[language], session.names
    shown = labels(names, language)

    def completed(event: Event, text: str) -> Event:
        fields = asdict(event)
        fields["text"] = text
        with_version: Event = versioned[type(event)](**fields, version=version)
        return with_version

    for age, (entry, events) in enumerate(zip(reversed(entries), visible, strict=True)):
        version = session.version - age
        wanted = until is None or version <= until
        if wanted and entry.final and (outcome := game.outcome(session.dealt)):
            text = _ending(outcome, bot_finished_seats, shown, language)
            yield completed(Finished(outcome, tuple(bot_finished_seats), text=""), text)
        for event in reversed(events if wanted else ()):
            yield completed(event, words.event(event, shown))
        for note in reversed(entry.notes):
            names = _names_before(note, names, game)
            earlier = labels(names, language)
            if wanted:
                yield completed(*_of_note(session, note, earlier, shown, language))
            shown = earlier


def _names_before(note: log.Note, names: Names, game: AnyGame) -> Names:
    match note:
        case log.Reseated(seat, previous_name=previous) | log.Renamed(seat, previous_name=previous):
            return with_item(names, seat, previous)
        case log.Began(previous_seats):
            in_lobby = dict(zip(previous_seats, names, strict=True))
            return tuple(map(in_lobby.get, range(game.INFO.max_players)))
    return names


def _of_note(
    session: Session,
    note: log.Note,
    before: Sequence[str],
    after: Sequence[str],
    language: Language,
) -> tuple[Event, str]:
    match note:
        case log.Reseated(seat, name, bot, token_replaced):
            bots_name = bot and bot_title(language, bot)
            values = {"name": after[seat] or before[seat], "previous": before[seat]}
            text = say(language, _seat_phrase(note), bot=bots_name, **values)
            return SeatChanged(seat, name, bot, name is None, token_replaced, text=""), text
        case log.Renamed(seat, name, bot):
            text = say(language, "renamed", name=after[seat], previous=before[seat])
            return SeatChanged(seat, name, bot, False, False, text=""), text
        case log.ClockChanged(seconds, replace_after=wait):
            return ClockChanged(seconds, wait, text=""), _clock_change(note, language)
        case log.Paused():
            return Paused(text=""), say(language, "paused")
        case log.Resumed():
            return Resumed(text=""), say(language, "resumed")
        case log.Began(previous_seats):
            text = say(language, "started", names=together(language, after))
            warning = say(language, "deal_chosen") if session.seed_supplied else ""
            return Started(previous_seats, text=""), sentences(language, text, warning)
        case log.RanOut(seat):
            return TimedOut(seat, text=""), say(language, "timed_out", name=after[seat])
        case log.Rematched(id):
            return RematchCreated(id, text=""), say(language, "rematch")


def _clock_change(change: log.ClockChanged, language: Language) -> str:
    said = []
    if (seconds := change.move_seconds) != change.previous_seconds:
        time = seconds and duration(language, seconds)
        said.append(say(language, "clock_set" if seconds else "clock_off", time=time))
    if change.replace_after:
        said.append(say(language, "wait_set", time=duration(language, change.replace_after)))
    return sentences(language, *said)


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
    by_bots = about("bot_finished", bot_finished_seats) if bot_finished_seats else ""
    return sentences(language, text, by_bots)
