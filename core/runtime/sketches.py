"""Grids as they would be after one change. Each answers the common questions without being built."""

from __future__ import annotations

from collections.abc import Callable
from operator import getitem
from typing import Any

import msgspec

from turnout.core.runtime.cells import ROW, coordinates, neighbours
from turnout.core.runtime.edges import DEAD_SHIFT, OPEN_MASK
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.grid import Frame, Grid, area_of, box_of


def _from_the_built_grid(name: str) -> Any:
    def get(sketch: _Sketch) -> Any:
        return getattr(sketch.built(), name)

    return property(get)


class _Sketch(msgspec.Struct, eq=False, gc=False):
    _base: Grid
    _cell: int
    _built: Grid | None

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
    _piece: int
    _rotation: int
    open_count: int
    dead_count: int

    def _apply(self, grid: Grid) -> None:
        grid.put(self._piece, self._cell, self._rotation)

    @property
    def open(self) -> dict[int, int]:
        base, cell = self._base, self._cell
        open_ends = base.open.copy()
        open_ends.pop(cell, None)
        edges = base.frame.edges
        assert edges is not None
        for step, demand in edges.demands[self._piece][self._rotation]:
            if cell + step in open_ends or (
                demand & edges.route_bits and base.need_at(cell + step) is not None
            ):
                open_ends[cell + step] = base.needs.get(cell + step, 0) | demand
        return open_ends

    def need_at(self, cell: int) -> int | None:
        need, edges = self._base.need_at(cell), self._base.frame.edges
        if need is None or cell == self._cell:
            return None
        for step, demand in edges.demands[self._piece][self._rotation] if edges else ():
            if self._cell + step == cell:
                return need | demand
        return need

    fits, fillable, leads_on = Grid.fits, Grid.fillable, Grid.leads_on


def with_piece(base: Grid, piece: int, cell: int, rotation: int) -> WithPiece:
    need, edges, rotation = base.need_at(cell), base.frame.edges, rotation % 4
    if need is None:
        raise Fault(f"no piece can go at {coordinates(cell)}")
    ends = len(base.open) + (len(base.dead) << DEAD_SHIFT)
    if edges is not None:
        _, own, *sides = edges.way(piece, rotation, need, base.frame.walls.get(cell, 0))
        ends += own + sum(map(getitem, sides, map(base.needs.get, neighbours(cell))))
    return WithPiece(base, cell, None, piece, rotation, ends & OPEN_MASK, ends >> DEAD_SHIFT)


class WithoutPiece(_Sketch):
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
