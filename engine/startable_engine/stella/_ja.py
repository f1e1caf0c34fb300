"""Stella in Japanese."""

# ruff: noqa: RUF001

from collections.abc import Iterable, Iterator, Sequence

from startable_engine.game import Decision, Outcome
from startable_engine.hosting import fitted, standings
from startable_engine.stella import _events as events
from startable_engine.stella import _figures as figures
from startable_engine.stella._actions import Action, Reveal
from startable_engine.stella._view import Player, Table

NAME = "ステラ：ディクシット・ユニバース"
SUMMARY = "お題に合う絵を選び、ほかの人と同じ絵を選べていたら得点になるゲームです。"
RULES = (
    "全4ラウンドで、毎回お題が1つと絵が15枚並びます。全員同時に、お題に合うと思う絵を1～10枚、"
    "ほかの人に見せずに選びます。ほかの人も選びそうな絵を狙いましょう。",
    "全員が選び終えたら、選んだ枚数を発表します。単独で最も多く選んだ人は「消灯」になります。",
    "順番に導き手になり、自分が選んだ絵のうち、まだ発表されていないものを1枚発表します。"
    "同じ絵を選んだ人がほかに1人だけなら「煌めき星」で、2人とも星を3つもらえます。"
    "ほかに2人以上いれば「輝き星」で、その全員と導き手が星を2つずつもらえます。",
    "ほかに誰も選んでいなければ、導き手は「流れ星」になります。それまでの星は残りますが、"
    "そのラウンドではもう星をもらえず、導き手にもなれません。"
    "流れ星になった人が選んだ絵も、ほかの人の判定では数に入れます。",
    "導き手になれる人がいなくなったらラウンド終了で、星1つが1点になります。"
    "ただし、消灯した人が流れ星になっていたら、星をもらった絵1枚につき1点減点です。",
    "次のラウンドでは、絵を横1列（5枚）入れ替え、最初の導き手は次の人に移ります。"
    "4ラウンドの合計点が最も高い人の勝ちです。同点の人は同じ順位で、1位が並べば共に勝ちです。",
)
REFUSALS = {
    "wrong_phase": "今はその操作はできません。{todo}",
    "not_marked": "{number}番はあなたが選んだ絵ではありません。発表できるのは{left}です。",
    "already_revealed": "{number}番はもう発表されています。発表できるのは{left}です。",
}

_RESULTS = {"fall": "流れ星", "spark": "輝き星", "super_spark": "煌めき星"}

labels = figures.labels


def event(event: events.Event, names: Sequence[str]) -> str:
    match event:
        case events.RoundStarted(round=round_, word=word):
            return f"第{round_}ラウンド開始。お題は「{word}」です。"
        case events.Selected(seat):
            return f"{names[seat]}が絵を選び終えました。"
        case events.CountsAnnounced(counts, dark):
            marked = "、".join(f"{names[s]}は{count}枚" for s, count in enumerate(counts))
            who = "最多が同数なので、消灯はなし" if dark is None else f"最多の{names[dark]}は消灯"
            return f"{marked}選びました。{who}です。"
        case events.Revealed():
            picture = f"{event.position + 1}番「{event.description}」"
            return f"{names[event.scout]}が{picture}を発表。{_verdict(event, names)}"
        case events.RoundScored(scored):
            scores = "、".join(f"{names[s]}は{score}点" for s, score in enumerate(scored.scores))
            return f"第{scored.round}ラウンド終了。{scores}でした。"


def table(table: Table, names: Sequence[str], outcome: Outcome | None) -> str:
    if outcome:
        return fitted(lambda names, _: _ending(table, names, outcome), names)
    return fitted(lambda names, width: _position(table, names, width), names)


def private(table: Table, seat: int) -> str:
    marks, left = figures.marks(table)
    if not marks:
        return "まだ絵を選んでいません。"
    hidden = f"（未発表：{_numbers(left)}）" if left and left != marks else ""
    return f"あなたが選んだ絵：{_numbers(marks)}{hidden}"


def prompt(decision: Decision[Table, Action]) -> str:
    return _todo(decision.table)


def refusal(code: str, table: Table, seat: int, action: Action | None, names: Sequence[str]) -> str:
    _, left = figures.marks(table)
    return REFUSALS[code].format(
        todo=_todo(table),
        number=action.position + 1 if isinstance(action, Reveal) else None,
        left=_numbers(left),
    )


def _verdict(event: events.Revealed, names: Sequence[str]) -> str:
    if event.result == "fall":
        return "ほかに選んだ人がいないので、流れ星です。"
    others = "、".join(names[seat] for seat in event.seats if seat != event.scout)
    fallen = "、".join(names[seat] for seat in event.seats if not event.stars[seat])
    note = f"。流れ星の{fallen}はもらえません" if fallen else ""
    stars = event.stars[event.scout]
    return f"{others}と一致して、{_RESULTS[event.result]}です（星{stars}つ{note}）。"


def _todo(table: Table) -> str:
    if table.phase == "select":
        return f"お題「{table.word}」に合う絵を1～10枚選んでください。"
    return "あなたが導き手です。選んだ絵から1枚発表してください。"


def _position(table: Table, names: Sequence[str], width: int) -> Iterator[str]:
    yield f"第{table.round}ラウンド（全{table.rounds}ラウンド）　お題：「{table.word}」"
    for line, result in figures.pictures(table, width):
        yield f"{line}【{_RESULTS[result]}】" if result else line
    yield ""
    for player in table.players:
        yield f"{names[player.seat]}：合計{player.score}点／{_status(player)}"
    if table.phase == "select":
        yield f"最初の導き手は{names[table.first_scout]}です。"
    yield from _penalties(table, names)


def _status(player: Player) -> str:
    if player.count is None:
        return "選択済み" if player.ready else "選択中"
    plight = "【消灯】" * player.dark + "【流れ星】" * player.fallen
    return f"{player.count}枚選択／星{player.stars}個{plight}"


def _ending(table: Table, names: Sequence[str], outcome: Outcome) -> Iterator[str]:
    winners = "と".join(names[seat] for seat in outcome.winners)
    yield f"{winners}{'の勝ち' if len(outcome.winners) == 1 else 'が同点で1位'}です。"
    yield f"お題{''.join(f'「{result.word}」' for result in table.results)}の得点："
    for rank, seat in standings(outcome):
        working = figures.sum_of_rounds(table, seat)
        yield f"{rank}位　{names[seat]}：{working} = {outcome.scores[seat]}点"
    if figures.has_tie(outcome):
        yield "合計が同点の人は同じ順位です。"
    yield from _penalties(table, names)


def _penalties(table: Table, names: Sequence[str]) -> Iterator[str]:
    for result, seat in figures.penalties(table):
        lost, score = result.penalties[seat], result.scores[seat]
        loss = f"{lost}点減点（星{score + lost}個→{score}点）"
        yield f"第{result.round}ラウンド：{names[seat]}は消灯中に流れ星になり、{loss}。"


def _numbers(numbers: Iterable[int]) -> str:
    return "、".join(f"{number}番" for number in numbers)
