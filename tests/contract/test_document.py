import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from openapi_spec_validator import validate

from startable_engine import GAMES
from startable_service.api.http.problems import CODES
from tests.support.client import BOT, ok, people

COMMITTED = Path("openapi/openapi.json").read_bytes()
DOCUMENT = json.loads(COMMITTED)
OPERATIONS = [operation for path in DOCUMENT["paths"].values() for operation in path.values()]


def check(value, schema):
    if isinstance(schema, str):
        schema = {"$ref": f"#/components/schemas/{schema}"}
    jsonschema.Draft202012Validator(schema | {"components": DOCUMENT["components"]}).validate(value)


def test_the_committed_document_is_up_to_date(api):
    generated = subprocess.check_output([sys.executable, "-m", "startable_service.api.openapi"])
    assert generated == COMMITTED, "run `make openapi`"
    assert ok(api.get("/openapi.json")) == DOCUMENT


def test_the_document_is_valid_and_describes_everything():
    validate(DOCUMENT)
    assert all(operation["summary"] and operation["description"] for operation in OPERATIONS)
    assert all(schema["description"] for schema in DOCUMENT["components"]["schemas"].values())
    assert [code for code in CODES if f"`{code}`".encode() not in COMMITTED] == [
        "method_not_allowed"
    ]


def test_every_example_fits_its_schema():
    checked = 0
    for operation in OPERATIONS:
        for message in (operation.get("requestBody", {}), *operation["responses"].values()):
            for media in message.get("content", {}).values():
                named = [example["value"] for example in media.get("examples", {}).values()]
                for example in named + ([media["example"]] if "example" in media else []):
                    check(example, media["schema"])
                    checked += 1
    assert checked > 20


@pytest.mark.parametrize("game", GAMES)
def test_every_view_and_event_of_a_whole_game_fits_the_schema(api, game):
    table = api.create(game, [*people(1), BOT, {}])
    check(table.created, "View")
    with table.stream(table.seats[0], seen=0) as stream:
        ok(table.post("/start", table.host, BOT))
        ended = table.play()
        ok(table.post("/rematch", table.host))
        stream.until(ended["version"] + 1)
    for view in stream.views:
        check(view, "View")
    check(table.record(), "Record")
    check(table.record()["setup"] | {"moves": table.record()["moves"]}, "Setup")
    with pytest.raises(jsonschema.ValidationError):
        check(ended | {"events": [{"type": "finished"}]}, "View")
