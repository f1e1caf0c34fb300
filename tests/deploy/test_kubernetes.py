"""The manifests, as kustomize renders them."""

import shlex
import shutil
import subprocess
from functools import cache
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest
import yaml
from kubernetes_validate import ValidationError, validate
from litestar import Litestar

from startable_service.api.routes import ROUTES
from startable_service.settings import read_settings

ROOT = Path(__file__).parents[2]
KUSTOMIZE = shutil.which("kustomize") or ROOT / ".tools/conda/bin/kustomize"
OLDEST, NEWEST = "1.30", "1.37"


@cache
def render(folder):
    """The objects, by `Kind/name`."""
    text = subprocess.check_output([KUSTOMIZE, "build", ROOT / "k8s" / folder])
    return {f"{it['kind']}/{it['metadata']['name']}": it for it in yaml.safe_load_all(text)}


def check_schemas(objects, version):
    for each in objects.values():
        validate(each, version, strict=True)


def pod(name, folder="base"):
    return render(folder)[name]["spec"]["template"]["spec"]


def routes(path):
    """Whether the Ingress sends this path on."""
    [rule] = render("base")["Ingress/startable"]["spec"]["rules"]
    return any(
        path == it["path"] if it["pathType"] == "Exact" else path.startswith(it["path"])
        for it in rule["http"]["paths"]
    )


@pytest.mark.parametrize("version", [OLDEST, NEWEST])
@pytest.mark.parametrize("folder", ["base", "external-redis"])
def test_the_manifests_fit_their_schemas(folder, version):
    check_schemas(render(folder), version)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("readinessProbe", "readynessProbe"), ("containerPort: 8000", "containerPort: http")],
)
def test_a_bad_manifest_does_not_fit(tmp_path, right, wrong):
    file = shutil.copytree(ROOT / "k8s/base", tmp_path / "base") / "api.yaml"
    file.write_text(file.read_text().replace(right, wrong))
    with pytest.raises(ValidationError):
        check_schemas(render(file.parent), NEWEST)


