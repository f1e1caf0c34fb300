import pytest
from msgspec.structs import asdict

from startable_engine import IllegalMove, InvalidSetup, shuffled, stella
from startable_engine.stella import CustomCard, Options, Reveal, Select

CARDS = tuple(CustomCard(f"c{i}", f"Card {i}") for i in range(40))


def selected(state, marks):
    for seat, positions in enumerate(marks):
        state, _ = stella.play(state, seat, Select(tuple(positions)))
    return state


def played_round(state, marks):
    """Each scout reveals their first unrevealed mark. Return the state, and who scouted."""
    state, scouts = selected(state, marks), []
    while state.phase == "reveal":
        [scout] = stella.waiting_on(state)
        legal = stella.legal_actions(state, scout)
        state, _ = stella.play(
            state, scout, next(Reveal(p) for p in marks[scout] if Reveal(p) in legal)
        )
        scouts.append(scout)
    return state, scouts


def dealt(players=3, **options):
    return stella.start(players, "seed", Options(**options))[0]


@pytest.mark.parametrize(
    ("marks", "scores"),
    [
        pytest.param([[1, 2, 4], [1, 3], [2], [1]], (3, 2, 3, 2), id="dark and fallen"),
        pytest.param([[1, 2, 3], [1, 2], [3]], (9, 6, 3), id="dark, no fall"),
        pytest.param([[9, 1], [1, 2], [1, 2]], (0, 5, 5), id="a fallen mark spoils the bonus"),
        pytest.param([[4, 1, 2], [1], [2]], (0, 3, 3), id="a fallen partner still gives it"),
        pytest.param([[1, 9], [1, 8], [1]], (2, 2, 2), id="shared highest count"),
        pytest.param([[1], [2], [3]], (0, 0, 0), id="everyone falls"),
    ],
)
def test_the_scoring_examples(marks, scores):
    state, _ = played_round(dealt(len(marks)), marks)
    assert state.results[0].scores == scores
    assert tuple(player.score for player in stella.view(state).players) == scores


def test_a_result_shows_the_marks_the_dark_the_fallen_and_the_penalty():
    [result] = played_round(dealt(4), [[1, 2, 4], [3, 1], [2], [1]])[0].results
    assert result.marks == ((1, 2, 4), (1, 3), (2,), (1,))
    assert (result.dark_seat, result.fallen_seats, result.penalties) == (0, (0, 1), (2, 0, 0, 0))


def test_scouting_passes_left_over_the_fallen_and_those_with_nothing_left():
    state, scouts = played_round(dealt(), [[1, 2, 3], [9, 2, 3], [1]])
    assert scouts == [0, 1, 0, 0]
    assert state.results[0].fallen_seats == (1,)


def test_counts_are_secret_until_all_have_selected():
    waiting = selected(dealt(), [[1, 2, 3], [4]])
    assert stella.waiting_on(waiting) == (2,)
    assert [(p.ready, p.count, p.dark) for p in stella.view(waiting, 0).players] == [
        (True, None, False),
        (True, None, False),
        (False, None, False),
    ]
    announced, _ = stella.play(waiting, 2, Select((5, 4)))
    table = stella.view(announced, 2)
    assert [(p.count, p.dark) for p in table.players] == [(3, True), (1, False), (2, False)]
    assert table.marks == (4, 5)


def test_each_round_passes_the_first_scout_left_and_replaces_the_next_row():
    deck = stella.built_in_deck()
    cards, words = shuffled(deck.cards, "seed", "cards"), shuffled(deck.words, "seed", "words")
    grids = [cards[:15], cards[15:20] + cards[5:15], cards[15:25] + cards[10:15], cards[15:30]]
    state, _ = stella.start(3, "seed", first_seat=2)
    for grid, word, scout in zip(grids, words, (2, 0, 1, 2), strict=False):
        table = stella.view(state)
        assert (table.grid, table.word, table.first_scout) == (grid, word, scout)
        state, scouts = played_round(state, [[1], [1], [2]])
        assert scouts[0] == scout
    outcome = stella.outcome(state)
    assert (outcome.scores, outcome.ranks, outcome.winners) == ((12, 12, 0), (1, 1, 3), (0, 1))


def test_custom_cards_and_words_replace_the_decks():
    table = stella.view(dealt(cards=CARDS, words=("a", "b", "c", "d")))
    assert [c.id for c in table.grid] == [c.id for c in shuffled(CARDS, "seed", "cards")[:15]]
    assert table.word == shuffled("abcd", "seed", "words")[0]


