"""What generators and validators need of the schemas. `make clients` runs the slow generators."""

import json
import re
import sys

import jsonschema
import pytest
from openapi_spec_validator import validate

from startable_engine import GAMES
from startable_service.api.http.problems import CODES
from startable_service.api.openapi.document import document
from startable_service.api.routes import API_ROUTES
from tests.support.shell import run

DOCUMENT = document(API_ROUTES)
SCHEMAS = DOCUMENT["components"]["schemas"]


def fits(value, schema, document=DOCUMENT):
    if isinstance(schema, str):
        schema = {"$ref": f"#/components/schemas/{schema}"}
    whole = schema | {"components": document["components"]}
    return jsonschema.Draft202012Validator(whole).is_valid(value)


def reached_from(value):
    names = set(re.findall(r'"\$ref": "#/components/schemas/(\w+)"', json.dumps(value)))
    return names.union(*(reached_from(SCHEMAS[name]) for name in names))


def parts(name):
    operations = [one for path in DOCUMENT["paths"].values() for one in path.values()]
    messages = [operation.get(name, {}) for operation in operations]
    if name == "responses":
        messages = [answer for answers in messages for answer in answers.values()]
    media = [one for message in messages for one in message.get("content", {}).values()]
    return reached_from([one["schema"] for one in media])


SENT, ANSWERED = parts("requestBody"), parts("responses")
FIELDS = [
    (name, field, schema)
    for name, owner in SCHEMAS.items()
    for field, schema in owner.get("properties", {}).items()
]
PLAIN_NAMES = {
    *("type", "game", "id", "status", "name", "seat", "seats", "cards", "chips", "hand_size"),
    *("games", "min_players", "max_players", "bots", "rules", "views", "paused"),
}


def written_about(field):
    """A field's description, less the sentences that are generated. Or else its own type's."""
    generated = r"Default: .*|`\w+` lists the known values.*"
    own_type = SCHEMAS.get(field.get("$ref", "").rpartition("/")[2], {})
    written = re.sub(generated, "", field.get("description", "")).strip()
    return written or own_type.get("description", "")


def test_a_request_may_have_null_for_every_optional_field_and_no_unknown_field():
    assert {"StellaSetup", "StellaCustomCard", "AppSetup", "Rematch"} < SENT
    for name in SENT:
        schema = SCHEMAS[name]
        if schema.get("type") == "object":
            for field in schema["properties"].keys() - schema["required"]:
                assert fits(None, schema["properties"][field]), f"{name}.{field}"
            bare = schema | {"required": []}
            assert (fits({}, bare), fits({"misspelt": 1}, bare)) == (True, False), name


def test_no_answer_is_closed_in_the_way_that_generated_clients_enforce():
    assert {"StartupsDraw", "StellaOptions", "StellaView"} < ANSWERED
    assert [name for name in ANSWERED if "additionalProperties" in SCHEMAS[name]] == []
    assert '"unevaluatedProperties": false' not in json.dumps(SCHEMAS), "FastMCP refuses that"


def test_a_field_that_is_in_every_answer_is_required():
    assert {"rewound", "text", "private"} < set(SCHEMAS["StellaView"]["required"])
    assert "played_by" in SCHEMAS["StartupsRecord"]["required"]
    for name in ANSWERED - SENT:
        if SCHEMAS[name].get("type") == "object" and "unevaluatedProperties" not in SCHEMAS[name]:
            assert set(SCHEMAS[name]["required"]) == SCHEMAS[name]["properties"].keys(), name


def test_a_fields_docstring_describes_it_in_every_subclass():
    described = SCHEMAS["StartupsResult"]["properties"]["ranking"]["description"]
    assert described == "The seats, best first. Tie-breaks leave no two level."
    assert "`null`" in SCHEMAS["StartupsDrewEvent"]["properties"]["company"]["description"]
    rounds = SCHEMAS["StartupsOptions"]["properties"]["rounds"]["description"]
    assert rounds == "1 for a single round, or 4 for a match. Default: `1`."


def test_every_field_is_described_unless_its_name_says_it_all():
    undescribed = [
        f"{name}.{field}"
        for name, field, schema in FIELDS
        if field not in PLAIN_NAMES and not written_about(schema)
    ]
    assert undescribed == [], "put a docstring on the line after each of these fields"


def test_every_null_in_an_answer_is_explained():
    unexplained = [
        f"{name}.{field}"
        for name, field, schema in FIELDS
        if name in ANSWERED - SENT
        and {"type": "null"} in schema.get("anyOf", [])
        and "`null`" not in written_about(schema)
    ]
    assert unexplained == []


def test_the_lists_that_grow_are_named_but_bind_no_answer():
    assert SCHEMAS["ProblemCode"]["enum"] == list(CODES)
    assert SCHEMAS["StartupsBot"]["enum"] == ["random", "standard", "expert"]
    assert SCHEMAS["StellaBot"]["enum"] == list(GAMES["stella"].BOTS)
    assert not {"ProblemCode", "StartupsBot", "StellaBot"} & ANSWERED
    assert fits("from_a_later_release", SCHEMAS["Problem"]["properties"]["code"])


def test_patterns_use_only_what_every_language_has():
    patterns = re.findall(r'"pattern": (".*")', json.dumps(SCHEMAS, indent=0))
    assert r'"^[^\\x00-\\x1f\\x7f-\\x9f]*$"' in patterns
    assert [p for p in patterns if re.search(r"\(\?[=!<]|\\[uUZ]", p)] == []


@pytest.mark.parametrize("name", [name for name, schema in SCHEMAS.items() if "oneOf" in schema])
def test_a_union_and_its_members_spell_out_their_tags(name):
    union = SCHEMAS[name]
    field, mapping = union["discriminator"]["propertyName"], union["discriminator"]["mapping"]
    assert union["properties"][field]["enum"] == list(mapping)
    for tag, ref in mapping.items():
        assert SCHEMAS[ref.rpartition("/")[2]]["properties"][field]["pattern"] == f"^{tag}$"


def test_an_enum_in_a_list_or_beside_null_has_a_name():
    for name, schema in SCHEMAS.items():
        for field in schema.get("properties", {}).values():
            inner = field.get("anyOf") or [field.get("items", {})]
            assert not any("enum" in one for one in inner), name
    assert SCHEMAS["Bot"]["enum"] == ["random", "standard", "expert"]


def test_a_third_game_with_a_draw_leaves_the_document_whole():
    script = """
from startable_engine import hosting
from tests.support import highcard
hosting.register(highcard)
import startable_service.api.openapi.__main__
"""
    larger = json.loads(run(sys.executable, "-c", script))
    validate(larger)
    assert larger["components"]["schemas"].keys() > SCHEMAS.keys() | {"HighcardDraw"}
    for action in ({"type": "draw"}, {"type": "draw", "depth": 1}, {"type": "take", "index": 0}):
        assert fits(action, "Action", larger), action
    assert not fits({"type": "draw", "depth": 1}, "StartupsAction", larger)
    assert not fits({"type": "fold"}, "Action", larger)
