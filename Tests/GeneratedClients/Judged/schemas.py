"""Turns a spec's schemas into plain JSON Schema, and draws documents from them with hypothesis-jsonschema."""

import signal
import warnings

import hypothesis
import jsonschema
from hypothesis import strategies
from hypothesis_jsonschema import from_schema

warnings.simplefilter("ignore")

KEPT = """type enum const required minimum maximum multipleOf minLength maxLength pattern minItems maxItems
uniqueItems minProperties maxProperties""".split()
BOUNDS = {"int32": (-(2**31), 2**31 - 1), "uint32": (0, 2**32 - 1), "uint64": (0, 2**64 - 1), "uint": (0, 2**64 - 1)}
FORMATS = {
    "date-time": strategies.datetimes().map(lambda time: time.isoformat(timespec="seconds") + "Z"),
    "date": strategies.dates().map(str),
    "uuid": strategies.uuids().map(str),
    "uri": strategies.just("https://example.com/a?b=c"),
    "email": strategies.just("a@example.com"),
    "byte": strategies.just("QQ=="),
}


class Spec:
    def __init__(self, document):
        self.document = document

    def at(self, pointer):
        node = self.document
        for step in pointer.split("/")[1:]:
            step = step.replace("~1", "/").replace("~0", "~")
            node = node[int(step)] if isinstance(node, list) else node[step]
        return node

    def resolved(self, node):
        while isinstance(node, dict) and "$ref" in node:
            node = self.at(node["$ref"])
        return node

    def bounded(self, schema, depth, sent=False):
        """A schema with no references, whose optional parts end at `depth`, or sooner if it would be too large."""
        for depth in range(depth, -1, -1):
            self.budget = 2000 if depth else 20000
            result = self.plain(schema, depth, sent)
            if self.budget >= 0:
                return result
        return False

    def plain(self, schema, depth, sent, outer=()):
        self.budget -= 1
        if depth < -6 or self.budget < 0:
            return False
        if not isinstance(schema, dict):
            return schema
        result = {key: schema[key] for key in KEPT if key in schema}
        if not isinstance(result.get("required", []), list):
            del result["required"]
        for key, bound in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")]:
            if schema.get(key) is True and bound in result:
                result[key] = result.pop(bound)
            elif not isinstance(schema.get(key, False), bool):
                result[key] = schema[key]
        if schema.get("format") in FORMATS:
            result["format"] = schema["format"]
        if schema.get("type") == "string" and schema.get("format") in ("int32", "int64"):
            result["enum"] = ["7"]
        if schema.get("type") == "integer" or schema.get("type") == "number" and schema.get("format") in BOUNDS:
            result["type"] = "integer"
            least, most = BOUNDS.get(schema.get("format"), (-(2**63), 2**63 - 1))
            result |= {"minimum": max(least, result.get("minimum", least)), "maximum": min(most, result.get("maximum", most))}
        if "properties" in schema:
            result.setdefault("type", "object")
            result["properties"] = {}
            for key, inner in schema["properties"].items():
                if sent and self.resolved(inner).get("readOnly"):
                    result["required"] = [name for name in result.get("required", []) if name != key]
                    result["properties"][key] = False
                elif depth > 0 or key in schema.get("required", []):
                    result["properties"][key] = self.plain(inner, depth - 1, sent)
                else:
                    result["properties"][key] = False
        for key in ["items", "additionalProperties"]:
            if isinstance(schema.get(key), (dict, bool)):
                result[key] = (depth > -2 or "minItems" in schema) and self.plain(schema[key], depth - 1, sent)
        if "prefixItems" in schema:
            result["additionalItems"] = result.get("items", True)
            result["items"] = [self.plain(element, depth, sent) for element in schema["prefixItems"]]
        parts = [self.plain(part, depth, sent, outer) for part in schema.get("allOf", [])]
        if "$ref" in schema and schema["$ref"] not in outer:
            parts.append(self.plain(self.at(schema["$ref"]), depth, sent, (*outer, schema["$ref"])))
        branches = self.branches(schema, outer)
        if branches:
            parts.append({"anyOf": [self.plain(branch, depth, sent, outer) for branch in branches]})
        if parts:
            result = parts[0] if len(parts) == 1 and not result else result | {"allOf": parts}
        if schema.get("nullable") or schema.get("x-nullable"):
            return {"anyOf": [result, {"type": "null"}]} if result else {"type": "null"}
        return result

    def branches(self, schema, outer):
        """The alternatives of a schema, each with the tag that its discriminator gives it."""
        branches = schema.get("oneOf") or schema.get("anyOf") or []
        discriminator = schema.get("discriminator")
        if not isinstance(discriminator, dict) or not discriminator.get("mapping"):
            return branches
        key, mapping = discriminator["propertyName"], discriminator["mapping"]
        own = [tag for tag, target in mapping.items() if target in outer[:-1]]
        if own:
            return [{"required": [key], "properties": {key: {"const": own[0]}}}]
        return [
            {"allOf": [{"$ref": target}, {"required": [key], "properties": {key: {"const": tag}}}]}
            for tag, target in mapping.items()
        ]