@pytest.mark.parametrize("name", ["Deployment/startable", "StatefulSet/redis"])
def test_pods_meet_the_restricted_profile(name):
    spec = pod(name)
    assert spec["securityContext"]["runAsNonRoot"]
    assert spec["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}
    for container in spec["containers"] + spec.get("initContainers", []):
        assert container["securityContext"]["allowPrivilegeEscalation"] is False
        assert container["securityContext"]["capabilities"] == {"drop": ["ALL"]}


def test_the_service_accepts_the_settings_that_it_is_given():
    [settings] = [it["data"] for it in render("base").values() if it["kind"] == "ConfigMap"]
    assert read_settings({}, settings).trusted_proxies
    assert pod("Deployment/startable")["enableServiceLinks"] is False


def test_removing_the_service_keeps_the_namespace_and_so_the_data():
    for folder in ("base", "external-redis", "gateway"):
        assert "Namespace/startable" not in render(folder)


def test_a_pod_starts_only_if_it_knows_every_key_of_the_secret(tmp_path):
    [check] = pod("Deployment/startable")["initContainers"]

    def run_check():
        command = check["command"] + check["args"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    for folder in ("base", "external-redis"):
        for variable in pod("Deployment/startable", folder)["containers"][0]["env"]:
            if "valueFrom" in variable:
                (tmp_path / variable["valueFrom"]["secretKeyRef"]["key"]).touch()
    assert run_check().returncode == 0
    (tmp_path / "api-key").touch()
    failed = run_check()
    assert failed.returncode == 1
    assert "has the key api-key." in failed.stderr


def test_the_decks_component_mounts_the_folder_that_the_setting_names(tmp_path):
    file = shutil.copytree(ROOT / "k8s", tmp_path / "k8s") / "base/kustomization.yaml"
    file.write_text(file.read_text().replace("# components:", "components:"))
    check_schemas(render(file.parent), NEWEST)
    [container] = pod("Deployment/startable", file.parent)["containers"]
    [folder] = [it["value"] for it in container["env"] if it["name"] == "STARTABLE_DECKS"]
    assert {it["mountPath"] for it in container["volumeMounts"]} == {folder, "/tmp"}


def test_a_leaving_pod_has_time_to_drain_and_then_to_stop():
    spec = pod("Deployment/startable")
    draining = spec["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert spec["terminationGracePeriodSeconds"] >= draining + 10
    strategy = render("base")["Deployment/startable"]["spec"]["strategy"]
    assert strategy["rollingUpdate"]["maxUnavailable"] == 0


def test_an_outage_of_redis_leaves_the_pods_in_the_service():
    [container] = pod("Deployment/startable")["containers"]
    probes = [value for name, value in container.items() if name.endswith("Probe")]
    assert [probe["httpGet"]["path"] for probe in probes] == ["/healthz"] * 3


def test_webhooks_may_go_to_public_addresses_but_not_to_private_ones():
    rules = render("base")["NetworkPolicy/out-of-api"]["spec"]["egress"]
    blocks = [to["ipBlock"] for rule in rules for to in rule.get("to", []) if "ipBlock" in to]

    def allowed(address):
        def within(*networks):
            return any(ip_address(address) in ip_network(network) for network in networks)

        return any(within(it["cidr"]) and not within(*it.get("except", [])) for it in blocks)

    assert all(map(allowed, ["203.0.113.7", "2001:db8::7"]))
    assert not any(map(allowed, ["10.1.2.3", "169.254.0.7", "fd00::7"]))


def test_the_ingress_names_its_class():
    assert render("base")["Ingress/startable"]["spec"]["ingressClassName"]


def test_the_ingress_routes_the_api_and_its_pages_but_not_metrics():
    served = [route.path for route in Litestar(ROUTES, openapi_config=None).routes]
    assert {path for path in served if not routes(path)} == {"/healthz", "/readyz", "/metrics"}
    assert not any(map(routes, ["/metrics/", "//metrics", "/%6detrics"]))


def test_the_gateway_variant_swaps_the_ingress_for_a_route_to_the_same_paths():
    base, variant = render("base"), render("gateway")
    assert base.keys() - variant.keys() == {"Ingress/startable"}
    assert variant.keys() - base.keys() == {"Gateway/startable", "HTTPRoute/startable"}
    assert {it["metadata"].get("namespace", "startable") for it in variant.values()} == {
        "startable"
    }

    [old] = base["Ingress/startable"]["spec"]["rules"]
    [new] = variant["HTTPRoute/startable"]["spec"]["rules"]
    assert {it["path"]["value"]: it["path"]["type"] == "PathPrefix" for it in new["matches"]} == {
        it["path"]: it["pathType"] == "Prefix" for it in old["http"]["paths"]
    }
    [port] = base["Service/startable"]["spec"]["ports"]
    assert new["backendRefs"] == [{"name": "startable", "port": port["port"]}]


def test_the_gateway_puts_no_time_limit_on_a_stream():
    [rule] = render("gateway")["HTTPRoute/startable"]["spec"]["rules"]
    assert rule["timeouts"] == {"request": "0s", "backendRequest": "0s"}


def test_redis_has_the_settings_that_it_has_in_compose():
    args = pod("StatefulSet/redis")["containers"][0]["args"]
    here = {
        flag.removeprefix("--"): value for flag, value in zip(args[::2], args[1::2], strict=True)
    }
    words = shlex.split((ROOT / "deploy/redis.conf").read_text(), comments=True)
    there = dict(zip(words[::2], words[1::2], strict=True))
    assert here.pop("requirepass") == "$(REDISCLI_AUTH)"
    assert there.pop("protected-mode") == "no"
    assert here == there


def test_the_overlay_swaps_the_bundled_redis_for_a_url_from_the_secret():
    assert render("base").keys() - render("external-redis").keys() == {
        "StatefulSet/redis",
        "Service/redis",
        "NetworkPolicy/redis",
        "NetworkPolicy/out-of-api",
    }
    [container] = pod("Deployment/startable", "external-redis")["containers"]
    keys = {it["name"]: it["valueFrom"]["secretKeyRef"]["key"] for it in container["env"]}
    assert keys == {
        "STARTABLE_REDIS_URL": "redis-url",
        "STARTABLE_REDIS_PASSWORD": "external-redis-password",
        "STARTABLE_API_KEYS": "api-keys",
        "STARTABLE_APPS": "apps",
    }
