"""How a later OpenAPI document would break a client that was written from an earlier one."""

import re
from math import inf

FLOORS = ("minimum", "minLength", "minItems")
CEILINGS = ("maximum", "maxLength", "maxItems")
# Patterns are compared by what they accept, since one can be written in many ways.
STEMS = ("", "a", "a" * 16, "http://a", "https://a")
PROBES = [stem + end for stem in STEMS for end in (*map(chr, range(0x100)), "月", "\u202e", "🌙")]


class Differences:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._compared = set()

    def breaks(self):
        for kind, named in self.old["components"].items():
            yield from _lost(kind, named, self.new["components"][kind])
        old, new = _operations(self.old), _operations(self.new)
        yield from _lost("operations", old, new)
        for name in old.keys() & new.keys():
            if old[name]["operationId"] != new[name]["operationId"]:
                yield f"{name} has another id"
            yield from self._request(name, old[name], new[name])
            yield from self._answers(name, old[name]["responses"], new[name]["responses"])

    def _request(self, name, old, new):
        tokens = [[" ".join(one) for one in side["security"] or [{}]] for side in (old, new)]
        yield from _lost(f"{name} tokens", *tokens)
        was, now = _inputs(old), _inputs(new)
        yield from _lost(f"{name} inputs", was, now)
        for place, given in now.items():
            if given.get("required") and not was.get(place, {}).get("required"):
                yield f"{name} now requires {place}"
            if place in was:
                yield from self._value(
                    f"{name} {place}", was[place]["schema"], given["schema"], True
                )

    def _answers(self, name, old, new):
        yield from _lost(f"{name} statuses", old, new)
        for status in old.keys() & new.keys():
            where, was, now = f"{name} {status}", old[status], new[status]
            codes = [re.findall(r"`(\w+)`:", side["description"]) for side in (was, now)]
            yield from _lost(f"{where} codes", *codes)
            for part in ("headers", "content"):
                yield from _lost(f"{where} {part}", was.get(part, {}), now.get(part, {}))
            for media in was.get("content", {}).keys() & now.get("content", {}).keys():
                if media != "text/event-stream":  # the document may type it as text or by message
                    schemas = [side["content"][media]["schema"] for side in (was, now)]
                    yield from self._value(where, *schemas, False)

    def _value(self, where, old, new, sent, echoed=False):
        """What a client `sent` must still be taken, and what it is answered still understood."""
        was, now = _choices(self.old, old), _choices(self.new, new)
        yield from _lost(where, [kind for kind in was if sent or kind != "null"], now)
        for kind, schema in now.items():
            if kind in was and "properties" in was[kind]:
                yield from self._object(kind, was[kind], schema, sent)
            elif kind in was:
                yield from self._plain(where, was[kind], schema, sent, echoed)
            # A named union may gain members, and says so.
            elif not (sent or schema["type"] == "object" or (echoed and kind == "null")):
                yield f"{where} may now be {kind}"

    def _object(self, name, old, new, sent):
        if (name, sent) in self._compared:
            return
        self._compared.add((name, sent))
        yield from _lost(name, old["properties"], new["properties"])
        # In an answer too, since an older replica does not send the new field.
        yield from (f"{name} now requires {f}" for f in new["required"] if f not in old["required"])
        if not sent:
            yield from _lost(f"{name} required", old["required"], new["required"])
        for field in old["properties"].keys() & new["properties"].keys():
            # A record repeats its request's options and bots, under the request's schema.
            is_request = "additionalProperties" in old or "unevaluatedProperties" in old
            echoed = is_request and field not in old["required"]
            schemas = old["properties"][field], new["properties"][field]
            yield from self._value(f"{name}.{field}", *schemas, sent, echoed)

    def _plain(self, where, old, new, sent, echoed):
        for inner in old.keys() & {"items", "additionalProperties"}:  # a list's, or a map's
            yield from self._value(f"{where}[]", old[inner], new[inner], sent)
        # What is only echoed has a new value only for a client that sent it.
        some, all_ = (old, new) if sent or echoed else (new, old)
        if "enum" in all_ and not set(some.get("enum", [None])) <= set(all_["enum"]):
            yield f"{where} has other values"
        if not sent:
            return
        tighter = [limit for limit in FLOORS if new.get(limit, -inf) > old.get(limit, -inf)]
        tighter += [limit for limit in CEILINGS if new.get(limit, inf) < old.get(limit, inf)]
        if new.get("uniqueItems") and not old.get("uniqueItems"):
            tighter.append("uniqueItems")
        if "pattern" in new:
            taken = old.get("enum") or [p for p in PROBES if re.search(old.get("pattern", ""), p)]
            if not all(re.search(new["pattern"], text) for text in taken):
                tighter.append("pattern")
        yield from (f"{where} has a tighter {limit}" for limit in tighter)


def _lost(where, old, new):
    return [f"{where} lost {name or 'none'}" for name in old if name not in new]


def _operations(document):
    paths = document["paths"].items()
    return {f"{m.upper()} {path}": one for path, methods in paths for m, one in methods.items()}


def _inputs(operation):
    inputs = {f"{p['in']} {p['name']}": p for p in operation["parameters"]}
    if body := operation.get("requestBody"):
        inputs["body"] = body | body["content"]["application/json"]
    return inputs


def _choices(document, schema):
    """What a value may be: objects by their schemas' names, and the rest by type."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        schema = document["components"]["schemas"][name]
        if schema.get("type") == "object":
            return {name: schema}
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return {kind: one for member in members for kind, one in _choices(document, member).items()}
    return {schema["type"]: schema}
