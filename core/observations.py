"""A view and its history as a vector whose length depends only on the rules and the number of seats."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

LIST_ITEMS = 32  # of a list var, the last so many are kept
_HIDDEN = -1
ROW = 6  # numbers for each thing that has happened
_HAPPENINGS = ("move", "transfer", "reveal", "roll", "shuffle", "swap", "say", "deal_start")

Row = tuple[float, ...]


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
        self._actions = {
            name: (number, action["choices"])
            for number, (name, action) in enumerate(described["actions"].items(), 1)
        }
        self._zone_numbers = {
            (name, seat): number for number, (_, seat, name) in enumerate(self._places(self._zones), 1)
        }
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

    def reserve_order_and_match(self, view: dict[str, Any]) -> None:
        """A view has these only in the games that use them."""
        for name, numbers in self._order_and_match(view).items():
            self.reserve(name, len(numbers))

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
        for name, numbers in self._order_and_match(view).items():
            vector[self.layout[name]] = numbers
        return vector

    def _order_and_match(self, view: dict[str, Any]) -> dict[str, list[int]]:
        parts = {}
        if order := view.get("order"):
            out = [int(seat in order["out"]) for seat in range(self._players)]
            parts["order"] = [order["direction"], *order["skips"], *order["extra_turns"], *out]
        if match := view.get("match"):
            parts["match"] = [match["deal"], match["opener"], *match["totals"]]
        return parts

    def rows(self, event: dict[str, Any]) -> list[Row]:
        """One for each choice, piece or die of an event that the seat saw. The view shows all the rest."""
        if event["type"] not in _HAPPENINGS:
            return []
        head = _HAPPENINGS.index(event["type"]) + 1, 0 if event["seat"] is None else event["seat"] + 1
        return [(*head, *details) for details in self._details(event)]

    def _details(self, event: dict[str, Any]) -> list[Row]:
        data = event["data"]
        match event["type"]:
            case "move":
                return self._choices(data["move"])
            case "transfer" if all(
                self._zones[data[end]["zone"]]["seen_by"] == "all" for end in ("from", "to")
            ):
                return []
            case "transfer" | "reveal":
                ends = self._zone_number(data.get("from")), self._zone_number(data.get("to"))
                return [(*ends, self._kinds[kind], 1) for kind in data["pieces"]] or [
                    (*ends, 0, data["count"])
                ]
            case "roll":
                return [(0, 0, face, 1) for face in data["faces"]] or [(0, 0, 0, data["count"])]
            case "shuffle":
                return [(self._zone_number(data), 0, 0, 0)]
            case "swap":
                return [(*map(self._zone_number, data["zones"]), 0, 0)]
        return [(0, 0, *self.pair(event["text"]))]

    def _choices(self, move: dict[str, Any]) -> list[Row]:
        action, choices = self._actions[move["action"]]
        rows: list[Row] = [
            (action, number, *self.pair(value, choice["type"] == "piece"))
            for number, choice in enumerate(choices, 1)
            if choice["id"] in move
            for value in (move[choice["id"]] if choice["set"] else [move[choice["id"]]])
        ]
        return rows or [(action, 0, 0, 0)]

    def _zone_number(self, pointer: Any) -> int:
        if not isinstance(pointer, dict):
            return 0
        return self._zone_numbers[pointer["zone"], pointer.get("seat", pointer.get("team"))]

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
