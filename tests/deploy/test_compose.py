"""What can be read off the Compose file and the Dockerfile, with no Docker to run them."""

import re
from pathlib import Path

import yaml

from startable_service.settings import Settings

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
VARIABLES = {f"STARTABLE_{name.upper()}" for name in Settings.__struct_fields__}


def test_only_the_proxy_and_the_load_test_are_published_and_on_loopback():
    assert {name: service["ports"] for name, service in SERVICES.items() if "ports" in service} == {
        "proxy": ["${PROXY_ADDRESS:-127.0.0.1:8000}:8080"],
        "load": ["127.0.0.1:8089:8089"],
    }


def test_only_the_replicas_share_a_network_with_redis():
    networks = set(SERVICES["redis"]["networks"])
    assert {name for name in SERVICES if networks & {*SERVICES[name]["networks"]}} == {
        "api",
        "redis",
    }


def test_each_service_waits_until_the_one_behind_it_is_healthy():
    for name, behind in [("load", "proxy"), ("proxy", "api"), ("api", "redis")]:
        assert SERVICES[name]["depends_on"] == {behind: {"condition": "service_healthy"}}
        assert SERVICES[behind]["healthcheck"]["test"]


def test_the_replicas_are_given_only_settings_that_exist():
    assert SERVICES["api"]["environment"].keys() <= VARIABLES


def test_the_build_context_holds_all_that_the_dockerfile_copies():
    copies = re.findall(r"^COPY (?!--from)(.*) \S+$", (ROOT / "Dockerfile").read_text(), re.M)
    allowed = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    assert set(" ".join(copies).split()) == set(allowed)
    assert all((ROOT / path).exists() for path in allowed)
