"""A copy of `k8s/` that is aimed at one namespace, and a shell in which kubectl keeps to it."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import yaml

from harness.processes import Process, free_port

ROOT = Path(__file__).parents[2]


class Cluster:
    def __init__(self, folder, context, namespace):
        self.folder, self.namespace = folder, namespace
        self._copy_manifests()
        # With these flags, kubectl refuses a manifest that names any other namespace.
        pinned = [shutil.which("kubectl"), "--context", context, "--namespace", namespace]
        (folder / "bin").mkdir()
        (folder / "bin/kubectl").write_text(f'#!/bin/sh\nexec {shlex.join(pinned)} "$@"\n')
        (folder / "bin/kubectl").chmod(0o755)
        path = f"{folder}/bin{os.pathsep}{os.environ['PATH']}"
        self._variables = {"PATH": path, "NAMESPACE": namespace}

    def _copy_manifests(self):
        """Of an operator's edits, the image stays. Their host, settings and decks do not."""
        base = shutil.copytree(ROOT / "k8s", self.folder / "k8s") / "base"
        kustomization = yaml.safe_load((base / "kustomization.yaml").read_text())
        kustomization["namespace"] = self.namespace
        kustomization["resources"].remove("ingress.yaml")
        kustomization["configMapGenerator"] = [{"name": "settings"}]
        kustomization.pop("components", None)
        (base / "kustomization.yaml").write_text(yaml.safe_dump(kustomization))

        namespace = yaml.safe_load((base / "namespace.yaml").read_text())
        namespace["metadata"]["name"] = self.namespace
        namespace["metadata"]["labels"] |= {
            "startable/client": "true",
            "startable/receiver": "true",
        }
        (base / "namespace.yaml").write_text(yaml.safe_dump(namespace))

    def sh(self, script, code=0, input="", **variables):
        """Run a script that is written for the namespace `startable`. Return what it prints."""
        done = subprocess.run(
            ["sh", "-ec", script.replace(" -n startable ", " ")],
            cwd=self.folder,
            env=os.environ | self._variables | variables,
            input=input,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == code, done.stdout
        return done.stdout

    def manifest(self, kind):
        objects = yaml.safe_load_all(self.sh("kubectl kustomize k8s/base"))
        [found] = [it for it in objects if it["kind"] == kind]
        return found

    def start_pod(self, name, like, command, port):
        """Start a pod and its Service, with the image and the confinement of that kind's pods."""
        spec = self.manifest(like)["spec"]["template"]["spec"]
        container = {key: spec["containers"][0][key] for key in ("image", "securityContext")} | {
            "name": name,
            "command": command,
            "readinessProbe": {"tcpSocket": {"port": port}, "periodSeconds": 2},
            "volumeMounts": [{"name": "tmp", "mountPath": "/tmp"}],
        }
        pod = {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {"name": name, "labels": {"app.kubernetes.io/name": name}},
            "spec": {
                "containers": [container],
                "securityContext": spec["securityContext"],
                "terminationGracePeriodSeconds": 1,
                "volumes": [{"name": "tmp", "emptyDir": {}}],
            },
        }
        self.sh("kubectl create -f -", input=json.dumps(pod))
        self.sh(f"kubectl expose pod {name} --port {port}")
        self.sh(f"kubectl wait --for condition=Ready --timeout 5m pod/{name}")

    def forward(self, pod, pod_port):
        port = free_port()
        command = [self.folder / "bin/kubectl", "port-forward", pod, f"{port}:{pod_port}"]
        return Process(command, port, self.folder)

    def wait_for_rollout(self):
        """Wait until the old pods have gone too, which `rollout status` does not."""
        self.sh("kubectl rollout status deployment/startable --timeout 10m")
        leaving = "{.items[?(@.metadata.deletionTimestamp)].metadata.name}"
        for pod in self.sh(f"kubectl get pods -o jsonpath='{leaving}'").split():
            self.sh(f"kubectl delete pod {pod} --ignore-not-found")
