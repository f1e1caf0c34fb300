"""Startups in Japanese."""

# ruff: noqa: RUF001

from collections.abc import Iterable, Iterator, Sequence

from startable_engine.game import Decision, Outcome
from startable_engine.hosting import fitted, standings
from startable_engine.startups import _events as events
from startable_engine.startups._actions import Action, Discard, Draw, Invest, Take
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

NAME = "スタータップス"
SUMMARY = "6つの会社の株を集めるゲームです。各社の筆頭株主は、ほかの株主からチップを受け取れます。"
RULES = (
    "会社は「5」から「10」までの6つで、それぞれ数字と同じ枚数のカードがあります。"
    "そのうち5枚は、誰も見ないまま取り除きます。全員、手札3枚とチップ10枚で始めます。",
    "手番では、まずカードを1枚手に入れます。山札から引くか、マーケットのカードを上のチップごと"
    "取るかのどちらかです。山札から引くときは、自分が取れるマーケットのカードすべてに、"
    "チップを1枚ずつ置きます。",
    "次に、手札を1枚出します。自分の前に表向きに置いて投資するか、マーケットに流すかのどちらかです。"
    "その手番にマーケットから取った会社のカードは流せません。",
    "ある会社に最初に投資した人は、その会社の独禁チップを受け取ります。"
    "投資した枚数で誰かに抜かれたら、その人に渡します。独禁チップを持っている間は、"
    "その会社のカードをマーケットから取れませんが、山札から引くときにチップを置く必要もありません。",
    "山札の最後の1枚を引いた人の手番が終わるか、300手番に達したら決算です。手札も投資に加え、"
    "会社ごとに単独で最も多く持っている人が筆頭株主になります。ほかの株主は、カード1枚につき"
    "チップ1枚を筆頭株主に払います。足りない分はマイナスになります。"
    "最多が同数の会社では、支払いはありません。",
    "得点は、手持ちのチップから払った枚数を引き、受け取ったチップ1枚につき3点を足したものです。"
    "得点が最も高い人の勝ちです。同点なら受け取ったチップが多い人、"
    "それも同じなら最後の手番が後だった人が上位になります。",
    "4ラウンド戦では、ラウンドごとに1位が2ポイント、2位が1ポイントを得て、最下位は1ポイントを"
    "失います。次のラウンドは最下位の人から始めます。合計ポイントが並んだら、"
    "1位の回数、2位の回数、最終ラウンドの順位の順に比べます。",
)
REFUSALS = {
    "wrong_phase": "今はその操作はできません。{todo}",
    "cannot_afford": "山札から引くにはチップが{cost}枚必要ですが、手持ちは{chips}枚です。"
    "マーケットから取ってください。",
    "no_such_card": "そのカードはマーケットにありません。",
    "anti_monopoly": "独禁チップを持っている会社のカードは、マーケットから取れません。",
    "not_in_hand": "手札に「{company}」はありません。",
    "just_taken": "「{company}」はこの手番にマーケットから取ったばかりなので、流せません。",
}

_TAKE = "山札から引くか、マーケットから1枚取ってください。"
_PLAY = "手札を1枚選んで、投資するかマーケットに流してください。"
_ROUND_STEPS = ("受け取ったチップの枚数（{}）", "最後の手番の順（後の人が上位）")
_MATCH_STEPS = ("1位の回数（{}）", "2位の回数（{}）", "最終ラウンドの順位")
_TIE_BREAKS = {"chips_received": "受け取ったチップが多い", "latest_turn": "最後の手番が後だった"}


def event(event: events.Event, names: Sequence[str]) -> str:
    match event:
        case events.Drew(seat=seat, paid=paid):
            cost = f"チップを{len(paid)}枚払って、" if paid else ""
            return f"{names[seat]}が{cost}山札から1枚引きました。"
        case events.Took(seat=seat, company=company, chips=chips):
            bonus = f"とチップ{chips}枚" if chips else ""
            return f"{names[seat]}がマーケットから「{company}」{bonus}を取りました。"
        case events.Invested(seat, company):
            return f"{names[seat]}が「{company}」に投資しました。"
        case events.Discarded(seat, company):
            return f"{names[seat]}が「{company}」をマーケットに流しました。"
        case events.AntiMonopolyMoved(seat, company, previous):
            if previous is None:
                return f"{names[seat]}が「{company}」の独禁チップを受け取りました。"
            return f"「{company}」の独禁チップが{names[previous]}から{names[seat]}に移りました。"
        case events.RoundStarted(round_, first_seat):
            return f"第{round_}ラウンド開始。最初の手番は{names[first_seat]}です。"
        case events.RoundScored(result):
            scores = _commas(f"{names[s]}は{result.scores[s]}点" for s in result.ranking)
            ending = "は手番の上限で打ち切り" if result.stalled else "終了"
            text = f"第{result.round}ラウンド{ending}。{scores}でした。"
            if result.tie_break:
                first = names[result.ranking[0]]
                text += f"同点のため、{_TIE_BREAKS[result.tie_break]}{first}が1位です。"
            return text


