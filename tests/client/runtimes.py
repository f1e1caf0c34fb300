"""Node and a browser's tab, in which a test runs JavaScript in the same way."""

import json
import subprocess
from pathlib import Path

WEB = Path("service/startable_service/web").absolute()

_PRELUDE = Path(__file__).with_name("prelude.js").read_text()
_ANSWER_EACH_LINE = """
import { createInterface } from "node:readline";
for await (const line of createInterface(process.stdin)) {
  console.log(JSON.stringify((await (0, eval)(JSON.parse(line))) ?? null));
}
"""


class Runtime:
    def __call__(self, code, **values):
        """Run the body of an async function, which sees `values` and the names in prelude.js."""
        names = ", ".join(values)
        return self._evaluate(f"(async ({{{names}}}) => {{ {code} }})({json.dumps(values)})")

    def follow(self, table, seat=0, url=None):
        """Make the global `table`, and wait until it has its first View."""
        token = None if seat is None else table.seats[seat]
        self("await follow(id, token, url)", id=table.id, token=token, url=url)

    def until(self, condition, **values):
        """Wait until the condition holds of `view` and the rest, and return the snapshot."""
        fields = "view, events, connected, reconnecting, pending, problem, rewinds"
        return self(f"return until(({{ {fields} }}) => {condition})", **values)

    def agrees_with(self, table, seat=0):
        """Wait for the server's version, check all that the snapshot holds, and return it."""
        truth = table.view(seat, seen=0, language="en")
        held = self.until("connected && view.version === version", version=truth["version"])
        assert held["events"] == truth["events"]
        assert held["view"] | {"events": []} == truth | {"events": []}
        return held

    def _load(self, module, server):
        self.server = server
        code = f"Object.assign(globalThis, await import(module)); {_PRELUDE}"
        self(code, module=module, serverUrl=server)


class Node(Runtime):
    def __init__(self, server):
        command = ["node", "--input-type=module", "--eval", _ANSWER_EACH_LINE]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, **pipes, encoding="utf-8")
        self._load((WEB / "client.js").as_uri(), server)

    def _evaluate(self, expression):
        print(json.dumps(expression), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, "Node has exited. Its error is in the captured output."
        return json.loads(answer)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()


class Tab(Runtime):
    def __init__(self, page, site, server):
        self.page = page
        page.goto(site)
        self._load(f"{server}/static/client.js", server)

    def _evaluate(self, expression):
        return json.loads(self.page.evaluate(f"{expression}.then(x => JSON.stringify(x ?? null))"))
