"""A deck as tables. A piece is its kind's number, from 1; entry 0 of each table stands for no piece."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec

from turnout.core.language.types import Type

_USUAL_ROUTES = {"w": "river", "r": "road", "t": "rail"}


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
    route_names: Mapping[str, str] = field(default_factory=dict)  # by a lane's letter

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {kind: number for number, kind in enumerate(self.kinds) if number}

    @cached_property
    def encoded_pieces(self) -> tuple[msgspec.Raw, ...]:
        """Each kind as the JSON of a piece in a view."""
        return tuple(msgspec.Raw(msgspec.json.encode({"kind": kind})) for kind in self.kinds)

    @cached_property
    def pieces(self) -> tuple[int, ...]:
        return tuple(number for number, count in enumerate(self.counts) for _ in range(count))

    @cached_property
    def routes(self) -> dict[str, str]:
        """The letter of each kind of route on its tiles, by the route's name, or by itself if it has none."""
        edges = self.attributes["edges"].values if "edges" in self.attributes else ()
        letters = sorted({letter for sides in edges for edge in sides or () for letter in edge} - {"."})
        names = [str({**_USUAL_ROUTES, **self.route_names}.get(letter, letter)) for letter in letters]
        return {
            name if names.count(name) == 1 else letter: letter
            for letter, name in zip(letters, names, strict=True)
        }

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
