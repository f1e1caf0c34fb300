"""A program written against any release keeps working. Never edit the files in `release-*`."""

import copy
import json
import operator
from functools import reduce
from pathlib import Path

import msgspec
import pytest

from startable_engine import startups, stella
from startable_service.api.http.problems import CODES
from startable_service.api.openapi.document import document
from startable_service.api.routes import API_ROUTES
from tests.contract import surface
from tests.contract.differences import Differences

RELEASES = sorted(Path(__file__).parent.glob("release-*"))
GONE = object()


@pytest.fixture(scope="module")
def present():
    return msgspec.to_builtins(document(API_ROUTES))


def api_breaks(release, now):
    return list(Differences(json.loads((release / "openapi.json").read_text()), now).breaks())


def other_breaks(release):
    return surface.breaks((release / "surface.txt").read_text().splitlines(), surface.surface())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_the_api_the_engine_the_command_and_the_settings_keep_what_was_promised(release, present):
    assert api_breaks(release, present) == []
    assert other_breaks(release) == []


SCHEMAS = "components schemas"
STATE = "paths /v1/sessions/{id} get"
NULLABLE = {"anyOf": [{"type": "string"}, {"type": "null"}]}


@pytest.mark.parametrize(
    ("place", "value", "found"),
    [
        ("paths /v1/games get", GONE, "lost GET /v1/games"),
        (f"{STATE} operationId", "read", "another id"),
        (f"{STATE} security", [{"seat": []}], "tokens lost none"),
        (f"{STATE} parameters 1", GONE, "lost query seen"),
        (f"{STATE} parameters 1 required", True, "now requires query seen"),
        (f"{STATE} parameters 2 schema maximum", 20, "wait has a tighter maximum"),
        (f"{STATE} responses 404", GONE, "statuses lost 404"),
        (f"{STATE} responses 404 description", "- `gone`: Gone.", "codes lost not_found"),
        (f"{STATE} responses 503 headers", GONE, "lost Retry-After"),
        ("paths /v1/sessions/{id}/start post requestBody required", True, "now requires body"),
        (f"{SCHEMAS} StartupsEvent oneOf 0", GONE, "lost SeatChangedEvent"),
        (f"{SCHEMAS} Seat properties open", GONE, "Seat lost open"),
        (f"{SCHEMAS} Seat required", ["seat", "name", "bot"], "Seat required lost open"),
        (f"{SCHEMAS} Seat required", ["seat", "label"], "Seat now requires label"),
        (f"{SCHEMAS} StellaCard properties id", NULLABLE, "StellaCard.id may now be null"),
        (f"{SCHEMAS} Outcome properties scores items type", "number", "scores[] lost integer"),
        (f"{SCHEMAS} StellaView properties status enum", ["paused"], "status has other values"),
        (f"{SCHEMAS} Bot enum", ["standard"], "bot has other values"),
        (f"{SCHEMAS} Start required", ["bot"], "Start now requires bot"),
        (f"{SCHEMAS} NewPlayer properties name", {"type": "string"}, "name lost null"),
        (f"{SCHEMAS} Join properties name minLength", 2, "name has a tighter minLength"),
        (f"{SCHEMAS} Join properties name pattern", "^[ -~]*$", "name has a tighter pattern"),
    ],
)
def test_a_break_planted_in_the_api_is_found(present, place, value, found):
    broken = copy.deepcopy(present)
    *path, last = [int(step) if len(step) == 1 else step for step in place.split()]
    holder = reduce(operator.getitem, path, broken)
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    assert found in "\n".join(api_breaks(RELEASES[0], broken))


def test_a_break_planted_in_a_map_is_found(present):
    broken = copy.deepcopy(present)
    metadata = broken["components"]["schemas"]["AppView"]["properties"]["metadata"]
    metadata["additionalProperties"] = {"type": "integer"}
    assert "AppView.metadata[] lost string" in api_breaks(RELEASES[1], broken)


def struct(*fields, **config):
    return msgspec.defstruct("Planted", fields, **config)


@pytest.mark.parametrize(
    ("package", "name", "value", "found"),
    [
        (stella, "__all__", ["start"], "stella.play exists"),
        (stella, "BOTS", {"random": None}, "has the key standard"),
        (stella, "Action", stella.Select | startups.Draw, "includes Reveal"),
        (stella, "view", lambda state, viewer=None: 0, "takes seat by name"),
        (stella, "view", lambda state, *, seat=None: 0, "takes seat in place 1"),
        (stella, "view", lambda state, seat=0: 0, "defaults to seat=None"),
        (stella, "outcome", lambda state, language: 0, "outcome requires language"),
        (startups, "Take", struct(("index", str), tag="take"), "has index: Int"),
        (startups, "Take", struct(("index", int), tag="grab"), "is tagged type=take"),
        (startups, "Take", struct(("index", int), ("why", str)), "Take requires why"),
        (surface, "CODES", CODES | {"game_over": (410, "")}, "game_over has status 409"),
        (surface, "Settings", struct(("port", int, 80)), "STARTABLE_PORT defaults to 8000"),
    ],
)
def test_a_break_planted_elsewhere_is_found(monkeypatch, package, name, value, found):
    monkeypatch.setattr(package, name, value)
    assert found in "\n".join(other_breaks(RELEASES[0]))
