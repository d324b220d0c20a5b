"""Small grids of pieces without edges, kept as bits too, so that most questions are one look-up."""

from __future__ import annotations

from collections.abc import Sequence

from turnout.core.runtime.cells import AROUND
from turnout.core.runtime.edges import Edges
from turnout.core.runtime.grid import Frame, Grid

_MOST_CELLS = 400
_REMEMBERED_CELLS = 50_000  # in all the answers of one kind that a frame keeps


class BitFrame(Frame):
    """`stars` has, for each cell, the bits of all those in a line with it."""

    __slots__ = ("bits", "empties", "runs", "stars")

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, None)
        self.bits = {cell: 1 << index for index, cell in enumerate(self.cells or ())}
        reach = range(max(width, height))
        self.stars = {
            cell: sum({self.bits.get(cell + step * far, 0) for step in AROUND for far in reach})
            for cell in self.bits
        }
        self.empties: dict[int, Sequence[int]] = {}
        self.runs: dict[int, dict[int, Sequence[int]]] = {cell: {} for cell in self.bits}

    def new_grid(self) -> Grid:
        return Bitboard(self)


def frame_for(width: int | None, height: int | None, edges: Edges | None) -> Frame:
    if edges is None and width and height and width * height <= _MOST_CELLS:
        return BitFrame(width, height)
    return Frame(width, height, edges)


class Bitboard(Grid):
    __slots__ = ("_free", "_held")
    frame: BitFrame

    def __init__(self, frame: BitFrame) -> None:
        super().__init__(frame)
        self._free = sum(frame.bits.values())
        self._held: dict[int, int] = {}  # by kind

    def copy(self) -> Bitboard:
        twin = _new(Bitboard)
        twin.frame, twin._free, twin._box = self.frame, self._free, None
        twin.needs = twin.open = twin.dead = self.open  # always empty
        twin.pieces, twin.rotations, twin._held = self.pieces.copy(), self.rotations.copy(), self._held.copy()
        return twin

    def put(self, piece: int, cell: int, rotation: int) -> None:
        bit = self.frame.bits.get(cell, 0) & self._free
        if rotation or not bit:
            super().put(piece, cell, rotation)
        self._free ^= bit
        self._held[piece] = self._held.get(piece, 0) | bit
        self.pieces[cell] = piece
        self._box = None

    def lift(self, cell: int) -> int:
        piece = super().lift(cell)
        self._free |= self.frame.bits[cell]
        self._held[piece] ^= self.frame.bits[cell]
        return piece

    def empty_cells(self) -> Sequence[int]:
        known = self.frame.empties
        try:
            return known[self._free]
        except KeyError:
            if len(known) * len(self.frame.bits) > _REMEMBERED_CELLS:
                known.clear()
            return known.setdefault(self._free, tuple(super().empty_cells()))

    def line_through(self, cell: int) -> Sequence[int]:
        frame = self.frame
        try:
            return frame.runs[cell][self._held[self.pieces[cell]] & frame.stars[cell]]
        except KeyError:
            run = super().line_through(cell)
            if run:
                known = frame.runs[cell]
                if len(known) * len(frame.bits) > _REMEMBERED_CELLS:
                    known.clear()
                known[self._held[self.pieces[cell]] & frame.stars[cell]] = run
            return run


_new = object.__new__
