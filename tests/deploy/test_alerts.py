"""The Prometheus alert rules."""

import re
import shutil
from pathlib import Path

import httpx
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import Api
from tests.support.shell import run

PROMTOOL = shutil.which("promtool") or ".tools/prometheus/usr/bin/promtool"
CASES = Path("tests/deploy/alerts.test.yml")
RULES = yaml.safe_load(Path("deploy/prometheus/alerts.yml").read_text())["groups"][0]["rules"]


def test_each_alert_fires_when_it_should_and_not_before():
    run(PROMTOOL, "test", "rules", CASES)
    tested = re.findall(r'alertname="(\w+)"', CASES.read_text())
    assert set(tested) == {rule["alert"] for rule in RULES}


def test_each_alert_says_what_to_do():
    assert all(rule["annotations"]["action"] for rule in RULES)


def test_the_alerts_use_metrics_and_routes_that_a_replica_has(serve):
    server = serve()
    Api(server.url).create().play(moves=1)
    exposed = httpx.get(f"{server.url}/metrics").text
    expressions = "".join(rule["expr"] for rule in RULES)
    for name in re.findall(r"startable_\w+", expressions):
        assert f"# TYPE {name.removesuffix('_bucket')} " in exposed
    samples = [it for family in text_string_to_metric_families(exposed) for it in family.samples]
    routes = {sample.labels.get("route", "") for sample in samples}
    for pattern in re.findall(r'route=~"(.*?)"', expressions):
        assert any(re.fullmatch(pattern, route) for route in routes), pattern
