"""Each tie in Startups is explained by the names of those who tied, and by what parted them."""

from playwright.sync_api import expect


def test_a_tie_below_first_place_names_its_players_and_its_real_reason(player, referee):
    def received(result, seat):
        return sum(each["chips"] for each in result["payments"] if each["payee"] == seat)

    for seed in range(400):
        table = referee.create(seats=[{"bot": "random"}] * 5, seed=str(seed))
        [result] = table.created["state"]["results"]
        *_, higher, lower = result["ranking"]
        score = result["scores"][lower]
        only_tie = len(set(result["scores"])) == 4 and result["scores"][higher] == score
        if only_tie and received(result, higher) == received(result, lower):
            break

    reasons = player().watch(table).screen.locator(".reasons p")
    expect(reasons.first).to_have_text(
        f"Bot {higher + 1} and Bot {lower + 1} both have {score}. They received equally many "
        f"chips, so Bot {higher + 1} ranks higher for having played more recently."
    )
    expect(reasons).to_have_count(2)
