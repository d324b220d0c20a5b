"""A count of the tiles on each sort of cell, which finds the parity arguments that a search cannot.

Cells are sorted by whether x and y are odd, and by the sides that lie on the frame. Whatever one sort shows
to the east or the south, the sort next to it must match. The chessboard argument is a special case. Every
layout has such a census, so a puzzle without one is impossible.
"""

from __future__ import annotations

from collections import Counter, defaultdict

from ortools.sat.python import cp_model

from turnout.core.solver.puzzle import EAST, NORTH, SOUTH, WEST, Puzzle, mate


def census_model(puzzle: Puzzle) -> cp_model.CpModel:
    model = cp_model.CpModel()
    sorts = Counter((x % 2, y % 2, puzzle.borders((x, y))) for x, y in puzzle.cells)
    of_kind: defaultdict[str, list[cp_model.IntVar]] = defaultdict(list)
    balances: defaultdict[tuple[int, int, int, str], list[cp_model.LinearExpr]] = defaultdict(list)
    for (x, y, borders), cells in sorts.items():
        here = []
        for face in puzzle.faces:
            if any(face.edges[side] for side in borders):
                continue
            number = model.new_int_var(0, cells, "")
            here.append(number)
            of_kind[face.kind].append(number)
            balances[x, y, EAST, face.edges[EAST]].append(number)
            balances[x, y, SOUTH, face.edges[SOUTH]].append(number)
            balances[1 - x, y, EAST, mate(face.edges[WEST])].append(-number)
            balances[x, 1 - y, SOUTH, mate(face.edges[NORTH])].append(-number)
        model.add(sum(here) == cells)
    for (_, _, _, edge), terms in balances.items():
        if edge:
            model.add(sum(terms) == 0)
    for kind in puzzle.kinds:
        model.add_linear_constraint(sum(of_kind[kind.name]), kind.copies - puzzle.spare, kind.copies)
    return model
