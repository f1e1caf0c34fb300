"""Startups in English."""

# ruff: noqa: RUF001

from collections.abc import Iterable, Iterator, Sequence

from startable_engine.game import Decision, Outcome
from startable_engine.hosting import counted, fitted, listed, ordinal, standings
from startable_engine.startups import _events as events
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
from startable_engine.startups._deal import INFO
from startable_engine.startups._figures import has_duplicate, majorities, recent_result, shares
from startable_engine.startups._scoring import (
    Result,
    match_merits,
    match_points,
    round_merits,
    transfers,
)
from startable_engine.startups._ties import Tie, ties
from startable_engine.startups._view import Table

NAME = INFO.name
SUMMARY = INFO.summary
RULES = (
    "There are six companies, named 5 to 10, and each has as many cards as its name. Five cards "
    "are set aside unseen. Everyone starts with three cards in hand and 10 chips.",
    "On your turn, first get a card. Either draw from the deck, which costs a chip onto each "
    "market card that you could take, or take a market card with the chips on it.",
    "Then play a card from your hand. Either invest it, face up in front of you, or discard it to "
    "the market. You cannot discard a card of a company that you took from the market this turn.",
    "The first to invest in a company gets its anti-monopoly chip, and keeps it until someone has "
    "invested more of its cards. The holder cannot take that company's cards from the market, and "
    "pays nothing onto them.",
    "The round ends with the turn in which the last card is drawn, or after 300 turns. Hands now "
    "count with invested cards. If one player alone has the most cards of a company, each other "
    "holder pays them a chip for each card, going into debt if need be. If the most is shared, "
    "nobody pays.",
    "Your score is your chips, less those that you paid, plus 3 for each that you received. The "
    "highest wins. A tie goes to whoever received more chips, and then to whoever had the latest "
    "turn.",
    "A match is four rounds. In each, first place earns 2 points, second earns 1, and last loses 1 "
    "and starts the next. A tie on points goes to more first places, then to more second places, "
    "and then to the better place in the last round.",
)
REFUSALS = {
    "wrong_phase": "You cannot do that now. {todo}",
    "cannot_afford": "Drawing costs {cost}, and you have {chips}. Take a market card instead.",
    "no_such_card": "That card is not in the market.",
    "anti_monopoly": "You hold that company's anti-monopoly chip, so you cannot take its cards.",
    "not_in_hand": "You have no {company} in your hand.",
    "just_taken": "You took {taken} from the market this turn, so you cannot discard one.",
}

_ROUND_STEPS = ("chips received ({})", "who had the latest turn")
_MATCH_STEPS = ("first places ({})", "second places ({})", "place in the last round")
_TIE_BREAKS = {"chips_received": "received more chips", "latest_turn": "had the later turn"}


def event(event: events.Event, names: Sequence[str]) -> str:
    match event:
        case events.Drew(seat=seat, paid=paid):
            cost = f"pays {counted(len(paid), 'chip')} and " if paid else ""
            return f"{names[seat]} {cost}draws a card."
        case events.Took(seat=seat, company=company, chips=chips):
            return f"{names[seat]} takes {_card(company)}{_with(chips)} from the market."
        case events.Invested(seat, company):
            return f"{names[seat]} invests {_card(company)}."
        case events.Discarded(seat, company):
            return f"{names[seat]} discards {_card(company)}."
        case events.AntiMonopolyMoved(seat, company, previous):
            source = "" if previous is None else f" from {names[previous]}"
            return f"{names[seat]} gets the anti-monopoly chip of company {company}{source}."
        case events.RoundStarted(round_, first_seat):
            return f"Round {round_} is dealt, and {names[first_seat]} starts."
        case events.RoundScored(result):
            scores = listed(f"{names[s]} scores {result.scores[s]}" for s in result.ranking)
            text = f"Round {result.round} {'stalls' if result.stalled else 'ends'}: {scores}."
            if result.tie_break:
                first = names[result.ranking[0]]
                text += f" {first} {_TIE_BREAKS[result.tie_break]}, and so comes first."
            return text


def table(table: Table, names: Sequence[str], outcome: Outcome | None) -> str:
    if outcome:
        return fitted(lambda names, _: _ending(table, names, outcome), names)
    return fitted(lambda names, _: _position(table, names), names)


def private(table: Table, seat: int) -> str:
    return f"Your hand: {_commas(table.hand or ())}."


