"""The search: a geometry first, then the tiles on it, with spells of a model of both at once.

Two stages find layouts where one model is lost. The one model proves small puzzles impossible where there
are too many geometries to go through. Times to a solution are heavy-tailed, so each model gets many short
spells with fresh luck, and the spells lengthen so that a long proof is reached in the end.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import cached_property

from turnout.core.solver.answer import Finding, Progress
from turnout.core.solver.census import census_model
from turnout.core.solver.counting import objection
from turnout.core.solver.puzzle import Geometry, Layout, Puzzle
from turnout.core.solver.running import NoSolution, OutOfTime, Runner
from turnout.core.solver.tiling import Tiling

# The first round's efforts, in CP-SAT's deterministic seconds.
_CENSUS_EFFORT = 0.05
_GEOMETRY_EFFORT = 0.15
_TILES_EFFORT = 1.5
_WHOLE_EFFORT = 1.0
_GEOMETRIES_A_ROUND = 24
_GROWTH = 1.5


class Search:
    def __init__(
        self,
        puzzle: Puzzle,
        *,
        connected: bool,
        seed: str,
        time_limit: float,
        progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self._puzzle = puzzle
        self._connected = connected
        self._progress = progress
        self._began = time.monotonic()
        self._runner = Runner(seed, time_limit, self._report)
        self._stage = ""
        self._undecided: list[Geometry] = []  # left for lack of effort: these stand in the way of a proof
        self._all_geometries_found = False
        self.geometries = 0

    def run(self) -> Finding:
        if reason := objection(self._puzzle, self._connected):
            return Finding("impossible", reason)
        try:
            return self._by_rounds()
        except OutOfTime:
            return Finding("unknown", "Time ran out before a layout or a proof was found.")

    def _by_rounds(self) -> Finding:
        scale = 1.0
        while not (finding := self.by_census(scale) or self.in_two_stages(scale) or self.all_at_once(scale)):
            scale *= _GROWTH
        return finding

    def by_census(self, scale: float) -> Finding | None:
        """A proof by parity, or None."""
        self._begin("counting")
        try:
            for puzzle in (self._puzzle.outlines(), self._puzzle):
                self._runner.solve(census_model(puzzle), _CENSUS_EFFORT * scale**2, arithmetic=True)
        except NoSolution:
            return Finding(
                "impossible",
                "However the tiles are shared among the border and the odd and even rows and columns, "
                "their edges do not pair off.",
            )
        return None

    def in_two_stages(self, scale: float) -> Finding | None:
        """One round of geometries. None if it settles nothing."""
        for _ in range(_GEOMETRIES_A_ROUND):
            geometry = self._next_geometry(scale)
            if geometry is not None and (layout := self._tiles_on(geometry, scale)):
                return Finding("solved", layout=layout)
        if not self._all_geometries_found or self._undecided:
            return None
        if not self.geometries:
            return Finding("impossible", "The tiles' shapes alone rule it out, whatever their lanes.")
        return Finding(
            "impossible", f"The tiles match on none of the geometries ({self.geometries:,} in all)."
        )

    def all_at_once(self, scale: float) -> Finding | None:
        """One spell of the model of everything. None if it settles nothing."""
        self._begin("searching all layouts at once")
        try:
            layout = self._whole.solve(_WHOLE_EFFORT * scale**2)
        except NoSolution:
            return Finding("impossible", "A complete search found no layout.")
        return Finding("solved", layout=layout) if layout else None

    def _next_geometry(self, scale: float) -> Geometry | None:
        if self._all_geometries_found:
            return self._undecided.pop(0) if self._undecided else None
        self._begin("looking for a geometry")
        self._outlines.nudge()
        try:
            found = self._outlines.solve(_GEOMETRY_EFFORT * scale)
        except NoSolution:
            self._all_geometries_found = True
            return None
        if found is None:
            return None
        self._outlines.exclude(found)
        self.geometries += 1
        return tuple(found[cell].edges for cell in self._puzzle.cells)

    def _tiles_on(self, geometry: Geometry, scale: float) -> Layout | None:
        self._begin("fitting tiles to a geometry")
        try:
            layout = Tiling(self._puzzle, self._runner, geometry=geometry).solve(_TILES_EFFORT * scale)
        except NoSolution:
            return None
        if layout is None:
            self._undecided.append(geometry)
        return layout

    @cached_property
    def _outlines(self) -> Tiling:
        return Tiling(self._puzzle.outlines(), self._runner, connected=self._connected)

    @cached_property
    def _whole(self) -> Tiling:
        return Tiling(self._puzzle, self._runner, connected=self._connected)

    def _begin(self, stage: str) -> None:
        self._stage = stage
        self._report()

    def _report(self) -> None:
        if self._progress is not None:
            self._progress(Progress(self._stage, self.geometries, time.monotonic() - self._began))
