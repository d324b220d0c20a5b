"""Small grids of pieces without edges, kept as bits too, so that most questions are one look-up.

The compiler writes the usual case of `put` and `line_through` out in place: see
`compiler/optimising/grids.py`.
"""

from __future__ import annotations

from collections.abc import Sequence

from turnout.core.runtime.cells import AROUND
from turnout.core.runtime.edges import Edges
from turnout.core.runtime.grid import UNSPELT, Frame, Grid, box_of

_MOST_BITS = 1_200
_REMEMBERED_RUNS = 10_000
_new = object.__new__


class BitFrame(Frame):
    """A board is one number: a row of bits for the filled cells, and then a row for each kind.

    By cell and then by kind, `marks` has what a piece adds to that number, and `stars` the bits that settle
    its run: its own, and those of its kind in a line with it.
    """

    __slots__ = ("filled", "marks", "runs", "stars")

    def __init__(self, width: int, height: int, kinds: int) -> None:
        super().__init__(width, height, None)
        bits = {cell: 1 << index for index, cell in enumerate(self.cells or ())}
        rows, reach = range(0, kinds * len(bits), len(bits)), range(max(width, height))
        self.filled = sum(bits.values())
        self.marks = {cell: [bit | bit << row for row in rows] for cell, bit in bits.items()}
        self.stars: dict[int, list[int]] = {}
        for cell, bit in bits.items():
            star = sum({bits.get(cell + step * far, 0) for step in AROUND for far in reach})
            self.stars[cell] = [bit | star << row for row in rows]
        self.runs: dict[int, Sequence[int]] = {}

    def new_grid(self) -> Grid:
        return Bitboard(self)


def frame_for(width: int | None, height: int | None, edges: Edges | None, kinds: int) -> Frame:
    if edges is None and width and height and width * height * kinds <= _MOST_BITS:
        return BitFrame(width, height, kinds)
    return Frame(width, height, edges)


class Bitboard(Grid):
    __slots__ = ("marks",)
    frame: BitFrame
    needs = open = dead = {}  # noqa: RUF012 (without edges they stay empty, so a copy need not set them)

    def __init__(self, frame: BitFrame) -> None:
        self.frame, self.pieces, self.rotations = frame, {}, {}
        self.marks, self.spelt = 0, UNSPELT

    def copy(self) -> Bitboard:
        twin = _new(Bitboard)
        twin.frame = self.frame
        twin.marks = self.marks
        twin.spelt = self.spelt
        twin.pieces = self.pieces.copy()
        twin.rotations = self.rotations.copy()
        return twin

    def put(self, piece: int, cell: int, rotation: int) -> None:
        super().put(piece, cell, rotation)
        self.marks += self.frame.marks[cell][piece]

    def lift(self, cell: int) -> int:
        piece = super().lift(cell)
        self.marks -= self.frame.marks[cell][piece]
        return piece

    def box(self) -> tuple[int, int, int, int]:
        return box_of(list(self.pieces))

    def line_through(self, cell: int) -> Sequence[int]:
        if cell not in self.pieces:
            return ()
        frame = self.frame
        known, alike = frame.runs, self.marks & frame.stars[cell][self.pieces[cell]]
        if run := known.get(alike):
            return run
        if len(known) >= _REMEMBERED_RUNS:
            known.clear()
        return known.setdefault(alike, super().line_through(cell))