def draw(schema, count, seconds=2):
    """Up to `count` documents that fit a plain schema, the same on every run that has the time."""
    documents = []

    def stop(*_):
        raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, stop)
    signal.alarm(seconds)
    try:

        @hypothesis.settings(
            max_examples=count, derandomize=True, database=None, deadline=None,
            phases=[hypothesis.Phase.generate], suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(from_schema(schema, custom_formats=FORMATS))
        def collect(document):
            documents.append(document)

        collect()
    except (KeyboardInterrupt, Exception):
        pass  # The caller counts the schemas that give no document.
    signal.alarm(0)
    return documents


def fits(value, schema):
    return jsonschema.Draft7Validator(schema).is_valid(value)


def applying(schema, value):
    """A plain schema, and all of its parts and alternatives that hold for a value."""
    if not isinstance(schema, dict):
        return []
    inner = schema.get("allOf", []) + [branch for branch in schema.get("anyOf", []) if fits(value, branch)]
    return [schema] + [found for part in inner for found in applying(part, value)]


def lost(value, written, schemas, path="$"):
    """The first declared value that was not written back. Null and a missing optional key are one value."""
    schemas = [found for schema in schemas for found in applying(schema, value)]
    if isinstance(value, dict) and isinstance(written, dict):
        for key, member in value.items():
            inner = [s.get("properties", {}).get(key, s.get("additionalProperties")) for s in schemas]
            inner = [schema for schema in inner if isinstance(schema, dict)]
            if member is None and key not in written and not any(key in s.get("required", []) for s in schemas):
                continue
            if inner and key not in written:
                return f"{path}.{key} is left out"
            if inner and (fault := lost(member, written[key], inner, f"{path}.{key}")):
                return fault
        return None
    if isinstance(value, list) and isinstance(written, list) and len(value) == len(written):
        items = [schema.get("items") for schema in schemas]
        return next(filter(None, (lost(*pair, items, path + "[]") for pair in zip(value, written))), None)
    is_same = value == written and isinstance(value, bool) == isinstance(written, bool)
    is_same_double = isinstance(value, float) and isinstance(written, int) and value == float(written)
    is_same_number = value == str(written) and type(written) is int and any(s.get("enum") == ["7"] for s in schemas)
    return None if is_same or is_same_double or is_same_number else f"{path} is {written!r:.60}, not {value!r:.60}"


def full(schema):
    """One document with every property that a plain schema has, or None. It prefers values that need escaping."""
    if not isinstance(schema, dict):
        return None if schema is False else "a"
    if "allOf" in schema or "anyOf" in schema:
        own = {key: value for key, value in schema.items() if key not in ("allOf", "anyOf")}
        for branch in schema.get("anyOf", [{}]):
            value = full(merged([own, *schema.get("allOf", []), branch]))
            if value is not None and fits(value, schema):
                return value
        return None
    types = schema.get("type", "array" if "items" in schema else "string")
    kind = next(kind for kind in [*(types if isinstance(types, list) else [types]), "none"] if kind != "null")
    if kind == "object":
        members = {key: full(inner) for key, inner in schema.get("properties", {}).items()}
        if isinstance(schema.get("additionalProperties"), dict) or not members and schema.get("additionalProperties", True):
            members["key"] = full(schema.get("additionalProperties", True))
        members |= {key: "a" for key in schema.get("required", []) if key not in members}
        return {key: value for key, value in members.items() if value is not None or key in schema.get("required", [])}
    if kind == "array" and isinstance(schema.get("items"), list):
        return [full(element) for element in schema["items"]]
    if kind == "array":
        element = full(schema.get("items", {}))
        count = min(max(schema.get("minItems", 0), 1 if schema.get("uniqueItems") else 2), schema.get("maxItems", 99))
        return [] if element is None else [element] * count
    usual = {"date-time": "2025-03-01T10:00:00Z", "date": "2025-03-01", "uuid": "3f2c1a52-7b1e-4c8e-9d41-0a5b6c7d8e9f",
             "uri": "https://example.com/a?b=c", "email": "a@example.com", "byte": "QQ=="}
    listed = [schema["const"]] if "const" in schema else schema.get("enum")
    candidates = listed or {"string": [usual.get(schema.get("format"), "a b&c"), "a"], "boolean": [True],
                            "integer": [7, schema.get("minimum")], "number": [1.5, 1, schema.get("minimum")]}.get(kind, [])
    found = next((value for value in sorted(candidates, key=lambda value: value == "") if value is not None and fits(value, schema)), None)
    return found if found is not None or kind == "none" else next(iter(draw(schema, 1)), None)


def merged(schemas):
    """One schema for the parts of an allOf, close enough to make a document from."""
    result = {}
    for schema in schemas:
        for key, value in (schema if isinstance(schema, dict) else {}).items():
            if key == "properties":
                own = result.setdefault(key, {})
                for name, inner in value.items():
                    own[name] = {"allOf": [own[name], inner]} if name in own else inner
            elif key in ("required", "allOf"):
                result[key] = result.get(key, []) + value
            elif key == "anyOf" and key in result:
                result["allOf"] = result.get("allOf", []) + [{key: value}]
            else:
                result[key] = value
    return result
