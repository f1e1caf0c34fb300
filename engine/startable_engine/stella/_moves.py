"""Which moves are legal, and what they do."""

from types import MappingProxyType

from msgspec.structs import replace

from startable_engine.game import IllegalMove, Pick
from startable_engine.hosting import check_turn, with_item
from startable_engine.stella import _facts as facts
from startable_engine.stella._actions import MAX_MARKS, POSITIONS, Action, Reveal, Select
from startable_engine.stella._scoring import STARS, score_round, spark
from startable_engine.stella._state import ROUNDS, ROW, Seeker, State, face_up, markers, unrevealed

SELECTION = Pick("select", "positions", tuple(POSITIONS), min=1, max=MAX_MARKS)

REFUSALS = MappingProxyType(
    {
        "not_marked": "You did not mark that position",
        "already_revealed": "That position is already revealed",
    }
)

Step = tuple[State, tuple[facts.Fact, ...]]


def waiting_on(state: State) -> tuple[int, ...]:
    """Those who have yet to select, or else the scout; none once the game is over."""
    if state.phase == "select":
        return tuple([seat for seat, seeker in enumerate(state.seekers) if not seeker.marks])
    return () if state.scout is None else (state.scout,)


def legal_actions(state: State, seat: int) -> tuple[Action, ...]:
    """The scout's reveals. Selections are too many to list: see `pick`."""
    return tuple(map(Reveal, unrevealed(state, seat))) if seat == state.scout else ()


def pick(state: State, seat: int) -> Pick | None:
    """The selection, for a seat that has yet to make it."""
    return SELECTION if state.phase == "select" and seat in waiting_on(state) else None


def play(state: State, seat: int, action: Action) -> Step:
    """Return the state after a move and the facts that it caused, or raise `IllegalMove`."""
    check_turn(waiting_on(state), seat)
    match state.phase, action:
        case "select", Select(positions):
            return _select(state, seat, positions)
        case "reveal", Reveal(position):
            return _reveal(state, seat, position)
    raise IllegalMove("wrong_phase", f"In the {state.phase} phase, the move is `{state.phase}`.")


def _select(state: State, seat: int, positions: tuple[int, ...]) -> Step:
    seekers = with_item(state.seekers, seat, Seeker(marks=tuple(sorted(positions))))
    counts = tuple(len(seeker.marks) for seeker in seekers)
    if not all(counts):
        return replace(state, seekers=seekers), (facts.Selected(seat),)
    scout = state.first_scouts[state.round - 1]
    state = replace(state, seekers=seekers, phase="reveal", scout=scout)
    return state, (facts.Selected(seat), facts.Counted(counts))


def _reveal(state: State, scout: int, position: int) -> Step:
    if position not in state.seekers[scout].marks:
        raise IllegalMove("not_marked", f"You did not mark position {position}. Reveal a mark.")
    if position not in unrevealed(state, scout):
        raise IllegalMove("already_revealed", f"Position {position} is revealed. Name another.")

    seats = markers(state, position)
    result = spark(seats)
    seekers = list(state.seekers)
    gained = [0] * len(seekers)
    for seat in seats:
        if result == "fall":
            seekers[seat] = replace(seekers[seat], fallen=True)
        elif not seekers[seat].fallen:
            gained[seat] = STARS[result]
            seekers[seat] = replace(seekers[seat], stars=(*seekers[seat].stars, gained[seat]))
    state = replace(state, seekers=tuple(seekers), reveals=(*state.reveals, (position, scout)))
    revealed = facts.Revealed(position, scout, seats, tuple(gained), state.grid[position])

    for steps_left in range(1, len(seekers) + 1):
        seat = (scout + steps_left) % len(seekers)
        if not seekers[seat].fallen and unrevealed(state, seat):
            return replace(state, scout=seat), (revealed,)
    state, ending = _end_round(state)
    return state, (revealed, *ending)


def _end_round(state: State) -> Step:
    scored = facts.Scored(state.round)
    state = replace(state, scout=None, results=(*state.results, score_round(state)))
    if state.round == ROUNDS:
        return replace(state, phase="over"), (scored,)
    row = (state.round - 1) * ROW
    state = replace(
        state,
        grid=state.grid[:row] + face_up(state.pile[0]) + state.grid[row + ROW :],
        pile=state.pile[1:],
        seekers=(Seeker(),) * len(state.seekers),
        round=state.round + 1,
        phase="select",
        reveals=(),
    )
    return state, (scored, facts.Opened(state.round, state.grid))
