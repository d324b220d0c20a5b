"""Small tools for trees of nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from turnout.core.nodes import Map, Seq, position_of

# Stands for a value whose problem has been reported, so that nothing else complains that it is missing.
BROKEN: Any = object()


def new_map(like: object, entries: Mapping[Any, Any] | None = None) -> Map:
    mapping = Map(entries or {})
    mapping.position = position_of(like)
    return mapping


def new_seq(like: object, items: Iterable[Any] = ()) -> Seq:
    sequence = Seq(items)
    sequence.position = position_of(like)
    return sequence


def copy(node: Any) -> Any:
    if isinstance(node, dict):
        return new_map(node, {key: copy(value) for key, value in node.items()})
    return new_seq(node, map(copy, node)) if isinstance(node, list) else node


def put(mapping: dict[str, Any], key: str, value: Any) -> None:
    """Sets an entry in its place. The key is replaced too, since a number or a flag is found by its key."""
    if key in mapping and not isinstance(value, str | dict | list):
        entries = [(key if other == key else other, held) for other, held in mapping.items()]
        mapping.clear()
        mapping.update(entries)
    mapping[key] = value


def identity(item: Any) -> str | None:
    """What a path calls an item of a list: its id, or a plain value itself."""
    name = item.get("id") if isinstance(item, dict) else item
    if isinstance(name, str):
        return name
    return str(name) if isinstance(name, int) else None


def walk(node: Any) -> Iterator[tuple[Any, int]]:
    """Every node and key with its depth, in no particular order."""
    waiting = [(node, 1)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        if isinstance(node, dict):
            waiting += [(child, depth + 1) for entry in node.items() for child in entry]
        elif isinstance(node, list):
            waiting += [(child, depth + 1) for child in node]
