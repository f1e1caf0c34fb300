"""`make kubernetes`: the commands in docs/kubernetes.md, run in the current context's cluster.

The tests share one installation, in a namespace of their own, and run in this order.
"""

import json
import re
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from harness.processes import Server, free_port, wait_until
from harness.receiver import Receiver
from tests.deploy.cluster import Cluster
from tests.deploy.players import PatientApi, Players
from tests.support.client import Api, Table, ok, people
from tests.support.shell import run

pytestmark = pytest.mark.timeout(1200, func_only=True)

BLOCKS = re.findall(r"```sh\n(.*?)```", Path("docs/kubernetes.md").read_text(), re.DOTALL)
# The Ingress needs a host, a certificate and another namespace, so its commands are not run.
INSTALL, TRY, _INGRESS, BACK_UP, RESTORE, MOVE, REMOVE = BLOCKS

APP_KEY = secrets.token_hex(16)


def awkward_password():
    return f"""--{secrets.token_hex(16)}/+=@:#%?& $(HOME) '"\\ä"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    context = subprocess.check_output(["kubectl", "config", "current-context"], text=True).strip()
    namespace = f"startable-check-{secrets.token_hex(4)}"
    question = f"\nMake the namespace {namespace} in the context {context}, and test there? [y/N] "
    if input(question).strip().lower() not in ("y", "yes"):
        pytest.exit("Nothing was changed.", returncode=1)
    cluster = Cluster(tmp_path_factory.mktemp("cluster"), context, namespace)
    cluster.sh("kubectl create --save-config -f k8s/base/namespace.yaml")
    yield cluster
    cluster.sh(f"kubectl delete namespace {namespace}")


@pytest.fixture(scope="module")
def url(cluster):
    """Install the service. Gives a URL that reaches all its pods."""
    install = INSTALL.replace("$(openssl rand -base64 24)", "$PASSWORD")
    cluster.sh(install, PASSWORD=awkward_password())
    visitor = Path(__file__).with_name("visitor.py").read_text()
    cluster.start_pod("visitor", "Deployment", ["python", "-c", visitor], 9000)
    with cluster.forward("visitor", 8080) as forward:
        yield f"http://127.0.0.1:{forward.port}"


def set_secret(cluster, key, value):
    patch = json.dumps({"stringData": {key: value}})
    cluster.sh("kubectl patch secret startable --patch-file /dev/stdin", input=patch)


def restart(cluster):
    cluster.sh("kubectl rollout restart deployment/startable")
    cluster.wait_for_rollout()


def test_a_game_can_be_created_with_no_certificate(cluster, url):
    script = "trap 'kill $!' EXIT\n" + TRY.replace("8000", str(free_port()))
    assert '"status":"lobby"' in cluster.sh(script)


def test_a_rolling_restart_fails_no_request(cluster, url):
    with Players(url) as players:
        restart(cluster)
    assert not players.api.retries


def test_a_deleted_redis_pod_loses_no_move(cluster, url):
    with Players(url) as players:
        cluster.sh("kubectl delete pod redis-0")
    assert players.api.retries


def test_a_restore_brings_back_a_deleted_game_and_leaves_the_others(cluster, url):
    table = PatientApi(url).create()
    table.play(moves=5)
    before = table.view(0)
    with Players(url):
        cluster.sh(BACK_UP)
        assert (cluster.folder / "sessions.backup").stat().st_mode & 0o077 == 0
        cluster.sh(f"kubectl exec deploy/startable -- startable sessions delete {table.id}")
        assert table.get().status_code == 404
        assert " 1 added" in cluster.sh(RESTORE)
    assert table.view(0) == before


def test_removing_the_service_keeps_the_games(cluster, url):
    with Players(url):
        cluster.sh(REMOVE)
        cluster.sh("kubectl wait --for delete pod/redis-0 --timeout 5m")
        cluster.sh("kubectl apply -k k8s/base")
        cluster.wait_for_rollout()


def test_the_games_move_to_an_external_redis(cluster, url):
    password = awkward_password()
    redis = ["redis-server", "--dir", "/tmp", "--appendonly", "yes", "--appendfsync", "always"]
    cluster.start_pod("external", "StatefulSet", [*redis, "--requirepass", password], 6379)
    with Players(url):
        failed = cluster.sh(MOVE, code=1, URL="redis://external:6379", PASSWORD="wrong")
        assert "The games stay where they were" in failed
    with Players(url):
        cluster.sh(MOVE, URL="redis://external:6379", PASSWORD=password)
        cluster.wait_for_rollout()
    left = cluster.sh("kubectl get statefulset,networkpolicy,pvc -o name")
    assert [name.split("/")[1] for name in left.split()] == ["into-api", "data-redis-0"]


def test_games_move_in_from_the_embedded_store(cluster, url, tmp_path):
    """Their tokens, clocks and owed webhooks come with them."""
    with Receiver() as receiver:
        app = receiver.app(APP_KEY)
    # Nothing listens there now, so every webhook is still owed when the server stops.
    with Server(tmp_path, apps=json.dumps({"club": app})) as server:
        api = Api(server.url)

        def create(move_seconds):
            setup = {"game": "startups", "seats": people(3), "move_seconds": move_seconds}
            return Table(api, ok(api.post_setup(setup, APP_KEY), 201))

        slow = create(move_seconds=3600)
        slow.play(moves=5)
        before = slow.view(0)
        fast = create(move_seconds=10)
    backup = cluster.folder / "sessions.backup"
    run(sys.executable, "-m", "startable_service", "backup", backup, cwd=tmp_path)

    app["webhook"]["url"] = "http://visitor:9000/"
    set_secret(cluster, "apps", json.dumps({"club": app}))
    restart(cluster)
    assert " 2 added" in cluster.sh(RESTORE)

    def told(table):
        messages = (
            json.loads(line)["data"] for line in cluster.sh("kubectl logs visitor").splitlines()
        )
        return [e for it in messages if it["session"]["id"] == table.id for e in it["events"]]

    slow, fast = (table.through(PatientApi(url)) for table in (slow, fast))
    assert slow.view(0) == before
    last = slow.play()
    assert last["status"] == "finished"
    versions = {event["version"] for event in slow.view(0, seen=0)["events"]}
    wait_until(lambda: {event["version"] for event in told(slow)} == versions, 180)
    wait_until(lambda: "timed_out" in [event["type"] for event in told(fast)], 180)
