from pathlib import Path

import pytest

from tests.support.metrics import metric, samples
from tests.support.shell import run


@pytest.mark.parametrize("phases", ["examples,coverage,fuzzing", "stateful"])
def test_schemathesis_finds_nothing_while_it_makes_real_moves(serve, redis, tmp_path, phases):
    server = serve(redis_url=redis.url, creates_per_minute=0)
    settings = Path(__file__).with_name("schemathesis.toml")
    command = ["schemathesis", "--config-file", settings, "run", f"{server.url}/openapi.json"]
    env = {"PYTHONPATH": str(Path.cwd()), "SCHEMATHESIS_BASE_URL": server.url}
    run(*command, "--phases", phases, cwd=tmp_path, **env)

    assert metric(
        server, "startable_requests_total", route="/v1/sessions/{id}/actions", status="200"
    )
    if phases != "stateful":
        reached = {
            (sample.labels["method"], sample.labels["route"])
            for sample in samples(server)
            if sample.labels.get("status", "")[:1] == "2"
            and sample.labels["method"] != "OPTIONS"
            and "/sessions" in sample.labels["route"]
        }
        assert len(reached) == 12  # all but the stream
