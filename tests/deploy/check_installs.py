"""`make installs`: every way to install the two packages, with pip and with uv."""

from filecmp import cmp

import pytest

from tests.support import installs

each_form = pytest.mark.parametrize("form", ["clone", "git", "wheel"])


@pytest.fixture
def source(tmp_path):
    return installs.copy_of_the_source(tmp_path / "source")


@pytest.fixture(params=["pip", "uv"])
def environment(request, tmp_path):
    return installs.Environment(tmp_path, request.param)


def check_everything(environment, source):
    """The installed files are exactly the source's, and they work."""
    [installed] = environment.folder.glob("venv/lib/python*/site-packages")
    for package in (source / "engine/startable_engine", source / "service/startable_service"):
        copy = installed / package.name
        assert files_in(copy) == files_in(package)
        assert all(cmp(package / file, copy / file, shallow=False) for file in files_in(package))
    installs.check_the_engine(environment)
    installs.check_the_service(environment)


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(folder) for file in files}


@each_form
def test_the_engine_alone(environment, source, form):
    environment.pip("install", installs.requirement(source, form, "engine"))
    assert environment.packages() == {"startable-engine", "msgspec"}
    installs.check_the_engine(environment)


@each_form
def test_startable(environment, source, form):
    environment.pip("install", installs.requirement(source, form))
    assert "startable-engine" not in environment.packages()
    check_everything(environment, source)


def test_startable_on_top_of_the_engine(environment, source):
    environment.pip("install", source / "engine")
    environment.pip("install", source)
    check_everything(environment, source)