def test_custom_cards_come_up_whole_and_are_still_told_once_replaced():
    cards = tuple(
        CustomCard(f"c{i}", f"札 {i}", f"https://a.test/{i}", "🌊", ("sea",)) for i in range(30)
    )
    state, [opened] = stella.start(3, "seed", Options(cards=cards))
    first_grid = stella.view(state).grid
    _, [revealed] = stella.play(selected(state, [[1, 2], [1], [2]]), 0, Reveal(1))
    for _ in range(3):
        state, _ = played_round(state, [[1], [1], [2]])

    last_grid = stella.view(state).grid
    assert list(map(asdict, last_grid)) == list(map(asdict, shuffled(cards, "seed", "cards")[15:]))
    assert stella.tell(state, opened, None, "ABC").grid == first_grid
    assert f"“{first_grid[1].description}”" in stella.tell(state, revealed, None, "ABC").text


def test_a_language_changes_the_text_and_not_the_deal():
    english, japanese = stella.view(dealt()), stella.view(dealt(language="ja"))
    assert [card.id for card in english.grid] == [card.id for card in japanese.grid]
    assert not japanese.word.isascii()


@pytest.mark.parametrize(
    "options",
    [{"cards": CARDS[:29]}, {"cards": CARDS + CARDS[:1]}, {"words": ("a",)}, {"deck": "other"}],
)
def test_an_impossible_deck_is_not_dealt(options):
    with pytest.raises(InvalidSetup):
        dealt(**options)


@pytest.mark.parametrize("positions", [(), (1, 1), (15,), (-1,), tuple(range(11))])
def test_a_selection_is_1_to_10_different_positions(positions):
    with pytest.raises(ValueError, match="1 to 10 different"):
        Select(positions)


def test_refusals():
    def code(state, seat, action):
        with pytest.raises(IllegalMove) as raised:
            stella.play(state, seat, action)
        return raised.value.code

    assert code(dealt(), 0, Reveal(1)) == "wrong_phase"
    assert code(selected(dealt(), [[1]]), 0, Select((2,))) == "not_your_turn"
    revealing = selected(dealt(), [[1, 2], [1, 3], [1]])
    assert code(revealing, 0, Select((2,))) == "wrong_phase"
    assert code(revealing, 0, Reveal(3)) == "not_marked"
    assert code(stella.play(revealing, 0, Reveal(1))[0], 1, Reveal(1)) == "already_revealed"


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ([" Sea ", "\u3000山\u3000", "\ufeffNight\u200b"], ["Sea", "山", "Night"]),
        ([" ", "\u3000", "\u200b", "\u3164", "\ufe0f", "\xa0\u2060"], []),
        (["Sea", "SEA", "sea ", "S\u200bea", "\uff33\uff45\uff41"], ["Sea"]),
        (["ガラス", "ｶﾞﾗｽ", "カ\u3099ラス", "カラス"], ["ガラス", "カラス"]),
        (["ice cream", "ice  cream", "ice\u3000cream"], ["ice cream"]),
        (["❤\ufe0f", "👩\u200d🚀", "葛\U000e0100"], ["❤\ufe0f", "👩\u200d🚀", "葛\U000e0100"]),
    ],
    ids=["margins", "blanks", "repeats", "kana", "inner spaces", "sequences"],
)
def test_tidying_trims_words_and_drops_blanks_and_repeats(sent, kept):
    tidied = stella.tidy(Options(language="ja", words=(*sent, *"abcd"), cards=CARDS))
    assert tidied == Options(language="ja", words=(*kept, *"abcd"), cards=CARDS)
    assert stella.tidy(tidied) == tidied


@pytest.mark.parametrize("words", [None, ("a ", "A", "b", "c", " ")])
def test_tidying_leaves_alone_a_list_that_would_be_too_short(words):
    assert stella.tidy(Options(words=words)) == Options(words=words)


def test_only_the_built_in_cards_have_a_grid_image():
    table = stella.view(dealt())
    route, _, ids = table.grid_image_url.partition("?cards=")
    assert (route, ids.split(",")) == ("/v1/games/stella/grid.jpg", [c.id for c in table.grid])
    assert stella.view(dealt(cards=CARDS)).grid_image_url is None
