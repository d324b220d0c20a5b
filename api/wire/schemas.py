"""The JSON Schemas of the wire types, as the spec gives them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from typing import Any

import msgspec

from turnout.api.wire import events, games, messages, variants

REF = "#/components/schemas/{name}"
Schema = dict[str, Any]

_FRAMES = {
    "view": games.View,
    "event": events.Event,
    "presence": games.Presence,
    "unseated": variants.Problem,
    "deleted": events.NoData,
}
_ONE_VALUE = {
    "description": "A kind or a word, a number, a seat, a rotation, a flag, or a cell as `[x, y]`.",
    "anyOf": [
        {"type": "string"},
        {"type": "integer"},
        {"type": "boolean"},
        {"type": "array", "items": {"type": "integer"}},
    ],
}


def components(shapes: Iterable[Any]) -> dict[str, Schema]:
    shapes = {*shapes, *_FRAMES.values(), *events.DATA.values()}
    _, schemas = msgspec.json.schema_components(
        sorted(shapes, key=lambda each: each.__name__), ref_template=REF
    )
    for schema in schemas.values():
        for field in schema["properties"].values():
            _say_default(field)

    data = {type: {"data": shape} for type, shape in events.DATA.items()}
    schemas["Happening"] = {"oneOf": list(_members(schemas["Happening"], data).values())}
    named = {
        f"{type.title().replace('_', '')}Event": each
        for type, each in _members(schemas["Event"], data).items()
    }
    mapping = {type: REF.format(name=name) for type, name in zip(data, named, strict=True)}
    schemas["Event"] = {
        "description": schemas["Event"]["description"],
        "oneOf": [{"$ref": ref} for ref in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    value = schemas["Value"]
    schemas["Value"] = {
        "description": value["description"],
        "oneOf": list(_members(value, messages.VALUES).values()),
    }
    for member in schemas["Value"]["oneOf"]:
        if member["properties"]["value"] == {"type": "null"}:
            member["required"].remove("value")  # openapi-fetch drops a field that can only be null
    posted = schemas["PostedHouseRule"]
    schemas["PostedHouseRule"] = {
        "description": posted["description"],
        "oneOf": [_only(posted, "sentences", "title", "name"), _only(posted, "yaml", "name")],
    }
    schemas["StreamFrame"] = _frames("One server-sent event, with its data parsed.", _of)
    schemas["ServerSentEvent"] = _frames(
        "A StreamFrame as it is sent.",
        lambda shape: {"type": "string", "contentMediaType": "application/json", "contentSchema": _of(shape)},
    )
    schemas["OneValue"] = _ONE_VALUE
    one = {"$ref": REF.format(name="OneValue")}
    schemas["ChoiceValue"] = {
        "description": "What is chosen: one value, a list of them for a set, or null to leave a choice out.",
        "anyOf": [one, {"type": "array", "items": one}, {"type": "null"}],
    }
    drawing = json.loads((files("turnout") / "schemas" / "art.schema.json").read_bytes())["$defs"]
    for field in ("display", "art"):
        schemas[field.title()] = _as_sent(drawing[field])
        schemas["Variant"]["properties"][field] = {"$ref": REF.format(name=field.title())}
    return dict(sorted((schemas | named).items()))


def _frames(description: str, data: Callable[[Any], Schema]) -> Schema:
    members = [
        {
            "type": "object",
            "properties": {"event": {"const": name}, "data": data(shape)},
            "required": ["event", "data"],
        }
        for name, shape in _FRAMES.items()
    ]
    return {"description": description, "oneOf": members}


def _only(base: Schema, required: str, *optional: str) -> Schema:
    properties = {name: base["properties"][name] for name in (required, *optional)}
    return {"type": "object", "properties": properties, "required": [required], "additionalProperties": False}


def _say_default(field: Schema) -> None:
    """Generators of types take a field with a `default` to be always there, though it may be left out."""
    if (default := field.pop("default", None)) not in (None, [], {}):
        field["description"] = (
            f"{field.get('description', '')} The default is `{json.dumps(default)}`.".strip()
        )


def _of(shape: Any) -> Schema:
    (schema,), _ = msgspec.json.schema_components([shape], ref_template=REF)
    return schema


def _members(base: Schema, fields_by_type: Mapping[str, Mapping[str, Any]]) -> dict[str, Schema]:
    """For each type, the required fields of `base`, with its own in their place or besides."""
    members = {}
    for type, fields in fields_by_type.items():
        properties = {name: base["properties"][name] for name in base["required"]}
        properties |= {"type": {"type": "string", "const": type}} | {
            name: _of(each) for name, each in fields.items()
        }
        members[type] = {"type": "object", "properties": properties, "required": list(properties)}
    return members


def _as_sent(node: Any) -> Any:
    """A rule file's schema, less the ways of writing a value that the reader has made into one."""
    if isinstance(node, list):
        return [_as_sent(each) for each in node]
    if not isinstance(node, dict):
        return node
    if node.get("x-read") == "text":
        node = node | {"type": "string"}
    # A reply may gain fields, so no object is closed.
    kept = {key: each for key, each in node.items() if (key, each) != ("additionalProperties", False)}
    return {key: _as_sent(each) for key, each in kept.items() if not key.startswith("x-")}
