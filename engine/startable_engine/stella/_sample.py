"""Guessing the secrets: a whole position from what one seat knows."""

from functools import cache
from random import Random
from urllib.parse import parse_qs, urlsplit

from startable_engine.game import Decision
from startable_engine.hosting import LANGUAGES, Language
from startable_engine.stella._actions import MAX_MARKS, POSITIONS, Action
from startable_engine.stella._cards import BUILT_IN_DECK
from startable_engine.stella._deck import built_in_deck
from startable_engine.stella._scoring import STARS
from startable_engine.stella._state import ROUNDS, ROW, Dealt, Seeker, State, face_down
from startable_engine.stella._view import Player, Table


def sample(decision: Decision[Table, Action], rng: Random) -> State:
    """A position in which the seat has this same decision, and all that it cannot see is random.

    No seat knows the rest of a custom deck, so built-in cards and words stand in for it.
    """
    table, seat = decision.table, decision.seat
    if not (decision.pick or decision.legal_actions):
        raise ValueError(f"Seat {seat} has no move, and `sample` needs a seat that has.")
    deck, language = _deck_of(table), _likeliest_language(table)
    built_in, numbers = built_in_deck(language=language), _numbers(language)
    rounds_left = ROUNDS - table.round

    shown = {card.id for card in table.grid}
    spare = [card for card in built_in.cards if card.id not in shown]
    cards: tuple[Dealt, ...] = (*table.grid, *rng.sample(spare, rounds_left * ROW))
    if table.grid_image_url and deck == BUILT_IN_DECK:
        cards = tuple([numbers.get(card, card) for card in cards])
    grid, pile = cards[: len(table.grid)], cards[len(table.grid) :]

    words = [*[result.word for result in table.results], table.word]
    heard = {word.lower() for word in words}
    words += rng.sample([word for word in built_in.words if word.lower() not in heard], rounds_left)

    first_seat = table.first_scout - (table.round - 1)
    return State(
        deck=deck,
        language=language,
        grid=grid,
        pile=tuple(face_down(pile[i : i + ROW]) for i in range(0, len(pile), ROW)),
        words=tuple(words),
        first_scouts=tuple((first_seat + i) % len(table.players) for i in range(ROUNDS)),
        seekers=tuple(
            Seeker(
                (table.marks or ()) if player.seat == seat else _marks(table, player, rng),
                _stars(table, player.seat),
                player.fallen,
            )
            for player in table.players
        ),
        round=table.round,
        phase=table.phase,
        scout=seat if table.phase == "reveal" else None,
        reveals=tuple([(reveal.position, reveal.scout) for reveal in table.reveals]),
        results=table.results,
    )


def _marks(table: Table, rival: Player, rng: Random) -> tuple[int, ...]:
    """A rival's marks: those already revealed, and random ones to make up their count."""
    if not rival.ready:
        return ()
    known = [reveal.position for reveal in table.reveals if rival.seat in reveal.seats]
    revealed = {reveal.position for reveal in table.reveals}
    count = rival.count or rng.randint(1, MAX_MARKS)
    guessed = rng.sample([p for p in POSITIONS if p not in revealed], count - len(known))
    return tuple(sorted(known + guessed))


def _stars(table: Table, seat: int) -> tuple[int, ...]:
    """What each card earned before the seat fell. The dark's penalty counts cards, not stars."""
    stars = []
    for reveal in table.reveals:
        if seat in reveal.seats:
            if reveal.result == "fall":
                break
            stars.append(STARS[reveal.result])
    return tuple(stars)


def _deck_of(table: Table) -> str:
    """A table names its deck only in the address of its grid image."""
    return parse_qs(urlsplit(table.grid_image_url or "").query).get("deck", [BUILT_IN_DECK])[0]


def _likeliest_language(table: Table) -> Language:
    """A built-in card gives the language away, or else a word does."""

    def likeness(language: Language) -> tuple[bool, bool]:
        words = built_in_deck(language=language).words
        return table.grid[0] in _numbers(language), table.word in words

    return max(LANGUAGES, key=likeness)


@cache
def _numbers(language: Language) -> dict[Dealt, int]:
    return {card: number for number, card in enumerate(built_in_deck(language=language).cards)}
