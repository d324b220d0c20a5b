"""Lays a rulebook over what it extends and includes."""

from __future__ import annotations

from collections import Counter
from typing import Any

from turnout.core.nodes import Map, Text, position_of
from turnout.core.reading.conformer import keywords_in
from turnout.core.reading.schemas import Schema
from turnout.core.reading.trees import identity, put


def overlay(base: Map, layer: Map, shape: Schema) -> None:
    """Merges `layer` into `base`, which takes over its nodes."""
    for key, value in layer.items():
        under = base.get(key)
        inner = shape.properties.get(key) or shape.entries
        if inner and inner.as_mapping and isinstance(under, Map) and isinstance(value, Map):
            overlay(under, value, inner.as_mapping)
        elif inner and inner.as_list and isinstance(under, list) and isinstance(value, list):
            if "id" in inner.as_list.items.properties:
                _overlay_items(under, value, inner.as_list.items)
            else:
                base[key] = value  # plain values, such as a die's faces, are one thing
        else:
            put(base, key, value)


def _overlay_items(base: list[Any], layer: list[Any], shape: Schema) -> None:
    by_id = {identity(item): item for item in base if isinstance(item, Map) and identity(item) is not None}
    for item in layer:
        if isinstance(item, Map) and identity(item) in by_id:
            overlay(by_id[identity(item)], item, shape)
        else:
            base.append(item)


def name_effects(node: Any, shape: Schema, deep: bool = True) -> None:
    """Gives each effect without an id its keyword: `shuffle`, then `shuffle-2`."""
    if isinstance(node, dict) and (mapping := shape.as_mapping):
        for key, value in node.items():
            if isinstance(value, dict | list) and (inner := mapping.properties.get(key) or mapping.entries):
                name_effects(value, inner)
    elif isinstance(node, list) and shape.as_list and not shape.is_open:
        items = shape.as_list.items
        if items.name == "effect":
            _name(node, items)
        for item in node if deep else ():
            name_effects(item, items)


def _name(effects: list[Any], shape: Schema) -> None:
    nameless = [effect for effect in effects if isinstance(effect, dict) and "id" not in effect]
    taken = {name.casefold() for effect in effects if (name := identity(effect))} if nameless else set()
    tried: Counter[str] = Counter()
    for effect in nameless:
        for keyword in keywords_in(effect, shape)[:1]:
            name = str(keyword)
            while name in taken:
                tried[keyword] += 1
                name = f"{keyword}-{tried[keyword] + 1}"
            taken.add(name)
            effect[Text.at("id", position_of(keyword))] = Text.at(name, position_of(keyword))
