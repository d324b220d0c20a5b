"""A view as a vector of numbers whose length depends only on the rules and the number of seats."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

LIST_ITEMS = 32  # of a list var, the last so many are kept
_HIDDEN = -1


class Encoder:
    """`layout` gives the slice of the vector for each named part. Kinds and words are numbered from 1."""

    def __init__(self, described: dict[str, Any], players: int) -> None:
        self._zones, self._vars, self._players = described["zones"], described["vars"], players
        self._kinds = {entry["kind"]: number for number, entry in enumerate(described["deck"], 1)}
        self._phases = [phase["id"] for phase in described["phases"]]
        self._pieces = sum(entry["count"] for entry in described["deck"])
        values = [value for entry in described["deck"] for value in entry["attributes"].values()]
        values += [word for option in described["options"].values() for word in option.get("values") or ()]
        words = dict.fromkeys(value for value in [*values, *self._phases] if isinstance(value, str))
        self.words = {word: number for number, word in enumerate(words, 1)}
        self.layout: dict[str, slice] = {}
        self.size = 0
        for name, length in (
            ("you", players),
            ("to_move", players),
            ("phase", len(self._phases)),
            ("turn", 1),
        ):
            self.reserve(name, length)
        for part, _, name in self._places(self._zones):
            self.reserve(part, 1 + self._zone_length(self._zones[name]["grid"]))
        for part, _, name in self._places(self._vars):
            self.reserve(part, 2 + 2 * LIST_ITEMS if self._vars[name]["type"].startswith("list") else 3)

    def reserve(self, name: str, length: int) -> None:
        self.layout[name] = slice(self.size, self.size + length)
        self.size += length

    def encode(self, view: dict[str, Any]) -> Vector:
        vector = np.zeros(self.size, np.float32)
        vector[self.layout["you"]][view["you"]] = 1
        vector[self.layout["to_move"]][list(view["to_move"])] = 1
        vector[self.layout["phase"]] = [phase == view["phase"] for phase in self._phases]
        vector[self.layout["turn"]] = view["turn"]
        for part, seat, name in self._places(self._zones):
            zone = (view if seat is None else view["seats"][seat])["zones"][name]
            self._encode_zone(vector[self.layout[part]], zone, self._zones[name]["grid"])
        for part, seat, name in self._places(self._vars):
            value = (view if seat is None else view["seats"][seat])["vars"].get(name)
            if value is not None:
                self._encode_var(vector[self.layout[part]], value, self._vars[name]["type"])
        return vector

    def pair(self, value: Any, is_piece: bool = False) -> tuple[float, float]:
        """Any one value as two numbers. A word that the deck and options lack gets a checksum instead."""
        if isinstance(value, list | tuple):
            return value[0], value[1]
        if isinstance(value, str):
            number = (self._kinds if is_piece else self.words).get(value)
            return (number, 0) if number else (0, 1 + zlib.crc32(value.encode()) % 65_536)
        return value or 0, 0

    def _places(self, things: dict[str, Any]) -> Iterator[tuple[str, int | None, str]]:
        prefix = "zones" if things is self._zones else "vars"
        for name, thing in things.items():
            for seat in range(self._players) if thing["per"] else (None,):
                yield (f"{prefix}.{name}" if seat is None else f"seats.{seat}.{prefix}.{name}"), seat, name

    def _zone_length(self, grid: dict[str, Any] | None) -> int:
        if not grid:
            return 2 * len(self._kinds)
        if grid["width"] and grid["height"]:
            return int(2 * grid["width"] * grid["height"])
        return int(4 * self._pieces)

    def _encode_zone(self, part: Vector, zone: dict[str, Any], grid: dict[str, Any] | None) -> None:
        part[0], body = zone["count"], part[1:]
        for place, piece in enumerate(zone["pieces"]):
            kind = self._kinds.get(piece.get("kind"), _HIDDEN)
            if grid and grid["width"] and grid["height"]:
                x, y = piece["cell"]
                body.reshape(-1, 2)[y * grid["width"] + x] = kind, piece.get("rotation", 0)
            elif grid:
                body.reshape(-1, 4)[place] = kind, *piece["cell"], piece.get("rotation", 0)
            elif kind != _HIDDEN:
                copies, depth = body.reshape(2, -1)
                copies[kind - 1] += 1
                depth[kind - 1] = len(zone["pieces"]) - place

    def _encode_var(self, part: Vector, value: Any, type_: str) -> None:
        part[0], is_piece = 1, type_.endswith("piece")
        if type_.startswith("list"):
            part[1] = len(value)
            for place, item in enumerate(value[-LIST_ITEMS:]):
                part[2:].reshape(-1, 2)[place] = self.pair(item, is_piece)
        else:
            part[1:] = self.pair(value, is_piece)
