"""Twins of a game's states and facts, which differ in all that one viewer may not know.

Every stored field is a secret unless `PUBLIC` lists it, and a secret that no twin ever changes
fails the test. So a new game, fact or field fails until it is entered here.
"""

from msgspec import Struct, inspect
from msgspec.structs import astuple, replace

from startable_engine import startups, stella
from startable_engine.startups import _facts as startups_facts
from startable_engine.startups._state import Investor, Reckoning
from startable_engine.stella import _facts as stella_facts
from startable_engine.stella._state import Seeker, face_down

PUBLIC = {
    startups.State: "rounds round investors turn turns_done phase market taken results",
    Investor: "chips portfolio anti_monopoly",
    Reckoning: "round stalled holdings payments scores ranking points",
    startups.Payment: "company payer payee chips",
    startups_facts.Dealt: "round first_seat",
    startups_facts.Drew: "seat paid",
    startups_facts.Took: "seat index company chips",
    startups_facts.Invested: "seat company",
    startups_facts.Discarded: "seat company",
    startups_facts.ChipMoved: "seat company previous_seat",
    startups_facts.Scored: "round",
    stella.State: "deck language grid first_scouts seekers round phase scout reveals results",
    Seeker: "stars fallen",
    stella.Card: "id description emoji image_url tags",
    stella.Result: "round word marks dark_seat fallen_seats penalties scores",
    stella_facts.Opened: "round grid",
    stella_facts.Selected: "seat",
    stella_facts.Counted: "counts",
    stella_facts.Revealed: "position scout seats stars card",
    stella_facts.Scored: "round",
}


def secrets(game):
    """Each secret field of a game's states and facts, at any depth, as (struct, name)."""
    return {
        (struct.cls, field.name)
        for struct in _structs(inspect.multi_type_info([game.State, game.Fact]))
        for field in struct.fields
        if field.name not in PUBLIC.get(struct.cls, "").split()
    }


def _structs(part):
    """Search every part of a type's description, so that no kind of container can hide a struct."""
    if isinstance(part, inspect.StructType):
        yield part
    if isinstance(part, Struct | tuple):
        for inner in part if isinstance(part, tuple) else astuple(part):
            yield from _structs(inner)


def differences(one, other):
    """Each field in which two values differ, as (struct, name)."""
    if one == other:
        return
    if isinstance(one, Struct):
        for name in one.__struct_fields__:
            if getattr(one, name) != getattr(other, name):
                yield type(one), name
                yield from differences(getattr(one, name), getattr(other, name))
    elif isinstance(one, tuple):
        for pair in zip(one, other, strict=False):
            yield from differences(*pair)


def twin(value, viewer, rng):
    """A state or a fact, with its secrets from the viewer dealt again."""
    match value:
        case startups.State():
            return _redeal_startups(value, viewer, rng)
        case stella.State():
            return _redeal_stella(value, viewer, rng)
        case startups_facts.Drew(seat) if seat != viewer:
            return replace(value, company=rng.randint(5, 10))
        case startups_facts.Dealt(hands=hands):
            other = (rng.randint(5, 10),) * 3
            return replace(
                value, hands=tuple(h if s == viewer else other for s, h in enumerate(hands))
            )
    return value


def _redeal_startups(state, viewer, rng):
    others = [seat for seat in range(len(state.investors)) if seat != viewer]
    hidden = [*state.removed, *state.deck, *(c for s in others for c in state.investors[s].hand)]
    rng.shuffle(hidden)

    def take(like):
        return tuple(hidden.pop() for _ in like)

    investors = tuple(
        replace(each, hand=tuple(sorted(take(each.hand)))) if seat in others else each
        for seat, each in enumerate(state.investors)
    )
    return replace(
        state, seed="other", investors=investors, removed=take(state.removed), deck=take(state.deck)
    )


def _redeal_stella(state, viewer, rng):
    revealed = {position for position, _ in state.reveals}
    unrevealed = [position for position in range(15) if position not in revealed]

    def remark(seeker):
        known = [mark for mark in seeker.marks if mark in revealed]
        count = rng.randint(1, 10) if state.phase == "select" else len(seeker.marks) - len(known)
        return replace(seeker, marks=tuple(sorted(known + rng.sample(unrevealed, count))))

    seekers = tuple(
        remark(seeker) if seeker.marks and seat != viewer else seeker
        for seat, seeker in enumerate(state.seekers)
    )
    pile = tuple(face_down(tuple(rng.sample(range(84), 5))) for _ in state.pile)
    words = state.words[: state.round] + ("other",) * (4 - state.round)
    return replace(state, seekers=seekers, pile=pile, words=words)
