"""Every game's sentences, in every language."""

# ruff: noqa: RUF001

import re
from itertools import product

import pytest
from msgspec.structs import replace

from startable_engine import GAMES, IllegalMove, decision, startups, stella
from startable_engine.hosting import LANGUAGES, with_item
from startable_engine.startups import Discard, Draw, Invest, Take
from startable_engine.startups._state import Investor
from tests.support.playouts import EVERY_ACTION, playout

NAMES = ["あや", "けん", "さき", "たく", "なな", "はる", "まい"]
LONGEST_NAMES = [f"{'W' * 40} ({seat + 2}0)" for seat in range(7)]
LONGEST_STELLA = stella.Options(
    words=tuple(letter * 40 for letter in "abcd"),
    cards=tuple(
        stella.CustomCard(f"c{i}", "d" * 200, emoji="e" * 32 if i % 2 else None) for i in range(30)
    ),
)
SEED = 1  # one whose games meet every refusal
IN_JAPANESE = {"startups": startups.Options(rounds=4), "stella": stella.Options(language="ja")}


def table_text(game, state, language, names=NAMES):
    table = game.view(state)
    return game.WORDS[language].table(table, names[: len(table.players)], game.outcome(state))


def refusals(game, state, seat):
    """Each way in which the seat's move can be refused, with an action that is."""
    found = {}
    for action in (*EVERY_ACTION, None):
        try:
            game.play(state, seat, action)
        except IllegalMove as refusal:
            found[refusal.code] = action if isinstance(action, game.Action) else None
    return found.items()


def transcript(id, language):
    """All that is said in a game, and the codes of the refusals among it."""
    game, words = GAMES[id], GAMES[id].WORDS[language]
    said, codes = {words.NAME, words.SUMMARY, *words.RULES}, set()
    for state, facts in playout(game, 3, SEED, IN_JAPANESE.get(id)):
        said.update(words.event(game.redact(state, fact, 0), NAMES) for fact in facts)
        said.update(table_text(game, state, language).splitlines())
        for seat in game.waiting_on(state)[:1]:
            choice = decision(game, state, seat)
            said.update((words.private(choice.table, seat), words.prompt(choice)))
            said.update(words.labels(choice))
            for code, action in refusals(game, state, seat):
                said.add(words.refusal(code, choice.table, seat, action, NAMES))
                codes.add(code)
    return said, codes


@pytest.mark.parametrize("id", GAMES)
def test_everything_is_said_in_both_languages(id):
    (english, codes), (japanese, _) = transcript(id, "en"), transcript(id, "ja")
    assert codes == {"wrong_phase", *GAMES[id].REFUSALS}
    assert [text for text in japanese if re.search("[A-Za-z]", text)] == []
    assert [text for text in english if re.search(r"None|[{}`_]|\(\)|\[\]", text)] == []
    assert len({len(words.RULES) for words in GAMES[id].WORDS.values()}) == 1


@pytest.mark.parametrize(("id", "language"), list(product(GAMES, LANGUAGES)))
def test_an_event_has_the_same_sentence_for_every_viewer(id, language):
    game = GAMES[id]
    for state, facts in playout(game, 3, seed=1):
        for fact in facts:
            events = [game.redact(state, fact, viewer) for viewer in (None, 0, 1, 2)]
            assert {event.text for event in events} == {""}
            [sentence] = {game.WORDS[language].event(event, NAMES) for event in events}
            assert sentence


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("game", "options"),
    [(startups, startups.Options(rounds=4)), (stella, None), (stella, LONGEST_STELLA)],
    ids=["a match", "the built-in deck", "the longest cards"],
)
def test_a_full_table_fits_a_chat_message_and_its_buttons(game, options, language):
    for seed in range(3):
        for state, _ in playout(game, game.INFO.max_players, seed, options):
            text = table_text(game, state, language, LONGEST_NAMES)
            assert len(text) <= 1700
            assert not text.endswith("\n…")
            if game is stella and game.waiting_on(state):
                assert re.findall(r"^(\d+)\. \S", text, re.M) == [str(n) for n in range(1, 16)]
            for seat in game.waiting_on(state)[:1]:
                choice = decision(game, state, seat)
                labels = game.WORDS[language].labels(choice)
                choices = choice.pick.options if choice.pick else choice.legal_actions
                assert len(set(labels)) == len(labels) == len(choices)
                assert max(map(len, labels)) <= 20


