"""Following a river, a road or a railway across a grid, and finding the cells that hang together.

On one tile, all the edges that carry a lane's letter are joined.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from turnout.core.language.deck import Deck
from turnout.core.runtime.cells import SIDES
from turnout.core.runtime.faults import Fault

Steps = tuple[int, ...]


class Lanes:
    """Where each kind of route leaves each kind of tile. A route goes by its name, or by its letter."""

    def __init__(self, deck: Deck) -> None:
        self.letters = {letter: letter for letter in deck.routes.values()} | deck.routes
        self._edges = deck.attributes["edges"].values
        self._steps: dict[tuple[str, int, int], Steps] = {}

    def steps(self, kind: str, piece: int, rotation: int) -> Steps:
        key = kind, piece, rotation
        if key not in self._steps:
            letter = self.letters[kind]
            sides = [side for side, edge in enumerate(self._edges[piece] or ()) if letter in edge]
            self._steps[key] = tuple(SIDES[side] for side in sorted((side + rotation) % 4 for side in sides))
        return self._steps[key]


class Network:
    """One kind of route on one grid."""

    def __init__(self, lanes: Lanes, grid: Any, kind: str) -> None:
        if kind not in lanes.letters:
            raise Fault(f"'{kind}' is not a route of these tiles")
        self._lanes, self._kind, self._grid = lanes, kind, grid
        self._pieces, self._rotations = grid.pieces, grid.rotations

    def _exits(self, cell: int) -> Steps:
        piece = self._pieces.get(cell)
        return self._lanes.steps(self._kind, piece, self._rotations.get(cell, 0)) if piece else ()

    def _joined(self, cell: int) -> list[int]:
        return [cell + step for step in self._exits(cell) if -step in self._exits(cell + step)]

    def _reached(self, start: int, avoiding: int | None = None) -> list[int]:
        """Depth first, so a route without branches is listed as it runs."""
        reached: dict[int, None] = {}
        waiting = [start] if self._exits(start) else []
        while waiting:
            cell = waiting.pop()
            if cell not in reached and cell != avoiding:
                reached[cell] = None
                waiting += reversed(self._joined(cell))
        return [*reached]

    def route(self, cell: int) -> list[int]:
        """From one end, if it has any."""
        cells = self._reached(cell)
        end = min((each for each in cells if len(self._joined(each)) < 2), default=None)
        return cells if end is None else self._reached(end)

    def routes(self) -> list[list[int]]:
        found: list[list[int]] = []
        seen: set[int] = set()
        for cell in self._pieces:
            if cell not in seen and (cells := self.route(cell)):
                found.append(cells)
                seen.update(cells)
        return found

    def route_ends(self, cell: int) -> list[int]:
        return [each for each in self.route(cell) if len(self._joined(each)) < 2]

    def open_ends(self, cell: int) -> list[int]:
        ahead = dict.fromkeys(each + step for each in self.route(cell) for step in self._exits(each))
        return [each for each in ahead if each not in self._pieces and self._grid.inside(each)]

    def is_closed(self, cell: int) -> bool:
        return bool(self._exits(cell)) and not self.open_ends(cell)

    def is_loop(self, cell: int) -> bool:
        """Whether the route can leave this tile one way and come back another."""
        ways = self._joined(cell)
        return any(
            not set(ways[index + 1 :]).isdisjoint(self._reached(way, avoiding=cell))
            for index, way in enumerate(ways[:-1])
        )


def regions(cells: Iterable[int]) -> list[list[int]]:
    left = dict.fromkeys(cells)
    found = []
    for start in [*left]:
        if start in left:
            del left[start]
            found.append(group := [start])
            for cell in group:
                for step in SIDES:
                    if cell + step in left:
                        del left[cell + step]
                        group.append(cell + step)
    return found


def region(cells: Iterable[int], cell: int) -> list[int]:
    return next((group for group in regions(cells) if cell in group), [])
