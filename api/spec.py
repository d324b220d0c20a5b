"""The OpenAPI document, generated from the operations and their wire types.

`make spec` brings the committed copy, and the JavaScript client's types, up to date.
"""

from __future__ import annotations

import inspect
import json
import re
import sys
from collections import defaultdict
from typing import Any

import msgspec

from turnout.api import problems
from turnout.api.operations import JSON, Link, Operation
from turnout.api.problems import CODES, Refusal
from turnout.api.routes import OPERATIONS
from turnout.api.routes.art import SVG
from turnout.api.routes.live import EVENT_STREAM
from turnout.api.wire.requests import Metadata
from turnout.api.wire.schemas import REF, components
from turnout.api.wire.variants import Problem

_ABOUT = """\
Card and tile games whose rules are data. Create a game, ask for the legal moves, and post one.

A seat's token goes in `Authorization: Bearer`; without one the caller is a spectator. Errors are
`application/problem+json` with a stable `code`, and a refused request changes nothing.
Replies may gain fields, and events new types, so ignore those that you do not know.

To try it here, create a game, give the first seat's token to Authorize, and put the game's id in the path."""
_SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "A seat's token, or the host token."},
    "key": {
        "type": "apiKey",
        "in": "header",
        "name": "X-API-Key",
        "description": "If the operator has set one.",
    },
}
# The examples are of one game, so that they work one after another.
_PATH_EXAMPLES = {"variants": "tic-tac-toe", "house-rules": "sevens-swap", "kind": "x", "seat": 1}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


def document() -> dict[str, Any]:
    shapes = {shape for each in OPERATIONS for shape in (each.reply, each.takes("body")) if shape}
    paths: dict[str, dict[str, Any]] = defaultdict(dict)
    for operation in OPERATIONS:
        paths[operation.path][operation.method.lower()] = _operation(operation)
    refusals = _share_refusals(paths)
    spec = {
        "openapi": "3.1.0",
        "info": {"title": "Turnout", "version": "1", "description": _ABOUT, "license": {"name": "MIT"}},
        "tags": [{"name": tag} for tag in dict.fromkeys(operation.tag for operation in OPERATIONS)],
        "paths": paths,
        "components": {
            "schemas": components(shapes),
            "responses": refusals,
            "securitySchemes": _SECURITY,
        },
    }
    tidied: dict[str, Any] = _tidy(spec)
    return tidied