def startups_at(*investors, **fields):
    state, _ = startups.start(len(investors), "seed")
    return replace(state, investors=investors, **fields)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_market_fits_and_like_cards_have_their_own_labels(language):
    market = ((10, 1),) * 28 + ((10, 21),) * 2
    state = startups_at(*[Investor(70, (5, 6, 7), (5, 6, 7, 8, 9, 10), (5,))] * 7, market=market)
    text = table_text(startups, state, language, LONGEST_NAMES)
    assert len(text) <= 1700
    assert all(name in text for name in LONGEST_NAMES)
    labels = startups.WORDS[language].labels(decision(startups, state, 0))
    assert len(set(labels)) == 31
    assert max(map(len, labels)) <= 20


def test_a_startups_decision_in_english():
    state = startups_at(
        Investor(9, (7, 8, 10), (6, 6), (6,)),
        Investor(1, (5, 5, 5)),
        Investor(10, (5, 6, 7), (6,)),
        market=((8, 4), (5, 0), (6, 0)),
    )
    words, choice = startups.WORDS["en"], decision(startups, state, 0)
    assert table_text(startups, state, "en", ["Aya", "Ben", "Cho"]).splitlines() == [
        "Round 1 of 1. 31 cards in the deck.",
        "Market: 8 with 4 chips, 5, 6.",
        "Aya: 9 chips. Invested [6]×2★.",
        "Ben: 1 chip.",
        "Cho: 10 chips. Invested [6]×1.",
        "★ = holds the anti-monopoly chip.",
    ]
    assert words.private(choice.table, 0) == "Your hand: 7, 8, 10."
    assert words.prompt(choice) == "Your turn: draw, or take from the market."
    assert words.labels(choice) == ("Draw (pay 2)", "Take 8 (+4)", "Take 5")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_prompt_offers_only_what_is_legal(language):
    def prompt(chips=10, hand=(5, 6, 7), **fields):
        state = startups_at(*[Investor(chips, hand)] * 3, **fields)
        return startups.WORDS[language].prompt(decision(startups, state, 0))

    market = ((8, 0),)
    prompts = {
        prompt(),
        prompt(market=market),
        prompt(market=market, chips=0),
        prompt(phase="play"),
        prompt(phase="play", hand=(8, 8, 8, 8), taken=8),
    }
    assert len(prompts) == 5


def test_startups_refuses_in_players_words():
    state = startups_at(*[Investor(1, (5, 6, 7))] * 3, market=((8, 0), (9, 0)))
    taken, _ = startups.play(state, 0, Take(0))

    def said(code, state, action):
        return startups.WORDS["en"].refusal(code, startups.view(state, 0), 0, action, NAMES)

    assert said("cannot_afford", state, Draw()).startswith("Drawing costs 2 chips, and you have 1.")
    assert said("not_in_hand", taken, Invest(10)) == "You have no 10 in your hand."
    assert said("just_taken", taken, Discard(8)).startswith("You took an 8 from the market")


def tied_round(**fields):
    """Everyone scores 10, Aya with a chip received, and Cho has the last turn."""
    investors = Investor(7, (), (5, 5)), Investor(11, (), (5,)), Investor(10, (9,), (8,))
    state = startups_at(*investors, deck=(), turn=2, phase="play", **fields)
    return startups.play(state, 2, Discard(9))


