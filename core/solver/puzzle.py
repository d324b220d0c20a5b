"""The question: tiles, a frame, and the move that puts one in the other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from turnout.core.errors import SetupError

Cell = tuple[int, int]
Edges = tuple[str, ...]

NORTH, EAST, SOUTH, WEST = SIDES = range(4)
BLANK = ""
ROUTE = "#"
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Kind(NamedTuple):
    name: str
    copies: int
    edges: Edges


class Face(NamedTuple):
    """A kind as it lies: `edges` are already rotated."""

    kind: str
    rotation: int
    edges: Edges


Layout = dict[Cell, Face]
Geometry = tuple[Edges, ...]  # the outline on each cell, in the order of `Puzzle.cells`


def opposite(side: int) -> int:
    return (side + 2) % 4


def mate(edge: str) -> str:
    """The edge that matches this one."""
    return edge[::-1]


def rotated(edges: Edges, quarters: int) -> Edges:
    return edges[-quarters:] + edges[:-quarters]


def outline(edges: Edges) -> Edges:
    """Which sides carry routes, whatever their lanes."""
    return tuple(ROUTE if edge else BLANK for edge in edges)


@dataclass(frozen=True)
class Puzzle:
    width: int
    height: int
    kinds: tuple[Kind, ...]

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple((x, y) for y in range(self.height) for x in range(self.width))

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        """Each kind in each rotation that looks different."""
        distinct: dict[tuple[str, Edges], Face] = {}
        for kind in self.kinds:
            for rotation in range(4):
                edges = rotated(kind.edges, rotation)
                distinct.setdefault((kind.name, edges), Face(kind.name, rotation, edges))
        return tuple(distinct.values())

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def placements(self) -> int:
        return self.area * len(self.faces)

    @cached_property
    def spare(self) -> int:
        """Tiles left over once the frame is full."""
        return sum(kind.copies for kind in self.kinds) - self.area

    def neighbour(self, cell: Cell, side: int) -> Cell | None:
        x, y = cell[0] + _STEPS[side][0], cell[1] + _STEPS[side][1]
        return (x, y) if 0 <= x < self.width and 0 <= y < self.height else None

    def borders(self, cell: Cell) -> tuple[int, ...]:
        """The sides of a cell that lie on the frame."""
        return tuple(side for side in SIDES if self.neighbour(cell, side) is None)

    def outlines(self) -> Puzzle:
        """The same puzzle with all routes alike. Its layouts are this one's geometries."""
        shapes: Counter[Edges] = Counter()
        for kind in self.kinds:
            shapes[min(rotated(outline(kind.edges), quarters) for quarters in range(4))] += kind.copies
        kinds = tuple(Kind(str(shape), copies, shape) for shape, copies in shapes.items())
        return Puzzle(self.width, self.height, kinds)

    def networks(self, layout: Layout) -> list[list[Cell]]:
        """The groups of cells that routes join. Within one, each cell joins an earlier one."""
        networks = []
        seen: set[Cell] = set()
        for first in self.cells:
            if first in seen:
                continue
            seen.add(first)
            network = [first]
            for cell in network:
                for side in SIDES:
                    beyond = self.neighbour(cell, side)
                    if layout[cell].edges[side] and beyond is not None and beyond not in seen:
                        seen.add(beyond)
                        network.append(beyond)
            networks.append(network)
        return networks


@dataclass(frozen=True)
class Placing:
    """What a rulebook calls its frame, the action that lays a tile, and that action's choices."""

    zone: str
    action: str
    piece: str
    cell: str
    rotation: str

    def move(self, cell: Cell, face: Face) -> dict[str, Any]:
        choices = {self.piece: face.kind, self.cell: list(cell), self.rotation: face.rotation}
        return {"action": self.action, **choices}


def read_puzzle(described: Mapping[str, Any]) -> tuple[Puzzle, Placing]:
    """The puzzle in `Rules.describe()`. Raises SetupError for a game that is not one."""

    def refuse(why: str) -> SetupError:
        return SetupError(f"'{described['id']}' is not a puzzle of tiles in a frame: {why}.")

    if described["players"]["min"] > 1:
        raise refuse("it cannot be played alone")
    placing = _find_placing(described)
    if placing is None:
        raise refuse("it has no action that chooses a piece, a rotation and a cell of a grid with a size")
    kinds = []
    for entry in described["deck"]:
        if not entry["count"]:
            continue
        edges = entry["attributes"].get("edges")
        if not edges:
            raise refuse(f"its piece '{entry['kind']}' has no edges")
        lanes = tuple(edge if edge.strip(".") else BLANK for edge in edges)
        kinds.append(Kind(entry["kind"], entry["count"], lanes))
    grid = described["zones"][placing.zone]["grid"]
    return Puzzle(grid["width"], grid["height"], tuple(kinds)), placing


def _find_placing(described: Mapping[str, Any]) -> Placing | None:
    for name, action in described["actions"].items():
        needed = [choice for choice in action["choices"] if not choice["optional"]]
        if sorted(choice["type"] for choice in needed) != ["cell", "piece", "rotation"]:
            continue
        cell, piece, rotation = sorted(needed, key=lambda choice: choice["type"])
        grid = described["zones"].get(cell["zone"], {}).get("grid")
        if grid and grid["width"] and grid["height"]:
            return Placing(cell["zone"], name, piece["id"], cell["id"], rotation["id"])
    return None
