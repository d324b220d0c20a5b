"""The CP-SAT model of a full frame. It serves for geometries, for the tiles on one, and for both at once."""

from __future__ import annotations

from collections import defaultdict

from ortools.sat.python import cp_model

from turnout.core.solver.puzzle import (
    BLANK,
    EAST,
    SIDES,
    SOUTH,
    Cell,
    Edges,
    Face,
    Geometry,
    Layout,
    Puzzle,
    mate,
    opposite,
    outline,
)
from turnout.core.solver.running import Runner

Flag = cp_model.LiteralT

_MOST_NUDGES = 4


class Tiling:
    """One flag for each face that a cell could show, and one for each way that two cells could meet."""

    def __init__(
        self, puzzle: Puzzle, runner: Runner, *, geometry: Geometry | None = None, connected: bool = False
    ) -> None:
        self._puzzle = puzzle
        self._runner = runner
        self._model = cp_model.CpModel()
        self._shows: dict[Cell, dict[Face, cp_model.IntVar]] = {}
        self._apart: dict[tuple[Cell, int], Flag] = {}  # no route crosses this side
        self._fill_cells(geometry)
        self._count_tiles()
        for cell in puzzle.cells:
            runner.seconds_left()
            for side in (EAST, SOUTH):
                if (beyond := puzzle.neighbour(cell, side)) is not None:
                    self._match(cell, side, beyond)
        if connected:
            self._connect()

    def solve(self, effort: float) -> Layout | None:
        """A layout, or None if the effort was not enough. Raises NoSolution."""
        solver = self._runner.solve(self._model, effort)
        if solver is None:
            return None
        return {
            cell: next(face for face, shown in faces.items() if solver.boolean_value(shown))
            for cell, faces in self._shows.items()
        }

    def nudge(self) -> None:
        """Suggests a few faces at random, so that the next spell does not start as the last one did."""
        luck = self._runner.luck
        self._model.clear_hints()  # type: ignore[no-untyped-call]
        for cell in luck.sample(self._puzzle.cells, luck.randint(0, min(_MOST_NUDGES, self._puzzle.area))):
            if faces := list(self._shows[cell].values()):
                self._model.add_hint(luck.choice(faces), 1)

    def exclude(self, layout: Layout) -> None:
        self._model.add_bool_or([~self._shows[cell][face] for cell, face in layout.items()])

    def _fill_cells(self, geometry: Geometry | None) -> None:
        by_outline: defaultdict[Edges, list[Face]] = defaultdict(list)
        for face in self._puzzle.faces:
            by_outline[outline(face.edges)].append(face)
        for index, cell in enumerate(self._puzzle.cells):
            self._runner.seconds_left()
            borders = self._puzzle.borders(cell)
            self._shows[cell] = {
                face: self._model.new_bool_var("")
                for routes in ([geometry[index]] if geometry else by_outline)
                if not any(routes[side] for side in borders)
                for face in by_outline[routes]
            }
            self._model.add_exactly_one(self._shows[cell].values())

    def _count_tiles(self) -> None:
        laid: defaultdict[str, list[cp_model.IntVar]] = defaultdict(list)
        for faces in self._shows.values():
            for face, shown in faces.items():
                laid[face.kind].append(shown)
        for kind in self._puzzle.kinds:
            used = cp_model.LinearExpr.sum(laid[kind.name])
            self._model.add_linear_constraint(used, kind.copies - self._puzzle.spare, kind.copies)

    def _match(self, cell: Cell, side: int, beyond: Cell) -> None:
        ways: defaultdict[str, tuple[list[Flag], list[Flag]]] = defaultdict(lambda: ([], []))
        for face, shown in self._shows[cell].items():
            ways[face.edges[side]][0].append(shown)
        for face, shown in self._shows[beyond].items():
            ways[mate(face.edges[opposite(side)])][1].append(shown)
        apart = self._model.new_bool_var("")
        self._apart[cell, side] = apart
        if BLANK not in ways:
            self._model.add_bool_or([~apart])
        for edge, both_sides in ways.items():
            meet: Flag = apart
            if edge:
                meet = ~apart if len(ways) == 2 and BLANK in ways else self._model.new_bool_var("")
            for faces in both_sides:
                self._model.add_exactly_one([*faces, ~meet])

    def _connect(self) -> None:
        """Tiles are one network exactly when some of their joins make a spanning tree.

        A walk that keeps one hand on such a tree passes each corner of each cell once, and a walk round
        anything else does not. That makes it a circuit, which CP-SAT propagates well.
        """
        model, puzzle = self._model, self._puzzle
        in_tree: dict[tuple[Cell | None, int], cp_model.IntVar] = {}
        extra_joins = []
        for (cell, side), apart in self._apart.items():
            branch, extra = model.new_bool_var(""), model.new_bool_var("")
            model.add_exactly_one([apart, branch, extra])
            in_tree[cell, side] = in_tree[puzzle.neighbour(cell, side), opposite(side)] = branch
            extra_joins.append(extra)

        def corner(cell: Cell, side: int) -> int:
            """Where this side begins, going clockwise."""
            return 4 * (cell[1] * puzzle.width + cell[0]) + side % 4

        steps: list[tuple[int, int, Flag]] = []
        for cell in puzzle.cells:
            for side in SIDES:
                start, along = corner(cell, side), corner(cell, side + 1)
                if (beyond := puzzle.neighbour(cell, side)) is None:
                    steps.append((start, along, True))
                else:
                    steps.append((start, along, ~in_tree[cell, side]))
                    steps.append((start, corner(beyond, side - 1), in_tree[cell, side]))
        model.add_circuit(steps)

        # Implied, but it lets the search see early that it has closed too many loops.
        ends = sorted(sum(map(bool, kind.edges)) for kind in puzzle.kinds for _ in range(kind.copies))
        fewest, most = sum(ends[: puzzle.area]) // 2, sum(ends[-puzzle.area :]) // 2
        branches = puzzle.area - 1
        model.add_linear_constraint(cp_model.LinearExpr.sum(extra_joins), fewest - branches, most - branches)
