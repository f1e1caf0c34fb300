"""`make containers`: the Compose commands in the docs, run in real containers.

The tests share one stack, in a Compose project of their own.
"""

import json
import os
import re
import secrets
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import httpx
import pytest
from PIL import Image

from harness.processes import free_port, wait_until
from tests.deploy.players import Players
from tests.support.client import Api, refused

pytestmark = pytest.mark.timeout(1200)  # the first test builds the images

PROJECT = f"startable-check-{secrets.token_hex(4)}"
ADDRESS = f"127.0.0.1:{free_port()}"
URL = f"http://{ADDRESS}"
# No setting of the operator's is used, whether it is in the shell, in .env or in an override file.
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("STARTABLE_")} | {
    "COMPOSE_PROJECT_NAME": PROJECT,
    "COMPOSE_FILE": os.environ.get("COMPOSE_FILE", "docker-compose.yml"),
    "COMPOSE_ENV_FILES": os.devnull,
    "EXTERNAL_REDIS_URL": "",
    "PROXY_ADDRESS": ADDRESS,
}
SHORT_RUN = "--users 12 --think 0.1 --apps 1 --run-time 10s"

BLOCKS = [
    block
    for page in ("operations", "load-testing")
    for block in re.findall(r"```sh\n(.*?)```", Path(f"docs/{page}.md").read_text(), re.DOTALL)
    if "docker compose" in block
]


def documented(pattern):
    [block] = [block for block in BLOCKS if re.search(pattern, block)]
    return block.replace("127.0.0.1:8000", ADDRESS)


UP, DOWN = documented("curl"), documented(r"\Adocker compose down\n\Z")
SCALE, PROFILE = documented("--scale"), documented("--profile")
BACK_UP, RESTORE = documented("startable backup"), documented("startable restore")
LIST = documented("sessions list")


def sh(script, code=0, **variables):
    done = subprocess.run(
        ["sh", "-ec", script],
        env=ENVIRONMENT | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project():
    # These tests empty Redis's volume, so an edited Compose file must not lead to a real one.
    config = json.loads(sh("docker compose config --format json"))
    [mount] = config["services"]["redis"]["volumes"]
    assert config["volumes"][mount["source"]]["name"] == f"{PROJECT}_sessions"
    assert config["services"]["api"]["environment"]["STARTABLE_REDIS_URL"] == "redis://redis:6379"
    yield
    sh("docker compose --profile load down --volumes --rmi local --timeout 0")


@pytest.fixture
def api(project):
    sh(UP)
    return Api(URL)


def replicas_that_answered(last_lines):
    log = sh(f"docker compose logs --no-log-prefix --tail {last_lines} proxy")
    return set(re.findall(r'"replica":"([\d.:]+)","replica_status":"200"', log))


def test_every_documented_compose_command_is_run_here():
    assert len(BLOCKS) == len({UP, DOWN, SCALE, PROFILE, BACK_UP, RESTORE, LIST})


def test_a_game_is_played_and_streamed_through_the_proxy(api):
    table = api.create()
    with table.stream(seen=0) as stream:
        last = table.play()
        assert stream.until(last["version"])["status"] == "finished"
    assert len(replicas_that_answered(20)) == 2
    refused(api.get("/metrics"), 404, "not_found")


def test_a_restart_and_a_crash_of_redis_lose_no_move(api):
    with Players(URL) as players:
        sh(DOWN)
        sh(UP)
        sh("docker compose kill redis")
        sh(UP)
    assert players.api.retries


def test_a_backup_fills_an_empty_stack(api, tmp_path):
    file = tmp_path / "sessions.backup"
    table = api.create()
    table.play(moves=5)
    before = table.view(0)
    sh(BACK_UP.replace(file.name, str(file)))
    assert file.stat().st_mode & 0o077 == 0
    sh("docker compose down --volumes")
    sh(UP)
    assert table.id not in sh(LIST)
    sh(RESTORE.replace(file.name, str(file)))
    assert table.id in sh(LIST)
    assert table.view(0) == before


def test_a_misspelt_setting_stops_the_start_and_other_secrets_stay_out(project, tmp_path):
    file = tmp_path / ".env"
    file.write_text("STARTABLE_API_KEY=the-key\nMAIL_PASSWORD=not-ours\n")
    sh(DOWN)
    sh(UP, code=1, COMPOSE_ENV_FILES=str(file))
    assert "STARTABLE_API_KEY is not a setting" in sh("docker compose logs check-env")
    assert sh("docker compose ps --quiet api proxy") == ""

    file.write_text(file.read_text().replace("KEY", "KEYS"))
    sh(UP, COMPOSE_ENV_FILES=str(file))
    variables = sh("docker compose exec api env")
    assert "STARTABLE_API_KEYS=the-key" in variables
    assert "not-ours" not in variables


def test_a_folder_of_decks_is_mounted(project, tmp_path):
    (deck := tmp_path / "decks/holiday").mkdir(parents=True)
    for number in range(30):
        Image.new("RGB", (40, 60), (number * 8, 0, 0)).save(deck / f"beach-{number}.jpg")
    sh(f"chmod -R a+rX {deck.parent}")
    sh(UP, STARTABLE_DECKS=str(deck.parent))
    api = Api(URL)
    card = api.create("stella", options={"deck": "holiday"}).created["state"]["grid"][0]
    assert api.get(card["image_url"]).status_code == 200


def test_no_read_fails_while_replicas_come_and_go(api):
    url, done = URL + api.create().path, Event()

    def read():
        statuses = Counter()
        with httpx.Client(timeout=30, trust_env=False) as client:
            while not done.wait(0.1):
                statuses[client.get(url).status_code] += 1
        return statuses

    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(read) for _ in range(8)]
        try:
            sh(SCALE)
            wait_until(lambda: len(replicas_that_answered(40)) == 4)
            for count in (3, 2, 1):
                sh(SCALE.replace("api=4", f"api={count}"))
                time.sleep(4)  # for nginx to ask Docker's DNS again
        finally:
            done.set()
    statuses = sum((reader.result() for reader in readers), Counter())
    assert statuses.keys() == {200}, statuses


