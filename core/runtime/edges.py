"""Edge matching as bit arithmetic.

A tile in one rotation is four fields, one for each side, holding the number of that edge. A *need* says what
an empty cell's neighbours ask of it: the same four fields in its low half, and a mask of those that count in
its high half.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from turnout.core.runtime.cells import SIDES

_REMEMBERED_ENTRIES = 400_000


class Fit(NamedTuple):
    """How the deck meets one need."""

    rotations: tuple[tuple[int, ...], ...]  # by kind: the distinct rotations that fit
    kinds: tuple[int, ...]  # those that fit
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
        self.touches = [  # the demands again, each with whether it is a route
            tuple(tuple((step, need, need & self._low != 0) for step, need in sides) for sides in turns)
            for turns in self.demands
        ]
        self.rotations = tuple(tuple(dict.fromkeys(map(faces.index, faces))) for faces in self.faces)
        self.route_sides = [  # the routes again, as a bit for each side
            tuple(sum(1 << SIDES.index(step) for step in steps) for steps in turns) for turns in self.routes
        ]
        self.route_bits = self._low
        self.nowhere: tuple[tuple[int, ...], ...] = ((),) * len(by_kind)

    def matches(self, piece: int, rotation: int, need: int) -> bool:
        return self.faces[piece][rotation] & need >> self._half == need & self._low

    def __missing__(self, need: int) -> Fit:
        mask, wanted = need >> self._half, need & self._low
        if mask not in self._by_mask:
            by_face: dict[int, list[tuple[int, int]]] = {}
            for piece, faces in enumerate(self.faces):
                for rotation in self.rotations[piece]:
                    by_face.setdefault(faces[rotation] & mask, []).append((piece, rotation))
            self._by_mask[mask] = by_face
        rotations = list(self.nowhere)
        kinds: dict[int, None] = {}
        fillable, pointed_at = False, 0
        for piece, rotation in self._by_mask[mask].get(wanted, ()):
            rotations[piece] += (rotation,)
            kinds[piece] = None
            if self._counts[piece]:
                fillable = True
                pointed_at |= self.faces[piece][rotation] & ~mask
        field = (1 << self._width) - 1
        onward = tuple(step for side, step in enumerate(SIDES) if pointed_at >> side * self._width & field)
        if len(self) * len(rotations) > _REMEMBERED_ENTRIES:
            self.clear()
        fit = self[need] = Fit(tuple(rotations), tuple(kinds), fillable, onward)
        return fit

    def __bool__(self) -> bool:
        return True