def table(table: Table, names: Sequence[str], outcome: Outcome | None) -> str:
    if outcome:
        return fitted(lambda names, _: _ending(table, names, outcome), names)
    return fitted(lambda names, _: _position(table, names), names)


def private(table: Table, seat: int) -> str:
    return "あなたの手札：" + "".join(f"「{company}」" for company in table.hand or ())


def prompt(decision: Decision[Table, Action]) -> str:
    if decision.table.phase == "play":
        can_discard = any(isinstance(action, Discard) for action in decision.legal_actions)
        return _PLAY if can_discard else "流せるカードがないので、手札を1枚投資してください。"
    if Draw() not in decision.legal_actions:
        return "あなたの番です。山札から引くチップが足りないので、マーケットから1枚取ってください。"
    if len(decision.legal_actions) == 1:
        return "あなたの番です。マーケットに取れるカードがないので、山札から引いてください。"
    return f"あなたの番です。{_TAKE}"


def labels(decision: Decision[Table, Action]) -> tuple[str, ...]:
    return tuple([_label(decision.table, action) for action in decision.legal_actions])


def refusal(code: str, table: Table, seat: int, action: Action | None, names: Sequence[str]) -> str:
    return REFUSALS[code].format(
        todo=_TAKE if table.phase == "take" else _PLAY,
        cost=table.draw_cost,
        chips=table.players[seat].chips,
        company=action.company if isinstance(action, Invest | Discard) else None,
    )


def _label(table: Table, action: Action) -> str:
    match action:
        case Draw():
            return (
                f"山札から引く（チップ-{table.draw_cost}）" if table.draw_cost else "山札から引く"
            )
        case Take(index):
            card = table.market[index]
            chips = f"（+{card.chips}）" if card.chips else ""
            place = f"{index + 1}枚目の" if has_duplicate(table, index) else ""
            return f"{place}「{card.company}」を取る{chips}"
        case Invest(company):
            return f"「{company}」に投資する"
        case Discard(company):
            return f"「{company}」を流す"


def _position(table: Table, names: Sequence[str]) -> Iterator[str]:
    round_ = f"第{table.round}ラウンド（全{table.rounds}ラウンド）　" if table.rounds > 1 else ""
    yield f"{round_}山札：残り{table.deck_size}枚"
    market = _commas(
        f"「{card.company}」" + (f"（チップ{card.chips}枚）" if card.chips else "")
        for card in table.market
    )
    yield f"マーケット：{market or 'なし'}"
    for player in table.players:
        points = f"{match_points(table.results, player.seat)}ポイント／" if table.results else ""
        invested = _shares(player.portfolio, player.anti_monopoly, "★") or "なし"
        yield f"{names[player.seat]}：{points}チップ{player.chips}枚／投資{invested}"
    if any(player.anti_monopoly for player in table.players):
        yield "★は独禁チップ"
    if result := recent_result(table):
        yield ""
        yield from _round_result(result, names)


def _ending(table: Table, names: Sequence[str], outcome: Outcome) -> Iterator[str]:
    yield f"{names[outcome.winners[0]]}の勝ちです。"
    if table.rounds > 1:
        for rank, seat in standings(outcome):
            rounds = _commas(match_points([result], seat) for result in table.results)
            yield f"{rank}位　{names[seat]}：{outcome.scores[seat]}ポイント（{rounds}）"
        for tie in ties(match_merits(table.results)):
            yield _tie(tie, "ポイント", _MATCH_STEPS, names)
        yield ""
    yield from _round_result(table.results[-1], names)


def _round_result(result: Result, names: Sequence[str]) -> Iterator[str]:
    round_ = f"第{result.round}ラウンドの" if result.points else ""
    stalled = "（手番の上限で打ち切り）" if result.stalled else ""
    yield f"{round_}決算{stalled}：手持ちのチップ－支払い＋受け取り×3＝得点"
    paid, received = transfers(result.payments, len(names))
    for rank, seat in enumerate(result.ranking, start=1):
        working = f"{result.chips[seat]}－{paid[seat]}＋{received[seat]}×3"
        held = _shares(result.holdings[seat], majorities(result, seat), "◆")
        yield f"{rank}位　{names[seat]}：{working}＝{result.scores[seat]}点／持ち株{held}"
    yield from (_tie(tie, "点", _ROUND_STEPS, names) for tie in ties(round_merits(result)))
    yield "◆は筆頭株主（ほかの株主から、カード1枚につきチップ1枚を受け取ります）"


def _tie(tie: Tie, unit: str, steps: Sequence[str], names: Sequence[str]) -> str:
    who = "と".join(names[seat] for seat in tie.seats)
    why = [steps[i].format("対".join(map(str, step))) for i, step in enumerate(tie.steps)]
    return f"{who}は{tie.score}{unit}で並んだため、{'、次に'.join(why)}を比べました。"


def _shares(cards: Sequence[int], marked: Sequence[int], mark: str) -> str:
    return "".join(f"「{c}」×{n}{mark * (c in marked)}" for c, n in shares(cards))


def _commas(items: Iterable[object]) -> str:
    return "、".join(map(str, items))
