"""A list of Stella words is read as people paste it, and shown before the table is made."""

# ruff: noqa: RUF001

from playwright.sync_api import expect

WORDS = ["Sea", "New York", "夜空", "Moon"]
# Ways to write those four words.
LISTS = [
    "Sea\nNew York\n夜空\nMoon",
    "\ufeffSea\r\n\r\nNew\u00a0York \r\n 夜空\r\nMoon\r\n",
    "Sea, New York,夜空,, Moon,",
    "Sea; New York; 夜空; Moon",
    "Sea\tNew York\n夜空\tMoon",
    "Sea、New York、夜空、Moon",
    "Sea・New York・夜空・Moon",
    "Sea，New\u3000York；夜空､Moon",
    "Sea, New York;\n夜空・Moon",
    '"Sea","New York" , "夜空"\n"Moon"',
    '"Sea" "New York" "夜空" "Moon"',
    "“Sea”, ‘New York’, „夜空“, «Moon»",
    "「Sea」「New York」、『夜空』「Moon」",
    '["Sea", "New York", "\\u591c\\u7a7a", "Moon"]',
    '[\n  "Sea",\n  "New York",\n  "夜空",\n  "Moon",\n]',
    '```json\n["Sea", "New York", "夜空", "Moon"]\n```',
    "['Sea', 'New York', '夜空', 'Moon']",
    "- Sea\n  - New York\n* 夜空\n• Moon",
    "・Sea\n・New York\n・夜空\n・Moon",
    "1. Sea\n2. New York\n9) 夜空\n10. Moon",
    "1.\tSea\n2.\tNew York\n3.\t夜空\n4.\tMoon",
    "１．Sea\n（２）New York\n③夜空\n4.Moon",
    '1. "Sea", 2. "New York"\n- 夜空; Moon',
    "1、Sea\n2、New York\n３、夜空\n4、 Moon",
    "1、Sea 2、New York 3、夜空 4、Moon",
    "● Sea\n■New York\n▶\ufe0f 夜空\n\uf0b7\tMoon",
    "●Sea●New York●夜空●Moon",
    "Sea。New York。夜空。Moon。",
    "Sea。\nNew York、\n夜空,\nMoon;",
    "①Sea②New York③夜空④Moon",
    "Sea／New York / 夜空／Moon",
    "Sea | New York | 夜空 | Moon",
    "Sea, New York\n夜空, Moon\nsea, moon\nSEA, MOON",
    "Sea, sea, New York, NEW  YORK, 夜空, Moon, ｍｏｏｎ, Se\u200ba, \u200b",
]
# Signs that belong to a word.
OTHERS = {
    "ハリー・ポッター\nAC/DC\nParis, Texas\n1,000": [
        *("ハリー・ポッター", "AC/DC", "Paris, Texas", "1,000")
    ],
    "ハリー・ポッター、海、空、7、山": ["ハリー・ポッター", "海", "空", "7", "山"],
    "ハリー・ポッター\n海\n空": ["ハリー・ポッター", "海", "空"],
    "A・B\nC・D\nE・F\nG・H": ["A・B", "C・D", "E・F", "G・H"],
    "A・B・C\nD・E・F\nG・H・I\nJ・K": list("ABCDEFGHIJK"),
    "7、海、空、山": ["7", "海", "空", "山"],
    '"Paris, Texas", 「ハリー・ポッター」': ["Paris, Texas", "ハリー・ポッター"],
    '"The ""end""";The "start"': ['The "end"', 'The "start"'],
    "1.5 litres\n1984\n-10°\nSt. Ives": ["1.5 litres", "1984", "-10°", "St. Ives"],
    "Rock 'n' roll, 'Tis, Mother's day": ["Rock 'n' roll", "'Tis", "Mother's day"],
    '"Hello" world, X-ray, 👩\u200d🚀': ['"Hello" world', "X-ray", "👩\u200d🚀"],
    "Straße, STRASSE, résumé, resume": ["Straße", "résumé", "resume"],
    "海\u3000山 川": ["海", "山", "川"],
    '"New York"': ["New York"],
    " \n": [],
}


def test_each_way_of_writing_a_list_gives_its_words(visitor):
    expected = dict.fromkeys(LISTS, WORDS) | OTHERS
    read = """async (texts) => {
      const { readWords } = await import("/static/games/stella/word-list.js");
      return texts.map(readWords);
    }"""
    lists = visitor().open().page.evaluate(read, list(expected))
    assert dict(zip(expected, lists, strict=True)) == expected


def test_the_words_are_shown_as_read_and_those_are_dealt(visitor):
    aya = visitor().open()
    aya.page.get_by_role("radio").last.check()
    typed = aya.page.locator("textarea")
    shown = aya.field("Your words, as they were read").get_by_role("listitem")
    typed.fill("Sea; SEA; <b>Sky")
    expect(shown).to_have_text(["Sea", "<b>Sky"])
    expect(aya.text("There are 2 so far")).to_be_visible()

    typed.fill("My words:\n- Sea\n- New York\n夜空\nMoon")
    for word in "My words:", "Sea":
        aya.button(word).click()
    expect(aya.text("There are 3 so far")).to_be_visible()
    aya.button("Sea").click()
    aya.page.get_by_role("radio").first.check()
    aya.page.get_by_role("radio").last.check()
    expect(shown.get_by_role("button", pressed=True)).to_have_text(WORDS)
    with aya.page.expect_request("**/v1/sessions?*") as sent:
        aya.button("Start the game").click()
    assert sent.value.post_data_json["options"]["words"] == WORDS
    expect(aya.prompt).to_contain_text("Mark 1 to 10")
