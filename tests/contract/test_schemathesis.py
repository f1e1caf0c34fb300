import json
from pathlib import Path

import pytest

from startable_service.api.routes import API_ROUTES
from tests.support.metrics import samples
from tests.support.shell import run

APP_KEY = "the-fuzzing-apps-own-key"


@pytest.mark.parametrize("phases", ["examples,coverage,fuzzing", "stateful"])
def test_schemathesis_finds_nothing_while_it_makes_real_moves(serve, redis, tmp_path, phases):
    apps = json.dumps({"fuzzing": {"keys": [APP_KEY]}})
    server = serve(redis_url=redis.url, creates_per_minute=0, apps=apps)
    settings = Path(__file__).with_name("schemathesis.toml")
    command = ["schemathesis", "--config-file", settings, "run", f"{server.url}/openapi.json"]
    env = {"PYTHONPATH": str(Path.cwd()), "SCHEMATHESIS_BASE_URL": server.url, "APP_KEY": APP_KEY}
    run(*command, "--phases", phases, cwd=tmp_path, **env)

    succeeded = {
        (sample.labels["method"], sample.labels["route"])
        for sample in samples(server)
        if sample.labels.get("status", "")[:1] == "2"
    }
    offered = {
        (method, route.contract.path.replace(":str", "").replace(":int", ""))
        for route in API_ROUTES
        for method in route.methods
    }
    if phases == "stateful":
        # Which links a scenario follows is left to chance.
        assert len({route for _, route in succeeded if "{id}" in route}) >= 4
    else:
        assert offered - succeeded == {("GET", "/v1/sessions/{id}/stream")}
