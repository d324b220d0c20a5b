"""Grids as they would be after one change. Each answers the common questions without being built."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from turnout.core.runtime.cells import ROW, coordinates
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.grid import Frame, Grid, area_of, box_of


def _from_the_built_grid(name: str) -> Any:
    def get(sketch: _Sketch) -> Any:
        return getattr(sketch.built(), name)

    return property(get)


class _Sketch:
    __slots__ = ("_base", "_built", "_cell")
    _base: Grid
    _built: Grid | None
    _cell: int

    def _apply(self, grid: Grid) -> None:
        raise NotImplementedError

    def built(self) -> Grid:
        if self._built is None:
            self._built = self._base.copy()
            self._apply(self._built)
        return self._built

    def __len__(self) -> int:
        return len(self.built())

    @property
    def frame(self) -> Frame:
        return self._base.frame

    @property
    def inside(self) -> Callable[[int], bool]:
        return self._base.inside


# Properties, because a class with __getattr__ is slow at every attribute.
for _name in dir(Grid):
    if (
        not _name.startswith("_")
        and not hasattr(_Sketch, _name)
        and _name not in ("put", "lift", "last_openings", "spelt")
    ):
        setattr(_Sketch, _name, _from_the_built_grid(_name))


class WithPiece(_Sketch):
    __slots__ = ("_piece", "_rotation", "dead_count", "open_count")

    def __init__(self, base: Grid, piece: int, cell: int, rotation: int) -> None:
        self._base = base
        self._built = None
        self._piece = piece
        self._cell = cell
        self._rotation = rotation = rotation % 4
        frame, open_ends, dead = base.frame, base.open, base.dead
        open_count = len(open_ends)
        dead_count = len(dead) - (cell in dead) if dead else 0
        if cell in open_ends:
            open_count -= 1
        elif base.need_at(cell) is None:
            raise Fault(f"no piece can go at {coordinates(cell)}")
        if (edges := frame.edges) is not None:
            for step, demand, is_route in edges.touches[piece][rotation]:
                beside = cell + step
                if beside in open_ends:
                    if beside not in dead and not edges[open_ends[beside] | demand].fillable:
                        dead_count += 1
                elif (
                    is_route and beside not in base.pieces and (frame.cells is None or beside in frame.cells)
                ):
                    open_count += 1
                    if not edges[base.needs.get(beside, 0) | demand].fillable:
                        dead_count += 1
        self.open_count = open_count
        self.dead_count = dead_count

    def _apply(self, grid: Grid) -> None:
        grid.put(self._piece, self._cell, self._rotation)

    @property
    def open(self) -> dict[int, int]:
        base, cell = self._base, self._cell
        open_ends = base.open.copy()
        open_ends.pop(cell, None)
        for step, demand, is_route in base.frame.edges.touches[self._piece][self._rotation]:  # type: ignore[union-attr]
            if cell + step in open_ends or (is_route and base.need_at(cell + step) is not None):
                open_ends[cell + step] = base.needs.get(cell + step, 0) | demand
        return open_ends

    def need_at(self, cell: int) -> int | None:
        need, edges = self._base.need_at(cell), self._base.frame.edges
        if need is None or cell == self._cell:
            return None
        for step, demand, _ in edges.touches[self._piece][self._rotation] if edges else ():
            if self._cell + step == cell:
                return need | demand
        return need

    fits, fillable, leads_on = Grid.fits, Grid.fillable, Grid.leads_on


class WithoutPiece(_Sketch):
    __slots__ = ()

    def __init__(self, base: Grid, cell: int) -> None:
        self._base, self._cell, self._built = base, cell, None

    def _apply(self, grid: Grid) -> None:
        if self._cell in grid.pieces:
            grid.lift(self._cell)

    def gaps(self) -> int:
        base, cell = self._base, self._cell
        box = base.box()
        if cell % ROW in box[:2] or cell // ROW in box[2:]:
            box = box_of([other for other in base.pieces if other != cell])
        return area_of(box) - len(base.pieces) + (cell in base.pieces)


def built(grid: Grid | _Sketch) -> Grid:
    return grid if isinstance(grid, Grid) else grid.built()
