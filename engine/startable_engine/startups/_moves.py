"""Which moves are legal, and what they do."""

from types import MappingProxyType

from msgspec.structs import replace

from startable_engine.game import IllegalMove, Pick
from startable_engine.hosting import check_turn, counted, with_item, without_item
from startable_engine.startups import _facts as facts
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
from startable_engine.startups._deal import deal
from startable_engine.startups._scoring import score_round
from startable_engine.startups._state import State, takeable_indexes

# A round ends after this many turns, because players could otherwise swap market cards for ever.
TURN_LIMIT = 300

REFUSALS = MappingProxyType(
    {
        "cannot_afford": "You have too few chips to draw",
        "no_such_card": "The market has no such card",
        "anti_monopoly": "You hold that company's anti-monopoly chip",
        "not_in_hand": "The card is not in your hand",
        "just_taken": "You took that company this turn",
    }
)

Step = tuple[State, tuple[facts.Fact, ...]]


def waiting_on(state: State) -> tuple[int, ...]:
    """The seat whose turn it is; none once the game is over."""
    return () if state.phase == "over" else (state.turn,)


def legal_actions(state: State, seat: int) -> tuple[Action, ...]:
    """Every move that the seat may make, once each."""
    if seat not in waiting_on(state):
        return ()
    investor = state.investors[seat]
    if state.phase == "take":
        offers = takeable_indexes(state, seat)
        takes = map(Take, offers)
        return (Draw(), *takes) if investor.chips >= len(offers) else tuple(takes)
    companies = dict.fromkeys(investor.hand)
    return (*map(Invest, companies), *[Discard(c) for c in companies if c != state.taken])


def pick(state: State, seat: int) -> Pick | None:
    """Always `None`: every move of Startups is listed."""
    return None


def play(state: State, seat: int, action: Action) -> Step:
    """Return the state after a move and the facts that it caused, or raise `IllegalMove`."""
    check_turn(waiting_on(state), seat)
    match state.phase, action:
        case "take", Draw():
            return _draw(state, seat)
        case "take", Take(index):
            return _take(state, seat, index)
        case "play", Invest(company):
            return _end_turn(*_invest(state, seat, company))
        case "play", Discard(company):
            return _end_turn(*_discard(state, seat, company))
    wanted = "`draw` or `take`" if state.phase == "take" else "`invest` or `discard`"
    raise IllegalMove("wrong_phase", f"In the {state.phase} phase, the move is {wanted}.")


def _draw(state: State, seat: int) -> Step:
    paid = takeable_indexes(state, seat)
    chips = state.investors[seat].chips
    if chips < len(paid):
        raise IllegalMove(
            "cannot_afford",
            f"Drawing costs {counted(len(paid), 'chip')} and you have {chips}. Take a market card.",
        )
    company = state.deck[0]
    market = tuple([(c, on_it + (i in paid)) for i, (c, on_it) in enumerate(state.market)])
    state = replace(state, deck=state.deck[1:], market=market)
    return _add_to_hand(state, seat, company, -len(paid)), (facts.Drew(seat, company, paid),)


def _take(state: State, seat: int, index: int) -> Step:
    if not 0 <= index < len(state.market):
        size = counted(len(state.market), "card")
        raise IllegalMove("no_such_card", f"The market has {size}, and `index` counts from 0.")
    company, chips = state.market[index]
    if company in state.investors[seat].anti_monopoly:
        raise IllegalMove(
            "anti_monopoly",
            f"You hold the anti-monopoly chip of company {company}, so you cannot take its cards.",
        )
    state = replace(state, market=without_item(state.market, index), taken=company)
    return _add_to_hand(state, seat, company, chips), (facts.Took(seat, index, company, chips),)


def _add_to_hand(state: State, seat: int, company: int, chips: int) -> State:
    before = state.investors[seat]
    after = replace(before, chips=before.chips + chips, hand=_with_card(before.hand, company))
    return replace(state, investors=with_item(state.investors, seat, after), phase="play")


def _invest(state: State, seat: int, company: int) -> Step:
    investors = list(state.investors)
    mine = investors[seat] = replace(
        investors[seat],
        hand=_hand_without(state, seat, company),
        portfolio=_with_card(investors[seat].portfolio, company),
    )
    happened: tuple[facts.Fact, ...] = (facts.Invested(seat, company),)

    holder = next((s for s, other in enumerate(investors) if company in other.anti_monopoly), None)
    to_beat = 0 if holder is None else investors[holder].portfolio.count(company)
    if mine.portfolio.count(company) > to_beat:
        if holder is not None:
            kept = tuple(c for c in investors[holder].anti_monopoly if c != company)
            investors[holder] = replace(investors[holder], anti_monopoly=kept)
        investors[seat] = replace(mine, anti_monopoly=_with_card(mine.anti_monopoly, company))
        happened += (facts.ChipMoved(seat, company, holder),)
    return replace(state, investors=tuple(investors)), happened


def _discard(state: State, seat: int, company: int) -> Step:
    mine = replace(state.investors[seat], hand=_hand_without(state, seat, company))
    if company == state.taken:
        raise IllegalMove(
            "just_taken",
            f"You took company {company} from the market this turn. Invest, or discard another.",
        )
    investors = with_item(state.investors, seat, mine)
    state = replace(state, investors=investors, market=(*state.market, (company, 0)))
    return state, (facts.Discarded(seat, company),)


def _end_turn(state: State, happened: tuple[facts.Fact, ...]) -> Step:
    players = len(state.investors)
    turns_done = state.turns_done + 1
    if state.deck and turns_done < TURN_LIMIT:
        left = (state.turn + 1) % players
        return replace(state, turn=left, turns_done=turns_done, phase="take", taken=None), happened

    result = score_round(state)
    results = (*state.results, result)
    happened += (facts.Scored(state.round),)
    if state.round == state.rounds:
        return replace(state, phase="over", taken=None, results=results), happened
    state, dealt = deal(players, state.seed, state.rounds, result.ranking[-1], results)
    return state, (*happened, dealt)


def _hand_without(state: State, seat: int, company: int) -> tuple[int, ...]:
    hand = state.investors[seat].hand
    if company not in hand:
        # The message does not list the hand, since it may be logged or shown to the whole table.
        raise IllegalMove(
            "not_in_hand", f"You hold no card of company {company}. Play one from your hand."
        )
    return without_item(hand, hand.index(company))


def _with_card(companies: tuple[int, ...], company: int) -> tuple[int, ...]:
    return tuple(sorted((*companies, company)))
