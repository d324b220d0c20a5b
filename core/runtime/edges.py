"""Edge matching as bit arithmetic.

A tile in one rotation is four fields, one for each side, holding the number of that edge. A *need* says what
an empty cell's neighbours ask of it: the same four fields in its low half, and a mask of those that count in
its high half.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from turnout.core.runtime.cells import SIDES
from turnout.core.runtime.memos import Memo

_REMEMBERED_ENTRIES = 400_000
_REMEMBERED_GAINS = 2_000
DEAD_SHIFT = 20  # a grid's ends are one number: its open ends, and above so many bits its dead ends
OPEN_MASK = (1 << DEAD_SHIFT) - 1

# A rotation; what a tile so turned adds to the ends by filling its cell; and for each side, by the need of
# the cell there, what it adds by facing that.
Way = tuple[int, int, Memo, Memo, Memo, Memo]
Placings = dict[int, tuple[Way, ...]]  # by each kind that fits


class Fit(NamedTuple):
    """How the deck meets one need."""

    rotations: tuple[tuple[int, ...], ...]  # by kind: the distinct rotations that fit
    kinds: frozenset[int]  # those that fit
    fillable: bool
    onward: tuple[int, ...]  # steps to the empty cells that some fitting tile would point at


class Edges(dict[int, Fit]):
    """The edges of a deck's kinds and, as a mapping, the `Fit` of each need."""

    def __init__(self, by_kind: Sequence[tuple[str, ...]], counts: Sequence[int]) -> None:
        spellings = {spelling for edges in by_kind for edge in edges for spelling in (edge, edge[::-1])}
        numbers = {edge: n for n, edge in enumerate(sorted(e for e in spellings if e.strip(".")), 1)}
        width = max(1, len(numbers).bit_length())
        self._counts = counts
        self._by_mask: dict[int, dict[int, list[tuple[int, int]]]] = {}  # for each set of sides that count
        self._width = width
        self._half = 4 * width
        self._low = (1 << self._half) - 1
        field = (1 << width) - 1

        def demand(edge: str, side: int) -> int:
            shift = (side + 2) % 4 * width
            return numbers.get(edge[::-1], 0) << shift | field << shift + self._half

        self.faces: list[tuple[int, ...]] = []
        self.demands: list[tuple[tuple[tuple[int, int], ...], ...]] = []  # (step, need) for each side
        self.routes: list[tuple[tuple[int, ...], ...]] = []  # steps through the sides that carry a route
        for edges in by_kind:
            edges = edges or ("",) * 4
            turned = [list(enumerate(edges[-turns:] + edges[:-turns])) for turns in range(4)]
            self.faces.append(tuple(sum(numbers.get(e, 0) << s * width for s, e in t) for t in turned))
            self.demands.append(tuple(tuple((SIDES[s], demand(e, s)) for s, e in t) for t in turned))
            self.routes.append(tuple(tuple(SIDES[s] for s, e in t if e in numbers) for t in turned))
        self.rotations = tuple(tuple(dict.fromkeys(map(faces.index, faces))) for faces in self.faces)
        self.route_sides = [  # the routes again, as a bit for each side
            tuple(sum(1 << SIDES.index(step) for step in steps) for steps in turns) for turns in self.routes
        ]
        self.route_bits = self._low
        self._nowhere: tuple[tuple[int, ...], ...] = ((),) * len(by_kind)
        self._gains = Memo(lambda demand: Memo(partial(self._gain, demand), _REMEMBERED_GAINS))
        # By a cell's walls, and then by its need.
        self.placings: list[dict[int, tuple[Placings, frozenset[int]]]] = [{} for _ in range(16)]

    def matches(self, piece: int, rotation: int, need: int) -> bool:
        return self.faces[piece][rotation] & need >> self._half == need & self._low

    def _ends_of(self, need: int) -> int:
        return 1 + ((not self[need].fillable) << DEAD_SHIFT) if need & self._low else 0

    def _gain(self, demand: int, need: int | None) -> int:
        return self._ends_of((need or 0) | demand) - self._ends_of(need or 0)

    def way(self, piece: int, rotation: int, need: int, walls: int) -> Way:
        """`walls` has a bit for each side of the cell where the frame ends."""
        filled = need >> self._half
        north, east, south, west = (
            self._gains[0 if (walls >> side | filled >> side * self._width) & 1 else demand]
            for side, (_, demand) in enumerate(self.demands[piece][rotation])
        )
        return rotation, -self._ends_of(need), north, east, south, west

    def learn_placings(self, need: int, walls: int) -> tuple[Placings, frozenset[int]]:
        fit = self[need]
        placings = {
            piece: tuple(self.way(piece, turns, need, walls) for turns in fit.rotations[piece])
            for piece in fit.kinds
        }
        return self.placings[walls].setdefault(need, (placings, fit.kinds))

    def __missing__(self, need: int) -> Fit:
        mask, wanted = need >> self._half, need & self._low
        if mask not in self._by_mask:
            by_face: dict[int, list[tuple[int, int]]] = {}
            for piece, faces in enumerate(self.faces):
                for rotation in self.rotations[piece]:
                    by_face.setdefault(faces[rotation] & mask, []).append((piece, rotation))
            self._by_mask[mask] = by_face
        rotations = list(self._nowhere)
        kinds = set()
        fillable, pointed_at = False, 0
        for piece, rotation in self._by_mask[mask].get(wanted, ()):
            rotations[piece] += (rotation,)
            kinds.add(piece)
            if self._counts[piece]:
                fillable = True
                pointed_at |= self.faces[piece][rotation] & ~mask
        field = (1 << self._width) - 1
        onward = tuple(step for side, step in enumerate(SIDES) if pointed_at >> side * self._width & field)
        if len(self) * len(rotations) > _REMEMBERED_ENTRIES:
            self.clear()
            for known in self.placings:
                known.clear()
        fit = self[need] = Fit(tuple(rotations), frozenset(kinds), fillable, onward)
        return fit

    def __bool__(self) -> bool:
        return True
