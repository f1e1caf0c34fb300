"""What can be read off the Compose file and the Dockerfile, with no Docker.

`make containers` runs them.
"""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from deploy.check_env import FIXED_BY_COMPOSE
from harness.processes import free_port
from startable_service.settings import Settings

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
VARIABLES = {f"STARTABLE_{name.upper()}" for name in Settings.__struct_fields__}


def test_only_the_proxy_and_the_load_test_are_published_and_on_loopback():
    assert {name: service["ports"] for name, service in SERVICES.items() if "ports" in service} == {
        "proxy": ["${PROXY_ADDRESS:-127.0.0.1:8000}:8080"],
        "load": ["127.0.0.1:8089:8089"],
    }


def test_only_the_replicas_share_a_network_with_redis():
    networks = set(SERVICES["redis"]["networks"])
    sharing = {name for name, it in SERVICES.items() if networks & {*it.get("networks", [])}}
    assert sharing == {"api", "redis"}


def test_each_service_waits_until_the_one_behind_it_is_healthy():
    for name, behind in [("load", "proxy"), ("proxy", "api"), ("api", "redis")]:
        assert SERVICES[name]["depends_on"][behind] == {"condition": "service_healthy"}
        assert SERVICES[behind]["healthcheck"]["test"]


def test_the_replicas_are_given_every_setting_that_the_deployment_leaves_open():
    passed_on = {
        name
        for name, value in SERVICES["api"]["environment"].items()
        if value is None or f"${{{name}:" in value
    }
    assert passed_on == VARIABLES - FIXED_BY_COMPOSE.keys()


def test_only_the_check_sees_the_env_file_and_the_replicas_wait_for_it():
    assert [name for name, service in SERVICES.items() if "env_file" in service] == ["check-env"]
    assert SERVICES["check-env"]["network_mode"] == "none"
    passed = {"condition": "service_completed_successfully"}
    assert SERVICES["api"]["depends_on"]["check-env"] == passed


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("STARTABLE_API_KEY", "STARTABLE_API_KEYS"),
        ("STARTABLE_REDIS_URL", "EXTERNAL_REDIS_URL"),
        ("STARTABLE_API_KEYS", None),
    ],
)
def test_the_check_names_a_slip_and_shows_no_value(name, advice):
    env = {name: "s3cret", "DATABASE_PASSWORD": "s3cret"}
    command = [sys.executable, ROOT / "deploy/check_env.py"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == (1 if advice else 0)
    assert re.fullmatch(rf"\.env: {name} .*{advice}.*\n" if advice else "", done.stderr)
    assert "s3cret" not in done.stdout + done.stderr


def test_a_replicas_health_check_follows_its_store_and_ignores_proxies(serve, own_redis):
    server = serve(redis_url=own_redis.url)
    _, *check = SERVICES["api"]["healthcheck"]["test"]
    check = [part.replace("8000", str(server.port)) for part in check]
    env = os.environ | {"http_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": ""}
    assert subprocess.run(check, env=env).returncode == 0
    own_redis.kill()
    assert subprocess.run(check, env=env).returncode == 1


def test_no_container_depends_on_the_clones_file_modes():
    volumes = [volume for service in SERVICES.values() for volume in service.get("volumes", [])]
    *mounted, sessions = volumes
    assert sessions == "sessions:/data"
    assert all(re.fullmatch(r"\$\{\w+:-/dev/null}", it["source"]) for it in mounted)
    stages = dict(re.findall(r"^FROM \S+ AS (\S+)\n(.*?)(?=^FROM|\Z)", DOCKERFILE, re.M | re.S))
    for service in SERVICES.values():
        assert not re.search(r"^COPY (?!--from|--chown)", stages[service["build"]["target"]], re.M)


def test_the_deployments_name_this_release_and_one_minor_version_of_redis():
    [redis] = re.findall(r"^FROM (redis:\d+\.\d+-alpine)", DOCKERFILE, re.M)
    assert f"image: {redis}" in (ROOT / "k8s/base/redis.yaml").read_text()
    [image] = yaml.safe_load((ROOT / "k8s/base/kustomization.yaml").read_text())["images"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert image["newTag"] == project["version"]


def test_the_build_context_holds_all_that_the_dockerfile_copies():
    copies = re.findall(r"^COPY (?!--from)(?:--chown\S+ )?(.*) \S+$", DOCKERFILE, re.M)
    allowed = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    assert set(" ".join(copies).split()) == {*allowed, "deploy/check_env.py"}
    assert all((ROOT / path).exists() for path in allowed)
