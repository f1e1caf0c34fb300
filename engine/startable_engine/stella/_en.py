"""Stella in English."""

from collections.abc import Iterator, Sequence

from startable_engine.game import Decision, Outcome
from startable_engine.hosting import counted, fitted, listed, ordinal, standings
from startable_engine.stella import _events as events
from startable_engine.stella import _figures as figures
from startable_engine.stella._actions import Action, Reveal
from startable_engine.stella._deal import INFO
from startable_engine.stella._view import Player, Table

NAME = INFO.name
SUMMARY = INFO.summary
RULES = (
    "Each of the four rounds has a word and 15 pictures. Everyone at once, and in secret, marks 1 "
    "to 10 pictures that fit the word. Try to mark what the others will.",
    "Then everyone says how many they marked. Whoever alone marked the most is in the dark.",
    "Players take turns as the scout, who reveals one of their marks that is not yet revealed. If "
    "exactly one other player marked it, that is a super spark, and both earn 3 stars. If more "
    "did, it is a spark, and each earns 2.",
    "If nobody else marked it, the scout falls. A fallen player keeps their stars, but earns no "
    "more and scouts no more this round. Their marks still count for the others.",
    "The round ends when nobody can scout. Each star is a point, but a player who fell while in "
    "the dark loses a point for each picture that earned them stars.",
    "For the next round, a row of five pictures is replaced, and the next player scouts first. "
    "After four rounds the highest total wins. Equal totals share their place, and the win.",
)
REFUSALS = {
    "wrong_phase": "You cannot do that now. {todo}",
    "not_marked": "You did not mark picture {number}. Reveal {left}.",
    "already_revealed": "Picture {number} is already revealed. Reveal {left}.",
}

_RESULTS = {"fall": "fall", "spark": "spark", "super_spark": "super spark"}

labels = figures.labels


def event(event: events.Event, names: Sequence[str]) -> str:
    match event:
        case events.RoundStarted(round=round_, word=word):
            return f"Round {round_} begins with the word “{word}”."
        case events.Selected(seat):
            return f"{names[seat]} has selected."
        case events.CountsAnnounced(counts, dark):
            marked = listed(f"{names[s]} marked {count}" for s, count in enumerate(counts))
            return f"{marked}, so {'nobody' if dark is None else names[dark]} is in the dark."
        case events.Revealed(scout=scout, result=result, seats=seats):
            others = [names[s] for s in seats if s != scout]
            ending = _RESULTS[result] + (f" with {listed(others)}" if others else "")
            return f"{names[scout]} reveals “{event.description}”: a {ending}."
        case events.RoundScored(scored):
            scores = listed(f"{names[s]} scores {score}" for s, score in enumerate(scored.scores))
            return f"Round {scored.round} ends: {scores}."


def table(table: Table, names: Sequence[str], outcome: Outcome | None) -> str:
    if outcome:
        return fitted(lambda names, _: _ending(table, names, outcome), names)
    return fitted(lambda names, width: _position(table, names, width), names)


def private(table: Table, seat: int) -> str:
    marks, left = figures.marks(table)
    if not marks:
        return "You have marked nothing yet."
    hidden = f" Not yet revealed: {listed(left)}." if left and left != marks else ""
    return f"You marked {listed(marks)}.{hidden}"


def prompt(decision: Decision[Table, Action]) -> str:
    return _todo(decision.table)


def refusal(code: str, table: Table, seat: int, action: Action | None, names: Sequence[str]) -> str:
    _, left = figures.marks(table)
    return REFUSALS[code].format(
        todo=_todo(table),
        number=action.position + 1 if isinstance(action, Reveal) else None,
        left=left and listed(left, "or"),
    )


def _todo(table: Table) -> str:
    if table.phase == "select":
        return f"Mark 1 to 10 pictures that fit “{table.word}”."
    return "You are the scout: reveal one of your marks."


def _position(table: Table, names: Sequence[str], width: int) -> Iterator[str]:
    yield f"Round {table.round} of {table.rounds}. The word is “{table.word}”."
    for line, result in figures.pictures(table, width):
        yield f"{line} [{_RESULTS[result]}]" if result else line
    yield ""
    for player in table.players:
        yield f"{names[player.seat]}: {counted(player.score, 'point')}; {_status(player)}."
    if table.phase == "select":
        yield f"{names[table.first_scout]} will scout first."
    yield from _penalties(table, names)


def _status(player: Player) -> str:
    if player.count is None:
        return "has selected" if player.ready else "selecting"
    plight = ", in the dark" * player.dark + ", fallen" * player.fallen
    return f"marked {player.count}, {counted(player.stars, 'star')}{plight}"


def _ending(table: Table, names: Sequence[str], outcome: Outcome) -> Iterator[str]:
    winners = listed(names[seat] for seat in outcome.winners)
    yield f"{winners} {'wins the game' if len(outcome.winners) == 1 else 'share the win'}."
    yield f"Points for {listed(f'“{result.word}”' for result in table.results)}:"
    for rank, seat in standings(outcome):
        working = figures.sum_of_rounds(table, seat)
        yield f"{ordinal(rank)} {names[seat]}: {working} = {outcome.scores[seat]}."
    if figures.has_tie(outcome):
        yield "Equal totals share their place."
    yield from _penalties(table, names)


def _penalties(table: Table, names: Sequence[str]) -> Iterator[str]:
    for result, seat in figures.penalties(table):
        lost, score = result.penalties[seat], result.scores[seat]
        working = f"{score + lost} stars - {lost} = {score}"
        yield f"In round {result.round}, {names[seat]} fell in the dark: {working}."
