"""The types of the rule language."""

from __future__ import annotations

from typing import NamedTuple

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
SCALARS = ("int", "bool", "text", "piece", "seat", "cell")


class Type(NamedTuple):
    """`words` lists all that a text can be, where that is known, so that a misspelt one is caught."""

    name: str
    item: Type | None = None
    optional: bool = False
    words: frozenset[str] | None = None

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


def list_of(item: Type) -> Type:
    return Type("list", item)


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
    if a.is_grid and b.is_grid:
        return a if a == b else SKETCH
    if a.name != b.name:
        return None
    if a.name == "list":
        if a.item is None or b.item is None:  # the empty list goes with any
            return b if a.item is None else a
        item = common(a.item, b.item)
        return list_of(item) if item else None
    words = a.words | b.words if a.words is not None and b.words is not None else None
    return Type(a.name, a.item, a.optional or b.optional, words)
