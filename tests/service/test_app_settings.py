import json
from base64 import b64encode

import pytest

from startable_service.settings import BadSetting, Settings, read_settings, startup_warnings
from tests.support.shell import run

HOOK = {"url": "https://user:HUSH@quiz.example/HUSH?HUSH", "secrets": ["whsec_HUSH"]}


def read(apps, **others):
    text = apps if isinstance(apps, str) else json.dumps(apps)
    return read_settings(others, {"STARTABLE_APPS": text}).apps


def quiz(**fields):
    return {"quiz": {"keys": ["HUSH"], **fields}}


def test_the_command_prints_a_setting_with_fresh_keys_and_secrets():
    hooked = read(run("startable", "app", "quiz", "--webhook", HOOK["url"]))["quiz"]
    plain = read(run("startable", "app", "quiz"))["quiz"]
    assert (hooked.webhook.url, plain.webhook) == (HOOK["url"], None)
    assert len(hooked.webhook.secrets[0]) >= 32
    assert hooked.keys != plain.keys


def test_stray_spaces_missing_padding_and_null_mean_nothing():
    clean = quiz(webhook={"url": "http://quiz/", "secrets": ["whsec_YWJjZA=="]})
    typed = quiz(keys=["HUSH\n"], webhook={"url": " http://quiz/", "secrets": ["whsec_YWJjZA "]})
    assert read(typed) == read(clean)
    assert read(clean)["quiz"].webhook.secrets == (b"abcd",)
    assert read(quiz(webhook=None)) == read(quiz())


@pytest.mark.parametrize(
    ("apps", "named"),
    [
        ("{'quiz': 'HUSH'}", "double quotes: line 1 column 2"),
        ("$(startable app HUSH)", "not JSON"),
        ("[" * 100_000, "not JSON"),
        (["HUSH"], "each name an object"),
        ({"HUSH": "quiz"}, "each name an object"),
        ({"HUSH HUSH": {"keys": ["a"]}}, "an app's name"),
        ('{"quiz": {"keys": ["HUSH"]}, "quiz": {"keys": ["b"]}}', "twice"),
        ({"quiz": {}}, "quiz.keys must"),
        (quiz(keys="HUSH"), "quiz.keys must"),
        (quiz(keys=[]), "quiz.keys must"),
        (quiz(keys=["a", "HUSH HUSH"]), "quiz.keys[1]"),
        (quiz(keys=["${QUIZ_KEY}"]), "quiz.keys[0]"),
        (quiz(keys=[""]), "quiz.keys[0]"),
        (quiz(HUSH=1), "quiz must be an object with no fields but keys and webhook"),
        (quiz(webhook=HOOK["url"]), "quiz.webhook must"),
        (quiz(webhook={"url": HOOK["url"]}), "quiz.webhook.secrets must"),
        *(
            (quiz(webhook=HOOK | {"url": url}), "quiz.webhook.url")
            for url in ("HUSH", "ftp://HUSH", "http://", "http://a:HUSH", "http://a/HUSH b", 7)
        ),
        *(
            (quiz(webhook=HOOK | {"secrets": [secret]}), "quiz.webhook.secrets[0]")
            for secret in ("HUSH", "whsec_", "whsec_HUSH!", "whsec_HUSHA", None)
        ),
        (quiz() | {"chess": {"keys": ["HUSH"]}}, "chess.keys shares a key with quiz.keys"),
        (quiz(keys=["HUSH-api"]), "quiz.keys shares a key with the API keys"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_value_gets_one_line_that_names_the_field_and_no_secret(apps, named):
    with pytest.raises(BadSetting) as raised:
        read(apps, api_keys="HUSH-api")
    line = str(raised.value)
    assert line.startswith("STARTABLE_APPS: ")
    assert named in line
    assert "HUSH" not in line
    assert "\n" not in line


def test_a_secret_under_24_bytes_gets_a_warning():
    secrets = [f"whsec_{b64encode(bytes(length)).decode()}" for length in (24, 23)]
    settings = Settings(apps=read(quiz(webhook=HOOK | {"secrets": secrets})))
    [warning] = startup_warnings(settings, {})
    assert "quiz.webhook.secrets[1] is shorter than 24 bytes" in warning
