"""Follows a dotted path, such as `actions.play.rules.match`, through a rulebook and its schema together."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from turnout.core import limits
from turnout.core.nodes import Map, Text, position_of
from turnout.core.reading.conformer import keywords_in
from turnout.core.reading.report import Report, quote
from turnout.core.reading.schemas import Schema, fold, schema
from turnout.core.reading.trees import BROKEN, identity, new_map, new_seq

Path = tuple[str, ...]

ABSENT: Any = object()
_FIXED = ("$schema", "turnout", "id", "part", "extends", "include", "changes", "plugins", "scenarios")


class Unreachable(Exception):
    """A change that cannot be made. `path` is as far as it led; no message means that it has been told."""

    def __init__(self, where: object, message: str, path: Path = ()) -> None:
        super().__init__(message)
        self.where, self.path = where, path


class Spot(NamedTuple):
    """A place in a rulebook, which may be empty."""

    path: Path
    node: Any  # or ABSENT
    shape: Schema
    name: Text
    holder: Spot | None = None
    is_keyword: bool = True

    @property
    def dotted(self) -> str:
        return ".".join(self.path)

    def container(self) -> Any:
        """The list or mapping here, made if the language allows one and the rulebook has none yet."""
        if self.node is not ABSENT or self.holder is None:
            return self.node
        empty = new_seq(self.name) if self.shape.as_list and not self.shape.is_open else new_map(self.name)
        return self.holder.container().setdefault(self.name, empty)

    def names(self) -> list[str]:
        if isinstance(self.node, list):
            return [name for item in self.node if (name := identity(item)) is not None]
        return list(self.node) if isinstance(self.node, dict) else []

    def place(self) -> int:
        """Its place in the list that holds it."""
        assert self.holder is not None
        return next(n for n, item in enumerate(self.holder.node) if identity(item) == self.name)


def follow(rulebook: Map, written: Text, report: Report) -> Spot:
    """The spot that a path names. Only its last name, and keywords on the way, may be absent."""
    steps = _steps(written)
    if fold(steps[0]) in _FIXED:
        raise Unreachable(steps[0], f"A change cannot touch {quote(steps[0])}.")
    spot = Spot((), rulebook, schema("rulebook.schema.json"), written)
    for step in steps:
        if spot.node is ABSENT and not spot.is_keyword:
            raise missing(spot, report)
        spot = inside(spot, step)
    return spot


def exists(rulebook: Map, written: Text) -> bool:
    spot = Spot((), rulebook, schema("rulebook.schema.json"), written)
    try:
        for step in _steps(written):
            spot = inside(spot, step)
    except Unreachable:
        return False
    return spot.node is not ABSENT


def _steps(written: Text) -> list[Text]:
    parts = written.split(".")
    if len(parts) > limits.NESTING or not all(part.strip() for part in parts):
        raise Unreachable(
            written, f"{quote(written)} is not a path: names joined by dots, like actions.play.rules."
        )
    if "," in written.partition("(")[0] and "." in written.partition(",")[2]:
        raise Unreachable(written, "A change has one path. Give each path a change of its own.")
    steps, position = [], position_of(written)
    for part in parts:
        steps.append(Text.at(part.strip(), position))
        position = position._replace(column=position.column + len(part) + 1)
    return steps


def mapping_shape(spot: Spot) -> Schema | None:
    shape = spot.shape.as_mapping
    if shape and shape.keywords and isinstance(spot.node, dict) and (found := keywords_in(spot.node, shape)):
        return shape.keywords[found[0]]
    return shape


def inside(spot: Spot, step: Text) -> Spot:
    node = spot.node
    if node is BROKEN:
        raise Unreachable(step, "")
    items = spot.shape.as_list
    if items and (isinstance(node, list) or (node is ABSENT and not spot.shape.is_open)):
        found = next((item for item in (() if node is ABSENT else node) if identity(item) == step), ABSENT)
        return Spot((*spot.path, step), found, items.items, step, spot, is_keyword=False)
    shape = mapping_shape(spot)
    if shape is None or not (node is ABSENT or isinstance(node, dict)):
        message = f"{quote(spot.dotted, 200)} is one value, with no {quote(step)} in it."
        raise Unreachable(step, f"{message} Use 'set' to change all of it.", (*spot.path, step))
    entries = {} if node is ABSENT else node
    if keyword := shape.folded.get(fold(step)):
        name = Text.at(keyword, step.position)
        return Spot((*spot.path, name), entries.get(name, ABSENT), shape.properties[keyword], name, spot)
    bare = step.partition("(")[0].strip() if "x-signatures" in shape.raw else step
    inner = shape.entries or _NOTHING
    return Spot((*spot.path, bare), entries.get(bare, ABSENT), inner, step, spot, is_keyword=False)


_NOTHING = Schema("", {"x-nothing": True})


def is_possible(spot: Spot) -> bool:
    """Whether the language allows anything at this spot."""
    return spot.shape is not _NOTHING


def missing(spot: Spot, report: Report) -> Unreachable:
    """The error for a path that names nothing, with the nearest names."""
    holder = spot.holder
    assert holder is not None
    known = holder.names()
    if not is_possible(spot) and (shape := mapping_shape(holder)):
        known = [
            name for name in dict.fromkeys([*known, *shape.properties]) if holder.path or name not in _FIXED
        ]
    message = (
        f"There is no {quote(spot.name)} in {quote(holder.dotted, 200) if holder.path else 'the rulebook'}."
    )
    root = holder
    while root.holder is not None:
        root = root.holder
    same = [name for name in known if fold(name) == fold(spot.name)]
    elsewhere = (path for path in islice(_paths(root.node, ()), 2_000) if path[-1] == spot.name)
    if (dotted := re.sub(r" ?(?:->|[/\\>]) ?", ".", spot.name)) != spot.name:
        hint = f" The names in a path are joined by dots: {quote('.'.join((*holder.path, dotted)), 200)}."
    elif not same and not spot.is_keyword and (found := list(islice(elsewhere, 2))):
        hint = f" Did you mean {' or '.join(quote('.'.join(path), 200) for path in found)}?"
    else:
        hint = report.hint(spot.name, same or known, 3)
    return Unreachable(spot.name, message + hint, spot.path)


def _paths(node: Any, path: Path) -> Iterator[Path]:
    """The paths of everything that holds something."""
    if isinstance(node, dict):
        children = [(key, value) for key, value in node.items() if key not in ("art", "display")]
    else:
        children = [(name, item) for item in node if (name := identity(item)) is not None]
    for name, child in children:
        if isinstance(child, dict | list):
            yield (*path, name)
            yield from _paths(child, (*path, name))
