"""A language may be sent as browsers and operating systems name it."""

import pytest

from tests.support.client import BOT, ok, people, refused

TAGS = [("ja-JP", "ja"), ("JA", "ja"), ("ja_JP", "ja"), ("en_US", "en"), ("En-Latn-gb", "en")]


@pytest.mark.parametrize(("tag", "language"), TAGS)
def test_case_and_region_are_ignored(create, api, tag, language):
    tagged = {"language": tag}
    table = create("stella", [BOT] * 3, options=tagged, app=tagged, private=False)
    assert table.created["app"]["language"] == language
    assert table.record()["setup"]["options"]["language"] == language
    for path in (table.path, "/v1/games", "/v1/games/stella/decks/base-1"):
        assert ok(api.get(path, language=tag)) == ok(api.get(path, language=language))


@pytest.mark.parametrize("tag", ["fr-JA", "jam", "ja-", "-ja", ""])
def test_other_tags_are_still_refused(api, tag):
    setup = {"game": "stella", "seats": people(3), "options": {"language": tag}}
    for response in (api.get("/v1/games", language=tag), api.post_setup(setup, "site-key")):
        assert '"en" or "ja"' in refused(response, 400, "invalid_request")
