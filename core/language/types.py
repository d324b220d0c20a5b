"""The types of the rule language."""

from __future__ import annotations

import re
from typing import NamedTuple

from turnout.core import limits

_NOUNS = {
    "int": ("a number", "numbers"),
    "bool": ("true or false", "flags"),
    "text": ("a word", "words"),
    "piece": ("a piece", "pieces"),
    "seat": ("a seat", "seats"),
    "cell": ("a cell", "cells"),
    "pile": ("a pile", "piles"),
    "grid": ("a grid", "grids"),
    "sketch": ("an imagined grid", "imagined grids"),
    "list": ("a list", "lists"),
    "none": ("none", "nothing"),
}
NUMERAL = re.compile(r"-?(0|[1-9][0-9]{0,11})")  # a word that can be read as a number
SCALARS = ("int", "bool", "text", "piece", "seat", "cell")


class Type(NamedTuple):
    """`words` lists all that a text can be, where that is known, so that a misspelt one is caught.

    `zones` names all that a pile or grid can be, or all that a piece can have been read from. A piece without
    them may be only a kind.
    """

    name: str
    item: Type | None = None
    optional: bool = False
    words: frozenset[str] | None = None
    zones: frozenset[str] | None = None

    def maybe(self, optional: bool = True) -> Type:
        return self._replace(optional=True) if optional and self.name in SCALARS else self

    def surely(self) -> Type:
        return self._replace(optional=False)

    @property
    def element(self) -> Type:
        return self.item or NOTHING

    @property
    def is_grid(self) -> bool:
        return self.name in ("grid", "sketch")

    @property
    def is_zone(self) -> bool:
        return self.name == "pile" or self.is_grid

    @property
    def has_pieces(self) -> bool:
        return self.name == "piece" or (self.item is not None and self.item.has_pieces)

    @property
    def bare(self) -> Type:
        """As a var or a move holds it: without what is known of one particular value."""
        return Type(self.name, self.item and self.item.bare)

    @property
    def depth(self) -> int:
        return 1 + self.item.depth if self.item else 0

    @property
    def spelling(self) -> str:
        """As a rule file writes it."""
        return f"list of {self.element.spelling}" if self.name == "list" else self.name

    def __str__(self) -> str:
        if self.name == "list" and self.element.name != "none":
            return f"a list of {_NOUNS[self.element.name][1]}"
        return _NOUNS[self.name][0]


INT, BOOL, TEXT, PIECE, SEAT, CELL = (Type(name) for name in SCALARS)
NOTHING = Type("none", optional=True)
PILE, GRID, SKETCH = (Type(name, PIECE) for name in ("pile", "grid", "sketch"))


def is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and abs(value) <= limits.NUMBER


def list_of(item: Type) -> Type:
    return Type("list", item)


def zone_type(name: str, zones: frozenset[str] | None) -> Type:
    return Type(name, Type("piece", zones=zones), zones=zones)


def parse_type(spelling: str) -> Type:
    """Raises ValueError for anything but a scalar or a list of them."""
    *container, name = spelling.lower().split() or [""]
    if name not in SCALARS or container not in ([], ["list", "of"]):
        raise ValueError(f"'{spelling}' is not a type. Use {', '.join(SCALARS)}, or 'list of' one of them.")
    return list_of(Type(name)) if container else Type(name)


def common(a: Type, b: Type) -> Type | None:
    """The type that holds both, if there is one."""
    if a.name == "none" or b.name == "none":
        other = b if a.name == "none" else a
        return other.maybe() if other.name in (*SCALARS, "none") else None
    if a.name != b.name:
        return SKETCH if a.is_grid and b.is_grid else None
    if a.is_zone:
        return zone_type(a.name, _union(a.zones, b.zones))
    if a.name == "list":
        if a.item is None or b.item is None:  # the empty list goes with any
            return b if a.item is None else a
        item = common(a.item, b.item)
        return list_of(item) if item else None
    return Type(a.name, None, a.optional or b.optional, _union(a.words, b.words), _union(a.zones, b.zones))


def _union(a: frozenset[str] | None, b: frozenset[str] | None) -> frozenset[str] | None:
    return None if a is None or b is None else a | b