def prompt(decision: Decision[Table, Action]) -> str:
    if decision.table.phase == "play":
        if not any(isinstance(action, Discard) for action in decision.legal_actions):
            return "Invest a card from your hand. You have none that you can discard."
        return "Play a card from your hand: invest it, or discard it to the market."
    if Draw() not in decision.legal_actions:
        return "Your turn: take from the market. You have too few chips to draw."
    if len(decision.legal_actions) == 1:
        return "Your turn: draw. The market has no card that you can take."
    return "Your turn: draw, or take from the market."


def labels(decision: Decision[Table, Action]) -> tuple[str, ...]:
    return tuple([_label(decision.table, action) for action in decision.legal_actions])


def refusal(code: str, table: Table, seat: int, action: Action | None, names: Sequence[str]) -> str:
    taking = table.phase == "take"
    return REFUSALS[code].format(
        todo="First draw, or take from the market." if taking else "Invest or discard a card.",
        cost=counted(table.draw_cost or 0, "chip"),
        chips=table.players[seat].chips,
        company=action.company if isinstance(action, Invest | Discard) else None,
        taken=table.taken and _card(table.taken),
    )


def _label(table: Table, action: Action) -> str:
    match action:
        case Draw():
            return f"Draw (pay {table.draw_cost})" if table.draw_cost else "Draw"
        case Take(index):
            card = table.market[index]
            chips = f" (+{card.chips})" if card.chips else ""
            place = f" #{index + 1}" if has_duplicate(table, index) else ""
            return f"Take {card.company}{chips}{place}"
        case Invest(company):
            return f"Invest {company}"
        case Discard(company):
            return f"Discard {company}"


def _position(table: Table, names: Sequence[str]) -> Iterator[str]:
    yield f"Round {table.round} of {table.rounds}. {counted(table.deck_size, 'card')} in the deck."
    market = _commas(f"{card.company}{_with(card.chips)}" for card in table.market)
    yield f"Market: {market or 'empty'}."
    for player in table.players:
        points = counted(match_points(table.results, player.seat), "match point")
        wealth = counted(player.chips, "chip") + (f", {points}" if table.results else "")
        invested = _shares(player.portfolio, player.anti_monopoly)
        yield f"{names[player.seat]}: {wealth}." + (f" Invested {invested}." if invested else "")
    if any(player.anti_monopoly for player in table.players):
        yield "★ = holds the anti-monopoly chip."
    if result := recent_result(table):
        yield ""
        yield from _round_result(result, names)


def _ending(table: Table, names: Sequence[str], outcome: Outcome) -> Iterator[str]:
    winner = names[outcome.winners[0]]
    yield f"{winner} wins the {'match' if table.rounds > 1 else 'game'}."
    if table.rounds > 1:
        for rank, seat in standings(outcome):
            rounds = _commas(match_points([result], seat) for result in table.results)
            points = counted(outcome.scores[seat], "point")
            yield f"{ordinal(rank)} {names[seat]}: {points} ({rounds})."
        yield from (_tie(tie, _MATCH_STEPS, names) for tie in ties(match_merits(table.results)))
        yield ""
    yield from _round_result(table.results[-1], names)


def _round_result(result: Result, names: Sequence[str]) -> Iterator[str]:
    stalled = ", which stalled" if result.stalled else ""
    yield f"Round {result.round}{stalled}: chips - paid + 3 × received = score."
    paid, received = transfers(result.payments, len(names))
    for rank, seat in enumerate(result.ranking, start=1):
        working = f"{result.chips[seat]} - {paid[seat]} + 3 × {received[seat]}"
        held = _shares(result.holdings[seat], majorities(result, seat), "◆")
        yield f"{ordinal(rank)} {names[seat]}: {working} = {result.scores[seat]}. Held {held}."
    yield from (_tie(tie, _ROUND_STEPS, names) for tie in ties(round_merits(result)))
    yield "◆ = alone has the most, so receives a chip for each card that others hold."


def _tie(tie: Tie, steps: Sequence[str], names: Sequence[str]) -> str:
    why = ", then ".join(steps[i].format(_commas(step)) for i, step in enumerate(tie.steps))
    return f"{listed(names[seat] for seat in tie.seats)} tie on {tie.score}, and rank by {why}."


def _shares(cards: Sequence[int], marked: Sequence[int], mark: str = "★") -> str:
    return _commas(f"[{c}]×{n}{mark * (c in marked)}" for c, n in shares(cards))


def _commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _card(company: int) -> str:
    return "an 8" if company == 8 else f"a {company}"


def _with(chips: int) -> str:
    return f" with {counted(chips, 'chip')}" if chips else ""
