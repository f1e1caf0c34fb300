import msgspec
import pytest
from msgspec.structs import replace

from startable_engine import IllegalMove, InvalidSetup, shuffled, startups
from startable_engine.startups import Discard, Draw, Invest, Options, Payment, Result, Take
from startable_engine.startups._state import Investor, Reckoning

A, B, C = range(3)


def position(*investors, **fields):
    state, _ = startups.start(3, "seed")
    return replace(state, investors=investors or state.investors, **fields)


def played(state, *actions):
    for action in actions:
        state, _ = startups.play(state, state.turn, action)
    return state


def refusal(state, action, seat=None):
    with pytest.raises(IllegalMove) as raised:
        startups.play(state, state.turn if seat is None else seat, action)
    return raised.value.code


def scored(*investors, last=C, **fields):
    """End a round in which `last` has drawn the last card, a 9, and now discards it."""
    investors = list(investors)
    investors[last] = replace(investors[last], hand=(*investors[last].hand, 9))
    return played(position(*investors, deck=(), turn=last, phase="play", **fields), Discard(9))


def finished_match(rankings):
    results = []
    for number, letters in enumerate(rankings, start=1):
        ranking = tuple("ABCD".index(letter) for letter in letters)
        points = tuple((2, 1, 0, -1)[ranking.index(seat)] for seat in range(4))
        results.append(Reckoning(number, False, ((),) * 4, (), points, ranking, points))
    return position(*[Investor(10, ())] * 4, rounds=4, phase="over", results=tuple(results))


def test_the_shuffle_is_the_published_one():
    assert shuffled(range(5), "1", "cards") == (2, 1, 3, 0, 4)


def test_a_round_removes_five_cards_then_deals_three_to_each_seat():
    cards = shuffled([c for c in range(5, 11) for _ in range(c)], "seed", "round-1")
    state, _ = startups.start(4, "seed", first_seat=2)
    assert [startups.view(state, seat).hand for seat in range(4)] == [
        tuple(sorted(cards[i : i + 3])) for i in (5, 8, 11, 14)
    ]
    assert state.deck == cards[17:]
    assert startups.waiting_on(state) == (2,)


@pytest.mark.parametrize(
    "arguments", [(2, "s"), (8, "s"), (3, "s", None, 3), (3, "s", None, -1), (3, "s", Options(2))]
)
def test_an_impossible_table_is_not_dealt(arguments):
    with pytest.raises(InvalidSetup):
        startups.start(*arguments)


def test_the_opening_example():
    state = position(*[Investor(10, (5, 6, 7))] * 3, deck=(8, 7, 8, 8, 8, 8))
    state = played(state, Draw(), Discard(6), Draw(), Discard(7), Take(1), Invest(7))
    table = startups.view(state)
    assert [player.chips for player in table.players] == [10, 9, 10]
    assert table.players[C].anti_monopoly == (7,)

    state = played(state, Take(0), Discard(7), Draw(), Invest(8))
    assert state.market == ((7, 1),)
    assert startups.view(state, C).draw_cost == 0
    assert refusal(state, Take(0)) == "anti_monopoly"
    assert played(state, Draw()).market == ((7, 1),)


def test_taking_a_card_takes_its_chips():
    state = played(position(market=((6, 0), (9, 4))), Take(1))
    assert (state.investors[A].chips, state.market) == (14, ((6, 0),))


def test_the_chip_moves_only_to_strictly_more_open_cards():
    holder = Investor(10, (6, 6, 6), portfolio=(5,), anti_monopoly=(5,))
    state = position(Investor(10, (5, 5, 5, 5)), holder, Investor(10, (7, 7, 7)), phase="play")
    level = played(state, Invest(5))
    assert [each.anti_monopoly for each in level.investors] == [(), (5,), ()]

    ahead, facts = startups.play(replace(level, turn=A, phase="play"), A, Invest(5))
    assert [each.anti_monopoly for each in ahead.investors] == [(5,), (), ()]
    moved = startups.tell(ahead, facts[1], None, "ABC")
    assert (moved.seat, moved.company, moved.previous_seat) == (A, 5, B)


def test_a_drawn_card_may_be_discarded_but_no_card_of_a_company_just_taken():
    state = position(*[Investor(10, (5, 6, 7))] * 3, deck=(8, 8), market=((6, 0),))
    assert Discard(8) in startups.legal_actions(played(state, Draw()), A)
    assert refusal(played(state, Take(0)), Discard(6)) == "just_taken"


@pytest.mark.parametrize(
    ("fields", "seat", "action", "code"),
    [
        ({}, B, Draw(), "not_your_turn"),
        ({"phase": "over"}, A, Draw(), "game_over"),
        ({}, A, Invest(5), "wrong_phase"),
        ({"phase": "play"}, A, Draw(), "wrong_phase"),
        ({"market": ((6, 0), (7, 0))}, A, Draw(), "cannot_afford"),
        ({"market": ((6, 0),)}, A, Take(1), "no_such_card"),
        ({"market": ((6, 0),)}, A, Take(-1), "no_such_card"),
        ({"phase": "play"}, A, Invest(10), "not_in_hand"),
        ({"phase": "play", "taken": 10}, A, Discard(10), "not_in_hand"),
    ],
)
def test_refusals(fields, seat, action, code):
    assert refusal(position(*[Investor(1, (5, 6, 7))] * 3, **fields), action, seat) == code


def test_the_payout_example():
    [result] = scored(
        Investor(10, (), (6, 6, 7)),
        Investor(10, (), (6, 6, 6, 7, 10, 10, 10)),
        Investor(10, (), (10, 10, 10, 10)),
    ).results
    assert result.payments == (Payment(6, A, B, 2), Payment(10, B, C, 3))
    assert result.scores == (10 - 2, 10 + 6 - 3, 10 + 9)