def test_a_startups_result_shows_its_sums_and_why_a_tie_went_as_it_did():
    state, facts = tied_round()
    names = ["Aya", "Ben", "Cho"]
    assert table_text(startups, state, "en", names).splitlines()[:-1] == [
        "Aya wins the game.",
        "Round 1: chips - paid + 3 × received = score.",
        "1st Aya: 7 - 0 + 3 × 1 = 10. Held [5]×2◆.",
        "2nd Cho: 10 - 0 + 3 × 0 = 10. Held [8]×1◆.",
        "3rd Ben: 11 - 1 + 3 × 0 = 10. Held [5]×1.",
        "Aya, Cho and Ben tie on 10, and rank by chips received (1, 0, 0), "
        "then who had the latest turn.",
    ]
    japanese = table_text(startups, state, "ja")
    assert "1位　あや：7－0＋1×3＝10点" in japanese
    assert "あやとさきとけんは10点で並んだため、受け取ったチップの枚数（1対0対0）、次に" in japanese
    told = startups.tell(state, facts[-1], None, names).text
    assert told.endswith("Ben scores 10. Aya received more chips, and so comes first.")


def test_a_match_shows_a_rounds_result_until_everyone_has_had_a_turn():
    state, _ = tied_round(rounds=4)
    for _ in range(3):
        assert "7 - 0 + 3 × 1 = 10" in table_text(startups, state, "en")
        state, _ = startups.play(state, state.turn, Draw())
        state, _ = startups.play(state, state.turn, startups.legal_actions(state, state.turn)[0])
    assert "received" not in table_text(startups, state, "en")


def stella_after(state, *marks):
    for seat, positions in enumerate(marks):
        state, _ = stella.play(state, seat, stella.Select(positions))
    return state


@pytest.mark.parametrize("language", LANGUAGES)
def test_people_count_stellas_pictures_from_one(language):
    state = stella_after(stella.start(3, "seed")[0], (0, 14), (0,), (3,))
    words, choice = stella.WORDS[language], decision(stella, state, 0)

    def numbers(text):
        return re.findall(r"\d+", text)

    assert [numbers(label) for label in words.labels(choice)] == [["1"], ["15"]]
    assert numbers(words.private(choice.table, 0)) == ["1", "15"]
    refusal = words.refusal("not_marked", choice.table, 0, stella.Reveal(3), NAMES)
    assert numbers(refusal) == ["4", "1", "15"]
    first = choice.table.grid[0]
    assert f"\n1. {first.emoji} {first.description}\n" in table_text(stella, state, language)


def test_a_stella_result_shows_its_sums_its_penalties_and_a_shared_place():
    state, _ = stella.start(3, "seed", stella.Options(words=("a",) * 4))
    for marks in [((0, 1, 2), (0,), (1,)), *[((0,), (0,), (0,))] * 3]:
        state = stella_after(state, *marks)
        while state.phase == "reveal":
            state, _ = stella.play(state, state.scout, stella.legal_actions(state, state.scout)[0])
    assert table_text(stella, state, "en", ["Aya", "Ben", "Cho"]).splitlines() == [
        "Aya wins the game.",
        "Points for “a”, “a”, “a” and “a”:",
        "1st Aya: 4 + 2 + 2 + 2 = 10.",
        "2nd Ben: 3 + 2 + 2 + 2 = 9.",
        "2nd Cho: 3 + 2 + 2 + 2 = 9.",
        "Equal totals share their place.",
        "In round 1, Aya fell in the dark: 6 stars - 2 = 4.",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_match_that_ends_in_ties_all_round_still_explains_them(language):
    """Seven long names, six companies each, and ties in the match and in its last round."""
    hand = (5, 6, 7, 8, 9, 10)
    investors = [Investor(chips, hand) for chips in (12, 12, 11, 11, 10, 10, 10)]
    state = startups_at(*investors, rounds=4)
    for round_, last in enumerate((0, 1, 2, 3), start=1):
        ending = with_item(tuple(investors), last, replace(investors[last], hand=(*hand, 10)))
        state = replace(state, investors=ending, round=round_, deck=(), turn=last, phase="play")
        state, _ = startups.play(state, last, Discard(10))
        investors = investors[1:] + investors[:1]
    text = table_text(startups, state, language, LONGEST_NAMES)
    assert len(text) <= 1700
    assert not text.endswith("\n…")
