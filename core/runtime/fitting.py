"""Which tiles fit where on a grid as it stands, so that a listing need not try each."""

from __future__ import annotations

from collections.abc import Sequence

from turnout.core.runtime.edges import DEAD_SHIFT, Edges, Placings
from turnout.core.runtime.grid import Grid

# Each cell where a piece can go, with what fits there; the kinds that fit on any; the grid's ends; and for
# each listing, the kinds that were found to have no move, with the fuel that it took.
Openings = tuple[list[tuple[int, Placings]], frozenset[int], int, dict[int, dict[int, int]]]
_NO_KINDS = frozenset[int]()


def rotations_that_fit(grid: Grid, piece: int, cell: int) -> tuple[int, ...]:
    need, edges = grid.need_at(cell), grid.frame.edges
    return () if need is None or edges is None else edges[need].rotations[piece]


def openings(grid: Grid, edges: Edges, cells: Sequence[int]) -> Openings:
    """The grid keeps the last answer until it changes: every seat's hand is held against the same cells."""
    known = grid.last_openings
    if known is not None and known[0] == cells:
        return known[1]
    spots, kinds, open_ends, walls = [], _NO_KINDS, grid.open, grid.frame.walls
    for cell in cells:
        need = open_ends[cell] if cell in open_ends else grid.need_at(cell)
        if need is not None:
            try:
                placings, fitting = edges.placings[walls[cell] if walls else 0][need]
            except KeyError:
                placings, fitting = edges.learn_placings(need, walls.get(cell, 0))
            spots.append((cell, placings))
            kinds = kinds | fitting if kinds else fitting
    found: Openings = spots, kinds, len(open_ends) + (len(grid.dead) << DEAD_SHIFT), {}
    grid.last_openings = cells, found
    return found
