"""Which tiles fit where on a grid as it stands, so that a listing need not try each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from turnout.core.runtime.edges import Edges
from turnout.core.runtime.faults import out_of_fuel
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import FUEL, State
from turnout.core.runtime.moves import Move

WorkOut = Callable[[State, "Openings", int], list[Move]]


def rotations_that_fit(grid: Grid, piece: int, cell: int) -> tuple[int, ...]:
    need, edges = grid.need_at(cell), grid.frame.edges
    return () if need is None or edges is None else edges[need].rotations[piece]


class Openings(NamedTuple):
    """By cell and then by kind, the rotations that fit; and the kinds that fit on any of the cells."""

    cells: Sequence[int]
    rotations: dict[int, tuple[tuple[int, ...], ...]]
    kinds: set[int]
    moves: dict[tuple[WorkOut, int], tuple[list[Move], int]]  # a kind's moves, and the fuel that they took


def openings(grid: Grid, edges: Edges, cells: Sequence[int]) -> Openings:
    """The grid keeps the last answer until it changes: every seat's hand is held against the same cells."""
    known = grid.last_openings
    if known is not None and known[0] == cells:
        return known
    rotations, by_need, open_ends = {}, {}, grid.open
    for cell in cells:
        need = open_ends.get(cell) or grid.need_at(cell)
        if need is None:
            rotations[cell] = edges.nowhere
        else:
            rotations[cell], by_need[need], _, _ = edges[need]
    kinds: set[int] = set().union(*by_need.values())
    known = grid.last_openings = tuple.__new__(Openings, (cells, rotations, kinds, {}))
    return known


def placements(state: State, known: Openings, work_out: WorkOut, piece: int) -> list[Move]:
    """A kind's moves, where they rest on the grid alone. Remembered or not, they take the same fuel."""
    earlier = known[3].get((work_out, piece))
    if earlier is None:
        fuel = state[FUEL]
        moves = work_out(state, known, piece)
        known[3][work_out, piece] = moves, fuel - state[FUEL]
        return moves
    state[FUEL] -= earlier[1]
    if state[FUEL] < 0:
        out_of_fuel()
    return earlier[0]
