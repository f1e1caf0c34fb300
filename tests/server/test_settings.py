"""Reading settings: a slip gets one line that names it, and ordinary input is taken."""

from pathlib import Path

import pytest

from startable_service.settings import (
    HELP,
    BadSetting,
    Settings,
    read_settings,
    startup_warnings,
    variable,
)


def read(**settings):
    return read_settings({}, {variable(name): text for name, text in settings.items()})


def refusal(environ, **flags):
    with pytest.raises(BadSetting) as raised:
        read_settings(flags, environ)
    line = str(raised.value)
    assert "hunter2" not in line
    assert "\n" not in line
    return line


def test_a_flag_beats_a_variable_and_an_empty_variable_is_unset():
    environ = {"STARTABLE_PORT": "1", "STARTABLE_HOST": "::1", "STARTABLE_WORKERS": ""}
    assert read_settings({"port": "2"}, environ) == Settings(host="::1", port=2)


def test_every_setting_has_help():
    assert tuple(HELP) == Settings.__struct_fields__


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("port", "99999", "must be a whole number from 0 to 65535"),
        ("max_streams", "lots", "must be a whole number"),
        ("redis_wait_replicas", "all", 'must be a whole number from 0 to 100 or "auto"'),
        ("redis_allow_loss", "maybe", "must be true or false"),
        ("trusted_proxies", "nginx", "must hold networks like 10.0.0.0/8"),
        ("webhook_proxy", "me:hunter2@proxy:3128", "must be an address like http://proxy.example"),
        ("data_dir", "~no-such-user/games", "starts with ~, but there is no such home folder"),
        ("data_dir", '"/data"', "must be a plain path"),
        ("data_dir", "$HOME/games", "must be a plain path"),
        *(
            ("cors_origins", text, "must hold origins like https://example.com")
            for text in ("example.com", "localhost:3000", "https://a/play", "https://a https://b")
        ),
        ("api_keys", "", "is set but holds no key"),
        ("api_keys", " , ", "holds no key"),
        *(
            ("api_keys", text, "must hold keys with commas between")
            for text in ("hunter2 hunter3", "${KEY}", "hunter2,$NEW_KEY", "null", "undefined")
        ),
        *(
            ("api_keys", text, "must hold plain keys")
            for text in ("[]", '["hunter2","b"]', "[hunter2]", '"hunter2"')
        ),
        ("apps", "", "is set but holds no key"),
        ("apps", "{}", "is set but holds no key"),
    ],
)
def test_a_bad_value_is_refused_by_the_name_that_it_was_given(name, text, message):
    assert refusal({variable(name): text}).startswith(f"{variable(name)} {message}")
    assert refusal({}, **{name: text}).startswith(f"--{name.replace('_', '-')} {message}")


def test_one_kind_of_key_may_be_empty_while_the_other_guards_creates():
    assert read(api_keys="key", apps="") == Settings(api_keys=("key",))
    assert read(api_keys="", apps='{"quiz": {"keys": ["key"]}}').apps


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("log_level", "WARNING", "warning"),
        ("redis_wait_replicas", "Auto", "auto"),
        ("redis_wait_replicas", "2\r\n", 2),
        ("redis_allow_loss", "True", True),
        ("redis_password", "Pä55,/@\n", "Pä55,/@\n"),
        ("api_keys", " One, two=,\n", ("One", "two=")),
        ("data_dir", "~/Games", str(Path.home() / "Games")),
        ("decks", "~", str(Path.home())),
        ("cors_origins", "HTTPS://Quiz.Example:443/", ("https://quiz.example",)),
        ("cors_origins", "http://a:80, http://a:443", ("http://a", "http://a:443")),
        ("cors_origins", "https://bücher.example", ("https://xn--bcher-kva.example",)),
        ("cors_origins", "https://*.A.example,null", ("https://*.a.example", "null")),
        ("cors_origins", "capacitor://localhost", ("capacitor://localhost",)),
    ],
)
def test_a_value_is_read_as_people_write_it(name, text, value):
    assert read(**{name: text}) == Settings(**{name: value})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("STARTABLE_API_KEY", "STARTABLE_API_KEYS"),
        ("STARTABLE_APIKEY", "STARTABLE_API_KEYS"),
        ("STARTABLE_KEYS", "STARTABLE_API_KEYS"),
        ("STARTABLE_AUTH_TOKEN", "STARTABLE_API_KEYS"),
        ("STARTABEL_API_KEYS", "STARTABLE_API_KEYS"),
        ("STARTABLE-API-KEYS", "STARTABLE_API_KEYS"),
        ("STARTABLE_APP", "STARTABLE_APPS"),
        ("STARTABLE_REDIS", "STARTABLE_REDIS_URL"),
        ("STARTABLE_REDIS_URI", "STARTABLE_REDIS_URL"),
        ("STARTABLE_REDIS_HOST", "STARTABLE_REDIS_URL"),
        ("STARTABLE_VALKEY_URL", "STARTABLE_REDIS_URL"),
        ("STARTABLE_SHARDED_PUBSUB", "STARTABLE_REDIS_URL"),
        ("STARTABLE_ALLOWED_ORIGINS", "STARTABLE_CORS_ORIGINS"),
        ("startable_port", "STARTABLE_PORT"),
    ],
)
def test_a_name_that_is_nearly_a_setting_is_refused(typed, meant):
    line = refusal({typed: "hunter2", "STARTABLE_HOST": "::1"})
    assert line.startswith(f"{typed} is not a setting, and the nearest is {meant}:")


@pytest.mark.parametrize("name", ["STARTABLE_URL", "STARTABLE_API_URL", "STARTABLE_VERSION"])
def test_a_name_that_is_like_no_setting_gets_only_a_warning(name):
    environ = {name: "hunter2", "REDIS_URL": "redis://other", "STARTUP_KEYS": "other"}
    warnings = startup_warnings(read_settings({}, environ), environ)
    assert list(warnings) == [f"{name} is not a setting, and is ignored."]


def test_variables_that_kubernetes_or_compose_add_are_ignored():
    environ = {
        "STARTABLE_PORT": "tcp://10.0.0.1:80",
        "STARTABLE_SERVICE_HOST": "10.0.0.1",
        "STARTABLE_SERVICE_PORT": "80",
        "STARTABLE_SERVICE_PORT_HTTP": "80",
        "STARTABLE_PORT_80_TCP": "tcp://10.0.0.1:80",
        "STARTABLE_REDIS_PORT": "tcp://10.0.0.2:6379",
        "STARTABLE_REDIS_PORT_6379_TCP_ADDR": "10.0.0.2",
        "STARTABLE_API_KEY": "",
    }
    assert read_settings({}, environ) == Settings()
    assert list(startup_warnings(Settings(), environ)) == []
    assert "STARTABLE_REDIS_PORT is not a setting" in refusal({"STARTABLE_REDIS_PORT": "6379"})
