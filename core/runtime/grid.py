"""Grids: pieces on cells, with what their edges ask of the empty cells kept up to date."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from turnout.core.runtime.cells import FURTHEST, LINES, NEAREST, ROW, SIDES, cell_at, coordinates, x_of, y_of
from turnout.core.runtime.edges import Edges
from turnout.core.runtime.faults import Fault

if TYPE_CHECKING:
    from turnout.core.runtime.fitting import Openings


UNSPELT = 0, b""


class Frame:
    """What never changes about a grid. `cells` is None if it has no bounds."""

    __slots__ = ("cells", "edges", "height", "walls", "width")

    def __init__(self, width: int | None, height: int | None, edges: Edges | None) -> None:
        self.width, self.height, self.edges = width, height, edges
        self.cells: dict[int, None] | None = None
        if width is not None and height is not None:
            self.cells = dict.fromkeys(cell_at(x, y) for y in range(height) for x in range(width))
        cells = self.cells or {}
        self.walls = {  # a bit for each side of a cell that is the frame's
            cell: sum(1 << side for side, step in enumerate(SIDES) if cell + step not in cells)
            for cell in cells
        }

    def new_grid(self) -> Grid:
        return Grid(self)


class Grid:
    """`needs` covers each empty cell beside a tile, `open` those inside the frame that a route points at, and
    `dead` those of them that no kind fits. `spelt` is so many of its first pieces, as JSON."""

    __slots__ = ("_box", "dead", "frame", "last_openings", "needs", "open", "pieces", "rotations", "spelt")

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.pieces: dict[int, int] = {}
        self.rotations: dict[int, int] = {}
        self.needs: dict[int, int] = {}
        self.open: dict[int, int] = {}
        self.dead: dict[int, int] = {}
        self.last_openings: tuple[Sequence[int], Openings] | None = None
        self.spelt = UNSPELT
        self._box: tuple[int, int, int, int] | None = None

    def copy(self) -> Grid:
        twin = Grid.__new__(Grid)
        twin.frame, twin._box, twin.last_openings = self.frame, self._box, self.last_openings
        twin.spelt = self.spelt
        twin.pieces, twin.rotations = self.pieces.copy(), self.rotations.copy()
        twin.needs, twin.open, twin.dead = self.needs.copy(), self.open.copy(), self.dead.copy()
        return twin

    def __len__(self) -> int:
        return len(self.pieces)

    def inside(self, cell: int) -> bool:
        cells = self.frame.cells
        return cells is None or cell in cells

    def put(self, piece: int, cell: int, rotation: int) -> None:
        pieces, frame = self.pieces, self.frame
        cells, edges = frame.cells, frame.edges
        if cell in pieces:
            raise Fault(f"the cell {coordinates(cell)} is already taken")
        if cells is None:
            if not (NEAREST <= cell % ROW <= FURTHEST and NEAREST <= cell // ROW <= FURTHEST):
                cell_at(x_of(cell), y_of(cell))  # which fails, and says why
        elif cell not in cells:
            raise Fault(f"the cell {coordinates(cell)} is outside the grid")
        pieces[cell] = piece
        self._box = self.last_openings = None
        if rotation:
            self.rotations[cell] = rotation
        if edges is not None:
            needs, routes = self.needs, edges.route_bits
            if needs.pop(cell, 0) & routes:
                del self.open[cell]
                if self.dead:
                    self.dead.pop(cell, None)
            for step, need in edges.demands[piece][rotation]:
                if (beside := cell + step) in needs:
                    need |= needs[beside]
                elif beside in pieces:
                    continue
                needs[beside] = need
                if need & routes and (cells is None or beside in cells):
                    self.open[beside] = need
                    if not edges[need].fillable:
                        self.dead[beside] = need

    def lift(self, cell: int) -> int:
        if cell not in self.pieces:
            raise Fault(f"there is no piece at {coordinates(cell)}")
        piece = self.pieces.pop(cell)
        self.rotations.pop(cell, None)
        self.spelt = UNSPELT
        self._box = self.last_openings = None
        if (edges := self.frame.edges) is not None:
            for step in (0, *SIDES):
                if cell + step not in self.pieces:
                    self._reckon_need(cell + step, edges)
        return piece

    def _reckon_need(self, cell: int, edges: Edges) -> None:
        need = 0
        for side, step in enumerate(SIDES):
            if piece := self.pieces.get(cell - step):
                need |= edges.demands[piece][self.rotations.get(cell - step, 0)][side][1]
        self.needs.pop(cell, None)
        self.open.pop(cell, None)
        self.dead.pop(cell, None)
        if need:
            self.needs[cell] = need
            if need & edges.route_bits and self.inside(cell):
                self.open[cell] = need
                if not edges[need].fillable:
                    self.dead[cell] = need

    @property
    def open_count(self) -> int:
        return len(self.open)

    @property
    def dead_count(self) -> int:
        return len(self.dead)

    def rotation_at(self, cell: int) -> int | None:
        return self.rotations.get(cell, 0) if cell in self.pieces else None

    def need_at(self, cell: int) -> int | None:
        """None where no piece can go."""
        cells = self.frame.cells
        if cell in self.pieces or (cells is not None and cell not in cells):
            return None
        return self.needs.get(cell, 0)

    def empty_cells(self) -> Sequence[int]:
        pieces, cells = self.pieces, self.frame.cells
        if cells is not None:
            return [cell for cell in cells if cell not in pieces]
        return sorted({cell + step for step in SIDES for cell in pieces}.difference(pieces)) or [
            cell_at(0, 0)
        ]

    def fits(self, piece: int, cell: int, rotation: int) -> bool:
        need, edges = self.need_at(cell), self.frame.edges
        return need is not None and (edges is None or edges.matches(piece, rotation % 4, need))

    def fillable(self, cell: int) -> bool:
        need, edges = self.need_at(cell), self.frame.edges
        return need is not None and (edges is None or edges[need].fillable)

    def leads_on(self, cell: int) -> bool:
        need, edges = self.need_at(cell), self.frame.edges
        if need is None or edges is None:
            return False
        onward, cells = edges[need].onward, self.frame.cells
        return bool(onward) if cells is None else any(cell + step in cells for step in onward)

    def connected(self) -> bool:
        """Tiles join where routes meet; pieces without edges join wherever they touch."""
        edges, rotations = self.frame.edges, self.rotations
        routes = {
            cell: SIDES if edges is None else edges.routes[piece][rotations.get(cell, 0)]
            for cell, piece in self.pieces.items()
        }
        reached = [routes.popitem()] if routes else []
        for cell, steps in reached:
            for step in steps:
                if -step in routes.get(cell + step, ()):
                    reached.append((cell + step, routes.pop(cell + step)))
        return not routes

    def box(self) -> tuple[int, int, int, int]:
        """The bounding rectangle: its first and last column, then its first and last row."""
        if self._box is None:
            self._box = box_of(list(self.pieces))
        return self._box

    def gaps(self) -> int:
        return area_of(self.box()) - len(self.pieces)

    def line_through(self, cell: int) -> Sequence[int]:
        at = self.pieces.get
        piece = at(cell)
        if piece is None:
            return ()
        longest: Sequence[int] = (cell,)
        for step in LINES:
            ahead, behind = cell + step, cell - step
            while at(ahead) == piece:
                ahead += step
            while at(behind) == piece:
                behind -= step
            if ahead - behind > (len(longest) + 1) * step:
                longest = range(behind + step, ahead, step)
        return longest

    def lines(self, length: int) -> list[list[int]]:
        pieces = self.pieces
        runs = (
            range(cell, cell + step * length, step)
            for cell in sorted(pieces)
            for step in (LINES if length > 1 else LINES[:1])
        )
        return [[pieces[cell] for cell in run] for run in runs if run and all(cell in pieces for cell in run)]


def box_of(cells: list[int]) -> tuple[int, int, int, int]:
    if not cells:
        return (0, -1, 0, -1)
    columns = [cell % ROW for cell in cells]
    return min(columns), max(columns), min(cells) // ROW, max(cells) // ROW


def area_of(box: tuple[int, int, int, int]) -> int:
    return (box[1] - box[0] + 1) * (box[3] - box[2] + 1)
