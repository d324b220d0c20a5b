"""The JSON Schemas in schemas/, in a form that is quick to walk.

Beside the standard keywords, these annotations say how a file is read:

- `x-read`: how a scalar becomes text (see `scalars`), or `later` for a value that a change's target will type
- `x-expects`: what a `pattern` asks for, in words
- `x-short`: the keywords that a plain value is short for
- `x-signatures`: names may carry parameters, as in `points(card)`
- `x-dispatch`: the `anyOf` branch is chosen by keyword, and each is named this prefix and its keyword
- `x-needs`, `x-needs-one`: all, or one, of these keywords must be there once everything is merged. One file
  may lack them, so `required` would make editors complain
- `x-sentences`: a mapping of one entry may be a sentence with a colon in it
- `x-separable`: a broken item can be left out while the rest is checked
"""

from __future__ import annotations

import json
import re
import unicodedata
from functools import cache, cached_property
from pathlib import Path
from typing import Any

# Not resolved: in a checkout the package's folders are links, and installed they are real.
PACKAGE = Path(__file__).parents[2]

_WALKED = {
    *("type", "enum", "const", "pattern", "minimum", "maximum", "minLength", "maxLength"),
    *("properties", "required", "additionalProperties", "propertyNames", "items", "prefixItems"),
    *("minItems", "maxItems", "maxProperties", "anyOf", "oneOf"),
}
_ANNOTATIONS = {"title", "description", "default", "examples", "deprecated", "format"}


def fold(word: str) -> str:
    """A keyword with its letter case, spaces and hyphens forgiven."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word[:100])
    return "_".join(word.casefold().replace("-", " ").replace("_", " ").split())


class Schema:
    """One schema with its `$ref` followed. `name` is that of its definition, if it has one."""

    def __init__(self, file: str, raw: dict[str, Any] | bool, name: str = "") -> None:
        found = dict(raw) if isinstance(raw, dict) else {}
        while reference := found.pop("$ref", None):
            target, _, pointer = reference.partition("#")
            file = target or file
            node = _file(file)
            for name in pointer.split("/")[1:]:
                node = node[name]
            found = {**node, **found}
        self.file, self.name, self.raw = file, name, found
        types = found.get("type", ())
        self.types: tuple[str, ...] = (types,) if isinstance(types, str) else tuple(types)
        self.read: str | None = found.get("x-read")

    @cached_property
    def properties(self) -> dict[str, Schema]:
        if self.keywords:
            return {key: value for each in self.keywords.values() for key, value in each.properties.items()}
        return {key: Schema(self.file, raw) for key, raw in self.raw.get("properties", {}).items()}

    @cached_property
    def required(self) -> list[str]:
        return [*self.raw.get("required", ()), *self.raw.get("x-needs", ())]

    @cached_property
    def folded(self) -> dict[str, str]:
        return {fold(key): key for key in self.properties}

    @cached_property
    def branches(self) -> list[Schema]:
        return [Schema(self.file, raw) for raw in self.raw.get("anyOf") or self.raw.get("oneOf") or ()]

    @cached_property
    def keywords(self) -> dict[str, Schema]:
        """The branch for each keyword of an effect or a change."""
        prefix = self.raw.get("x-dispatch")
        named = [branch for branch in self.branches if branch.name.startswith(prefix)] if prefix else []
        return {branch.name.removeprefix(prefix or ""): branch for branch in named}

    @cached_property
    def entries(self) -> Schema | None:
        """The schema of entries under names of the author's choosing, if there may be any."""
        raw = self.raw.get("additionalProperties", not self.keywords)
        return None if raw is False else Schema(self.file, raw)

    @cached_property
    def names(self) -> Schema | None:
        return Schema(self.file, self.raw["propertyNames"]) if "propertyNames" in self.raw else None

    @cached_property
    def items(self) -> Schema:
        return Schema(self.file, self.raw.get("items", True))

    @cached_property
    def first_items(self) -> list[Schema]:
        return [Schema(self.file, raw) for raw in self.raw.get("prefixItems", ())]

    @cached_property
    def values(self) -> list[Any] | None:
        return [self.raw["const"]] if "const" in self.raw else self.raw.get("enum")

    @cached_property
    def pattern(self) -> re.Pattern[str] | None:
        return re.compile(self.raw["pattern"]) if "pattern" in self.raw else None

    @cached_property
    def is_open(self) -> bool:
        """Whether it says nothing of a value's type."""
        return not (self.types or self.branches or self.values or self.properties)

    @cached_property
    def as_mapping(self) -> Schema | None:
        """This schema, or its first branch, that takes a mapping."""
        if self.keywords or "object" in self.types or self.is_open or (self.properties and not self.types):
            return self
        return next((branch.as_mapping for branch in self.branches if branch.as_mapping), None)

    @cached_property
    def as_list(self) -> Schema | None:
        if ("array" in self.types and not self.read) or self.is_open:
            return self
        return next((branch.as_list for branch in self.branches if branch.as_list), None)

    @cached_property
    def takes_scalar(self) -> bool:
        if self.is_open or self.values or set(self.types) - {"object", "array"}:
            return True
        return any(branch.takes_scalar for branch in self.branches)

    @cached_property
    def validator(self) -> Any:
        """A jsonschema validator for the keywords that typing a value does not check on its way, or None."""
        rest = {key for key in self.raw if not key.startswith(("x-", "$"))} - _WALKED - _ANNOTATIONS
        if not rest:
            return None
        from jsonschema import Draft202012Validator

        beside = {key: self.raw[key] for key in rest}
        return Draft202012Validator(
            {"$id": f"{self.file}?rest", **_absolute(beside, self.file)}, registry=registry()
        )


def _absolute(raw: Any, file: str) -> Any:
    if isinstance(raw, list):
        return [_absolute(item, file) for item in raw]
    if isinstance(raw, dict):
        return {key: _absolute(value, file) for key, value in raw.items()}
    return file + raw if isinstance(raw, str) and raw.startswith("#/") else raw


@cache
def _file(name: str) -> dict[str, Any]:
    content: dict[str, Any] = json.loads((PACKAGE / "schemas" / name).read_bytes())
    return content


@cache
def schema(reference: str) -> Schema:
    """A schema by reference, such as `deck.schema.json#/$defs/deck`."""
    return Schema("", {"$ref": reference})


@cache
def registry() -> Any:
    """All the schemas by file name, for a jsonschema validator."""
    from referencing import Registry, Resource

    names = sorted(path.name for path in (PACKAGE / "schemas").glob("*.json"))
    return Registry().with_resources((name, Resource.from_contents(_file(name))) for name in names)
