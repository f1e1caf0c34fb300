"""`make load`: start nginx, the replicas and Redis on loopback, and play against them."""

import json
import os
import secrets
import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.load.run import ROOT, aimed_at, run_locust
from harness.processes import free_port
from harness.proxy import running_stack
from harness.receiver import new_secret


def main() -> int:
    parser = ArgumentParser(
        "python -m bench.load",
        description=__doc__,
        epilog="Other options, such as --users, --run-time and --max-p99, go to Locust. "
        "docs/load-testing.md lists them.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--replicas", type=int, help="how many to start: 2, or with --find-limit half the cores")
    add("--html", type=Path, default=ROOT / "reports/load.html", help="where the report goes")
    add("--find-limit", action="store_true", help="add players in steps, until a threshold breaks")
    add("--host", "-H", help="start no servers, and play against the deployment at this URL")
    add("--worker", action="store_true", help="start no servers, and work for another's --master")
    own, options = parser.parse_known_args()
    if own.replicas is not None and own.replicas < 1:
        parser.error("--replicas must be at least 1")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # leave no server behind
    if own.worker:
        return run_locust(["--worker", *options])

    report, replicas = own.html.resolve(), 2
    report.unlink(missing_ok=True)
    options += ["--html", str(report)]
    if own.find_limit:
        # The generator and the replicas each get half of the machine.
        half = (os.cpu_count() or 1) // 2
        replicas = max(2, half)
        workers = ["--processes", str(half)] if half > 1 and "--master" not in options else []
        options = ["--find-limit", *workers, *options]
    if own.host:
        code = run_locust(["--host", own.host, *options])
    else:
        code = _run_on_a_new_stack(own.replicas or replicas, options)
    if report.exists():
        print(f"The report is in {report} and {report.with_suffix('.json').name}.")
    return code


def _run_on_a_new_stack(replicas: int, options: list[str]) -> int:
    api_key = secrets.token_hex(16)  # sessions made with one are not rate-limited
    webhook = {"url": f"http://127.0.0.1:{free_port()}/", "secrets": [new_secret()]}
    apps = json.dumps({"load": {"keys": [secrets.token_hex(16)], "webhook": webhook}})
    with (
        TemporaryDirectory(prefix="startable-load-") as folder,
        running_stack(Path(folder), replicas, api_keys=api_key, apps=apps) as stack,
    ):
        options = [*aimed_at(stack), *options]
        return run_locust(options, STARTABLE_API_KEYS=api_key, STARTABLE_APPS=apps)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("The load test was interrupted before it began.")
