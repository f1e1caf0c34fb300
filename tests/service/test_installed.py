"""Each package works away from the checkout, with only its declared dependencies.

`make installs` tries every other way to install them.
"""

import tomllib
from pathlib import Path

import pytest

from tests.support import installs


@pytest.fixture
def source(tmp_path):
    return installs.copy_of_the_source(tmp_path / "source")


@pytest.fixture
def environment(tmp_path):
    return installs.Environment(tmp_path, "uv")


@pytest.mark.parametrize("form", ["wheel", "git"])
def test_an_installed_startable_plays_a_game(source, environment, form):
    environment.pip("install", installs.requirement(source, form))
    assert "startable-engine" not in environment.packages()
    installs.check_the_service(environment)


def test_the_engine_alone_needs_only_msgspec(source, environment):
    environment.pip("install", installs.requirement(source, "clone", "engine"))
    assert environment.packages() == {"startable-engine", "msgspec"}
    installs.check_the_engine(environment)


def test_the_two_packages_agree_on_versions():
    whole, engine = (
        tomllib.loads(Path(folder, "pyproject.toml").read_text())["project"]
        for folder in (".", "engine")
    )
    for field in ("version", "requires-python", "optional-dependencies"):
        assert engine[field] == whole[field]
    assert set(engine["dependencies"]) < set(whole["dependencies"])
