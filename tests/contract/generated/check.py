"""`make clients`: the documented commands give clients that play both games. Too slow for CI."""

import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

from tests.support.client import BOT, Api, ok
from tests.support.shell import UV, run

pytestmark = pytest.mark.timeout(600)

GENERATOR = (UV, "tool", "run", "--quiet", "--from", "openapi-generator-cli==7.26.0")
TOOLS = Path(".tools").absolute()
NEW = "from_a_later_release"


def each_object(value, change):
    if isinstance(value, dict):
        return change({key: each_object(inner, change) for key, inner in value.items()})
    return [each_object(inner, change) for inner in value] if isinstance(value, list) else value


def with_new_fields(value):
    return each_object(value, lambda fields: fields | {NEW: {"type": [1]}})


def known(value):
    """Without the new fields, and without nulls, which some clients leave out."""
    return each_object(value, lambda o: {k: v for k, v in o.items() if k != NEW and v is not None})


@pytest.fixture(scope="module")
def later_release(embedded):
    """The address of a relay that adds a field to every object, and takes such fields back."""
    server = httpx.Client(base_url=embedded.url)

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
            body = each_object(sent, lambda fields: {k: v for k, v in fields.items() if k != NEW})
            headers = {k: v for k, v in self.headers.items() if k.lower() == "authorization"}
            answer = server.request(self.command, self.path, headers=headers, json=body or None)
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(json.dumps(with_new_fields(answer.json())).encode())

        do_GET = do_POST = relay  # noqa: N815

    with server, ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever).start()
        yield f"http://127.0.0.1:{relay.server_port}"
        relay.shutdown()


def webhook(api, game):
    """What an app would be sent about a whole game, as far as the document types it."""
    view = api.create(game, [BOT] * 3).view(seen=0, language="en")
    events = [{key: event[key] for key in ("version", "type", "text")} for event in view["events"]]
    data = {"events": events, "seats": [1], "turn_started": [1], "session": view | {"events": []}}
    return {"type": "session.changed", "timestamp": "2027-01-01T00:00:00Z", "data": data}


def generate(language, folder):
    shutil.copy("openapi/openapi.json", folder)
    page = Path("docs/clients.md").read_text().replace("\\\n", "")
    [command] = re.findall(rf"^openapi-generator-cli generate -g {language} .*", page, re.M)
    run(*GENERATOR, *command.split(), cwd=folder)


def play_go(folder, url):
    return run(TOOLS / "go/bin/go", "run", ".", url, cwd=folder, GOPROXY="off", CGO_ENABLED="0")


def play_java(folder, url):
    # The generator's own jar holds the Jackson that its code needs, so Maven can stay out of it.
    where = "import openapi_generator_cli as package; print(*package.__path__)"
    jars = f"{run(*GENERATOR, 'python', '-c', where).strip()}/*"
    annotations = "/usr/share/java/geronimo-annotation-1.3-spec.jar"
    sources = [*folder.glob("*.java"), *folder.glob("startable/src/main/**/*.java")]
    run("javac", "-nowarn", "-cp", f"{jars}:{annotations}", "-d", "classes", *sources, cwd=folder)
    return run("java", "-cp", f"classes:{jars}", "Player", url, cwd=folder, LC_ALL="C.UTF-8")


def play_csharp(folder, url):
    dotnet = TOOLS / "dotnet/lib/dotnet/dotnet"
    offline = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1"}
    env = offline | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    run(dotnet, "build", "--disable-build-servers", "--source", ".", "-o", "out", cwd=folder, **env)
    return run(dotnet, "out/Player.dll", url, cwd=folder, **env)


PLAYERS = {"go": play_go, "java": play_java, "csharp": play_csharp}


@pytest.mark.parametrize("language", PLAYERS)
def test_a_generated_client_plays_and_loses_nothing(language, tmp_path, embedded, later_release):
    folder = shutil.copytree(Path(__file__).with_name(language), tmp_path / language)
    generate(language, folder)
    api, served = Api(embedded.url), []
    webhooks = [webhook(api, "startups"), webhook(api, "stella")]
    (folder / "webhooks.json").write_text(json.dumps(with_new_fields(webhooks)))

    read = [json.loads(line) for line in PLAYERS[language](folder, later_release).splitlines()]

    views = [answer for answer in read if "id" in answer]
    assert [(v["game"], v["status"]) for v in views] == [
        ("startups", "finished"),
        ("stella", "finished"),
    ]
    for view in views:
        path = f"/v1/sessions/{view['id']}"
        served.append(ok(api.get(path, seen=0, language="ja")))
        served.append(ok(api.get(f"{path}/history", seat=0, language="ja")))
        served.append(ok(api.get(f"{path}/record")))
    for one, other in zip(read, [*served, webhooks], strict=True):
        assert known(one) == known(other)


def test_fastmcp_makes_tools_that_create_a_session(embedded):
    script = Path(__file__).with_name("fastmcp_tools.py")
    told = run(UV, "run", "--quiet", "--no-project", "--with", "fastmcp", script, embedded.url)
    assert Api(embedded.url).get(f"/v1/sessions/{told.strip()}").json()["game"] == "stella"


def test_hey_api_types_the_stream_as_views(tmp_path, embedded):
    folder = shutil.copytree(Path(__file__).with_name("hey-api"), tmp_path / "hey-api")
    shutil.copy("openapi/openapi.json", folder)
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder)
    told = run("npm", "start", embedded.url, cwd=folder)
    assert "Ty draws a card." in told