def test_the_debt_example():
    state = scored(Investor(0, (), (5, 5, 5, 8)), Investor(0, (), (5, 8, 8)), Investor(0, (), (5,)))
    assert startups.outcome(state).scores == (5, 2, -1)


def test_the_hidden_hand_example():
    state = scored(Investor(10, (), (5,), (5,)), Investor(10, (5, 5)), Investor(10, ()))
    assert startups.outcome(state).scores == (9, 13, 10)
    assert startups.view(state, B).hand == (5, 5)
    assert [player.chips for player in startups.view(state).players] == [10, 10, 10]


def test_the_tie_break_example():
    state = scored(Investor(7, (), (5, 5)), Investor(11, (), (5,)), Investor(10, ()))
    assert state.results[0].scores == (10, 10, 10)
    assert state.results[0].ranking == (A, C, B)
    assert (startups.outcome(state).ranks, startups.outcome(state).winners) == ((1, 3, 2), (A,))


def test_the_most_recent_turn_counts_back_round_the_table():
    assert scored(*[Investor(10, ())] * 3, last=A).results[0].ranking == (A, C, B)


def test_the_chip_does_not_break_a_tie_for_a_company():
    state = scored(Investor(10, (), (5, 5), (5,)), Investor(10, (5, 5)), Investor(10, (5,)))
    assert state.results[0].payments == ()


def test_a_round_stalls_when_it_completes_its_300th_turn():
    state = position(*[Investor(10, (5, 6, 7))] * 3, market=((8, 0),))
    for _ in range(300):
        assert not state.results
        state = played(state, Take(0))
        discards = [a for a in startups.legal_actions(state, state.turn) if isinstance(a, Discard)]
        state = played(state, discards[0])
    assert state.phase == "over"
    assert state.results[0].stalled


def test_a_round_that_empties_the_deck_on_its_300th_turn_has_not_stalled():
    assert not scored(*[Investor(10, ())] * 3, turns_done=299).results[0].stalled


def test_last_place_starts_the_next_round_of_a_match_with_everything_set_up_again():
    state = scored(Investor(5, ()), Investor(1, ()), Investor(9, ()), rounds=4)
    assert state.results[0].points == (1, -1, 2)
    assert (state.round, state.turn, state.market) == (2, B, ())
    assert [each.chips for each in state.investors] == [10, 10, 10]
    assert (
        state.deck == shuffled([c for c in range(5, 11) for _ in range(c)], "seed", "round-2")[14:]
    )


@pytest.mark.parametrize(
    ("rankings", "scores", "ranks"),
    [
        (["ABCD", "ABCD", "DBCA", "DCBA"], (2, 3, 1, 2), (3, 1, 4, 2)),  # the last round
        (["ACDB", "CBAD", "CBAD", "CBAD"], (2, 2, 7, -3), (2, 3, 1, 4)),  # more firsts
        (["CABD", "CDBA", "CDAB", "CDBA"], (-1, -1, 8, 2), (3, 4, 1, 2)),  # more seconds
    ],
)
def test_a_match_is_ranked_by_points_then_firsts_then_seconds_then_the_last_round(
    rankings, scores, ranks
):
    state = finished_match(rankings)
    assert (startups.outcome(state).scores, startups.outcome(state).ranks) == (scores, ranks)


@pytest.mark.parametrize(
    ("investors", "tie_break"),
    [
        ([Investor(11, ()), Investor(10, ()), Investor(10, ())], None),  # a tie for second
        ([Investor(7, (), (5, 5)), Investor(11, (), (5,)), Investor(10, ())], "chips_received"),
        ([Investor(10, ()), Investor(10, ()), Investor(0, ())], "latest_turn"),
        ([Investor(0, (5, 5)), Investor(0, (5,)), Investor(0, ())], None),  # a debt
    ],
)
def test_a_result_says_what_each_seat_held_and_what_decided_first_place(investors, tie_break):
    table = startups.view(scored(*investors))
    assert table.results[0].chips == tuple(each.chips for each in investors)
    assert (table.results[0].tie_break, table.match_tie_break) == (tie_break, None)


@pytest.mark.parametrize(
    ("rankings", "tie_break", "why"),
    [
        (["ABCD", "ABCD", "DBCA", "DCBA"], None, "D and A tie on 2"),
        (["ABCD", "ABCD", "CBDA", "DBAC"], None, "B wins"),
        (["ABCD", "ABCD", "CBAD", "DBAC"], "firsts", "rank by first places (2, 0)."),
        (["ABCD", "CABD", "BCDA", "DABC"], "seconds", "(1, 1), then second places (2, 1)."),
        (["ABCD", "BACD", "ABCD", "BACD"], "last_round", "(2, 2), then place in the last round."),
    ],
)
def test_a_finished_match_says_what_decided_first_place(rankings, tie_break, why):
    state = finished_match(rankings)
    table = startups.view(state)
    assert table.match_tie_break == tie_break
    assert why in startups.WORDS["en"].table(table, "ABCD", startups.outcome(state))
    assert startups.view(replace(state, phase="take")).match_tie_break is None


def test_a_result_is_stored_and_can_be_made_with_only_the_fields_of_release_1_0():
    state = scored(*[Investor(10, ())] * 3)
    [stored] = msgspec.to_builtins(state)[-1]
    fields = ["round", "stalled", "holdings", "payments", "scores", "ranking", "points"]
    assert list(stored) == fields
    assert Result(*stored.values()) == Result(**stored)
