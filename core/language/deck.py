"""A deck as tables. A piece is its kind's number, from 1; entry 0 of each table stands for no piece."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from turnout.core.language.types import Type
from turnout.core.runtime.edges import Edges


@dataclass(frozen=True)
class Attribute:
    type: Type
    values: tuple[Any, ...]


@dataclass(frozen=True)
class Deck:
    kinds: tuple[str, ...]
    names: tuple[str, ...]
    counts: tuple[int, ...]
    families: tuple[str, ...]
    attributes: dict[str, Attribute]
    dice: dict[str, tuple[int, ...]]
    noun: str

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {kind: number for number, kind in enumerate(self.kinds) if number}

    @cached_property
    def pieces(self) -> tuple[int, ...]:
        return tuple(number for number, count in enumerate(self.counts) for _ in range(count))

    @cached_property
    def edges(self) -> Edges | None:
        edges = self.attributes.get("edges")
        return Edges(edges.values, self.counts) if edges else None

    def counted(self, count: int) -> str:
        """'a card' or '3 cards'."""
        if count == 1:
            return f"{'an' if self.noun[:1] in 'aeio' else 'a'} {self.noun}"
        return f"{count} {self.plural}"

    @property
    def plural(self) -> str:
        return self.noun + ("es" if self.noun.endswith(("s", "x", "ch", "sh", "o")) else "s")

    def attributes_of(self, piece: int) -> dict[str, Any]:
        values = {name: attribute.values[piece] for name, attribute in self.attributes.items()}
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in values.items()
            if value is not None and value != ()
        }
