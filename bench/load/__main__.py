"""`make load`: start nginx, the replicas and Redis on loopback, and play against them."""

import json
import secrets
import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.load.run import ROOT, run_locust
from harness.processes import free_port
from harness.proxy import running_stack
from harness.receiver import new_secret


def main() -> int:
    parser = ArgumentParser(
        "python -m bench.load",
        description=__doc__,
        epilog="Other options go to Locust: --users, --spawn-rate and --run-time, and the "
        "locustfile's --think, --seats, --stella, --streams, --repeats, --apps and --games.",
        allow_abbrev=False,
    )
    parser.add_argument("--replicas", type=int, default=2)
    parser.add_argument("--html", type=Path, default=ROOT / "reports/load.html", help="the report")
    own, for_locust = parser.parse_known_args()
    report = own.html.resolve()
    report.parent.mkdir(parents=True, exist_ok=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # leave no server behind
    api_key = secrets.token_hex(16)  # sessions made with one are not rate-limited
    webhook = {"url": f"http://127.0.0.1:{free_port()}/", "secrets": [new_secret()]}
    apps = json.dumps({"load": {"keys": [secrets.token_hex(16)], "webhook": webhook}})
    with (
        TemporaryDirectory(prefix="startable-load-") as folder,
        running_stack(Path(folder), own.replicas, api_keys=api_key, apps=apps) as stack,
    ):
        code = run_locust(stack, api_key, ["--html", str(report), *for_locust], apps)
    print(f"The load test {'failed' if code else 'passed'}. Its report is {report}")
    return code


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("The load test was interrupted, and left no report.")