def test_a_replica_is_given_an_external_redis_and_its_ca(project, tmp_path):
    (certificate := tmp_path / "ca.pem").write_text("a certificate\n")
    certificate.chmod(0o644)
    show = "-c 'cat /etc/startable/redis-ca.pem; echo $STARTABLE_REDIS_URL'"
    shown = sh(
        f"docker compose run --rm --no-deps -T --entrypoint sh api {show}",
        REDIS_CA_FILE=str(certificate),
        EXTERNAL_REDIS_URL="rediss://redis:6380",
    )
    assert shown.splitlines()[-2:] == ["a certificate", "rediss://redis:6380"]


def test_the_load_test_reports_and_leaves_nothing_else_changed(api, tmp_path):
    def everything():
        kinds = ("container ls -a", "volume ls", "network ls")
        names = "".join(sh(f"docker {kind} -q") for kind in kinds)
        names += sh("docker image ls --format '{{.Repository}}'")
        return sorted(names.split())

    def stored_keys():
        return set(sh("docker compose exec redis redis-cli --scan").split())

    table = api.create()
    before, keys_before = everything(), stored_keys()
    screen = sh(
        f"scripts/load-test {SHORT_RUN} --processes 2 --replicas 3 --html {tmp_path}/run.html",
        # It would fail if it used the settings of the operator's stack.
        EXTERNAL_REDIS_URL="redis://127.0.0.1:1",
        STARTABLE_MAX_STREAMS="0",
    )
    assert everything() == before
    assert stored_keys() <= keys_before  # the create limit's counter may expire meanwhile
    assert table.view()["version"] == 1
    assert "The load test passed: 12 players" in screen
    assert len(screen.splitlines()) < 35
    assert "<svg" in (tmp_path / "run.html").read_text()
    whole = json.loads((tmp_path / "run.json").read_text())["whole"]
    assert whole["rows"]["move told by webhook"]["count"]
    servers = [it for it in whole["usage"].values() if it["kind"] in ("replica", "redis")]
    assert len(servers) == 4
    assert all(it["busy_cores"] and it["memory_mib"] for it in servers)


def test_the_load_tests_stack_drops_an_operators_own_names(tmp_path):
    (tmp_path / "edits.yml").write_text("""
        services:
          api: { image: operators, environment: { STARTABLE_REDIS_URL: "redis://operators" } }
          redis: { container_name: operators, volumes: ["/operators:/backups"] }
        volumes:
          sessions: { name: operators }
        networks:
          store: { name: operators }
    """)
    edited = f"{ENVIRONMENT['COMPOSE_FILE']}:{tmp_path}/edits.yml"
    config = "LOAD_REPLICAS=2 docker compose --profile load config"
    assert sh(config, COMPOSE_FILE=edited).count("operators") == 6
    assert "operators" not in sh(config, COMPOSE_FILE=f"{edited}:bench/load/compose.yml")


def test_the_load_test_can_be_aimed_at_a_deployment_and_fails_on_a_threshold(api, tmp_path):
    options = f"--host {URL} {SHORT_RUN} --max-p99 0 --html {tmp_path}/run.html"
    assert "--max-p99 is 0" in sh(f"scripts/load-test {options}", code=1)
    requests = json.loads((tmp_path / "run.json").read_text())["whole"]["rows"]["all requests"]
    assert requests["count"] > 100
    assert requests["failures"] == 0


def test_the_load_profile_plays_against_the_stack(api):
    output = sh(PROFILE, ARGS=f"{SHORT_RUN} --autoquit 0")
    assert "The load test passed" in output
    assert "move told by webhook" in output