def _share_refusals(paths: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Moves each refusal out of its operations, to stand once under the name of its codes."""
    shared = {}
    for entry in (entry for methods in paths.values() for entry in methods.values()):
        for status, response in entry["responses"].items():
            if int(status) >= 400:
                name = "-or-".join(re.findall(r"^- `(\w+)`", response["description"], re.MULTILINE))
                shared[name] = response
                entry["responses"][status] = {"$ref": f"#/components/responses/{name}"}
    return dict(sorted(shared.items()))


def text() -> str:
    return json.dumps(document(), indent=1) + "\n"


def _tidy(node: Any) -> Any:
    """Patterns lose their guard against Python's `$`, which JSON Schema's does not need."""
    if isinstance(node, dict):
        return {key: _tidy(value) for key, value in node.items()}
    if isinstance(node, list):
        return [_tidy(item) for item in node]
    return node.removesuffix(r"(?!\n)") if isinstance(node, str) else node


def _ref(shape: Any) -> dict[str, str]:
    return {"$ref": REF.format(name=shape.__name__)}


def _operation(operation: Operation) -> dict[str, Any]:
    summary, _, description = inspect.cleandoc(operation.function.__doc__ or "").partition("\n\n")
    entry: dict[str, Any] = {
        "operationId": operation.name,
        "tags": [operation.tag],
        "summary": summary.rstrip("."),
    }
    if description:
        entry["description"] = description
    if parameters := _parameters(operation):
        entry["parameters"] = parameters
    if body := operation.takes("body"):
        examples = {name: {"value": value} for name, value in body.examples.items()}
        required = any(field.required for field in msgspec.structs.fields(body))
        entry["requestBody"] = {
            "required": required,
            "content": {JSON: {"schema": _ref(body), "examples": examples}},
        }
    entry["responses"] = {str(operation.status): _reply(operation), **_refusals(operation)}
    if operation.media_type == SVG:
        entry["responses"]["304"] = {
            "description": "The picture with the ETag in `If-None-Match` is current."
        }
    if operation.key:
        entry["security"] = [{}, {"key": []}]
    elif operation.token != "none":
        entry["security"] = [{}, {"token": []}] if operation.token == "optional" else [{"token": []}]
    return entry


def _parameters(operation: Operation) -> list[dict[str, Any]]:
    parameters = []
    for name in re.findall(r"\{(\w+)\}", operation.path):
        schema: dict[str, Any] = {"type": "string", "minLength": 1}
        if name in ("seat", "face"):
            schema = {"type": "integer"} | ({"minimum": 0, "maximum": 999_999_999} if name == "seat" else {})
        example = _PATH_EXAMPLES.get(operation.path.split("/")[2] if name == "id" else name)
        parameter = {"name": name, "in": "path", "required": True, "schema": schema}
        parameters.append(parameter | ({"example": example} if example else {}))
    if query := operation.takes("query"):
        shape = msgspec.json.schema(query)["$defs"][query.__name__]
        for name, schema in shape["properties"].items():
            parameters.append(_query_parameter(name, dict(schema), name in shape["required"]))
    return parameters + [{"name": name, "in": "header", **rest} for name, rest in operation.headers.items()]


def _query_parameter(name: str, schema: dict[str, Any], required: bool) -> dict[str, Any]:
    parameter = {"name": name, "in": "query", "required": required, "description": schema.pop("description")}
    if name == "partial":
        choices = {"type": "object", "additionalProperties": {"$ref": REF.format(name="ChoiceValue")}}
        return parameter | {"content": {JSON: {"schema": choices, "example": schema["examples"][0]}}}
    if name == "metadata":
        wanted = msgspec.json.schema(Metadata)
        return parameter | {"content": {JSON: {"schema": wanted, "example": {}}}}
    if "examples" in schema:
        parameter["example"] = schema["examples"][0]
    if "anyOf" in schema:  # a query has no null: the parameter is left out
        schema = next(option for option in schema["anyOf"] if option.get("type") != "null")
    return parameter | {"schema": schema}


def _reply(operation: Operation) -> dict[str, Any]:
    reply: dict[str, Any] = {
        "description": {201: "Created.", 204: "Done."}.get(operation.status, "The answer.")
    }
    if operation.reply is not None:
        reply["content"] = {JSON: {"schema": _ref(operation.reply)}}
    elif operation.media_type == EVENT_STREAM:
        reply["description"] = "Server-sent events, each of which is a StreamFrame once its data is parsed."
        reply["content"] = {EVENT_STREAM: {"schema": {"$ref": REF.format(name="ServerSentEvent")}}}
    elif operation.status != 204:
        reply["content"] = {operation.media_type: {"schema": {"type": "string"}}}
    if operation.links:
        reply["links"] = {link.to: _link(link) for link in operation.links}
    return reply


def _link(link: Link) -> dict[str, Any]:
    def expressions(values: Any) -> dict[str, str]:
        return {name: re.sub("^body#", "$response.body#", value) for name, value in values.items()}

    entry: dict[str, Any] = {"operationId": link.to, "parameters": expressions(link.parameters)}
    return entry | ({"requestBody": expressions(link.body)} if link.body else {})


def _codes(operation: Operation) -> list[str]:
    codes = set(operation.refusals)
    if operation.cost:
        codes.add("rate_limited")
    if operation.takes("body"):
        codes |= {"invalid_request", "too_large", "too_slow"}
    if operation.takes("query") or operation.headers:
        codes.add("invalid_request")
    if operation.key or operation.token != "none":
        codes.add("bad_token")
    if operation.token == "required":
        codes.add("forbidden")
    if "{" in operation.path:
        codes.add("not_found")
    if operation.path.startswith("/v1/games"):
        codes.add("unavailable")
    if operation.path.startswith("/v1/games/"):
        codes.add("unknown_game")
    return sorted(codes, key=list(CODES).index)


def _refusals(operation: Operation) -> dict[str, Any]:
    by_status: dict[int, list[str]] = defaultdict(list)
    for code in _codes(operation):
        by_status[CODES[code][0]].append(code)
    responses = {}
    for status, codes in by_status.items():
        narrowed = {"type": "object", "properties": {"code": {"enum": codes}, "status": {"const": status}}}
        example = Refusal(codes[0], CODES[codes[0]][1]).body()
        response: dict[str, Any] = {
            "description": "\n".join(f"- `{code}`: {CODES[code][1]}" for code in codes),
            "content": {
                problems.MEDIA_TYPE: {"schema": {"allOf": [_ref(Problem), narrowed]}, "example": example}
            },
        }
        responses[str(status)] = response | (
            {"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {}
        )
    return responses


if __name__ == "__main__":
    sys.stdout.write(text())
