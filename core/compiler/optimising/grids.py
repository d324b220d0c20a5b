"""The usual case of some questions about a grid, written out in place of a call."""

from __future__ import annotations

from functools import cache
from itertools import product

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.tree import Expr
from turnout.core.runtime.bitboard import BitFrame
from turnout.core.runtime.cells import ROW, cell_at

_NEAR = 100
_CENTRAL = 32


def put(unit: Unit, frame: BitFrame, grid: str, piece: str, cell: str, call: Block) -> Block:
    marks = unit.ref(frame.marks)
    putting = [f"{grid}.marks += {marks}[{cell}][{piece}]", f"{grid}.pieces[{cell}] = {piece}"]
    return py.guarded(f"{cell} in {grid}.pieces or {cell} not in {marks}", call, putting)


def line_through(unit: Unit, frame: BitFrame, grid: str, cell: str, call: str) -> str:
    kind, runs, stars = unit.fresh("t"), unit.ref(frame.runs), unit.ref(frame.stars)
    known = f"{runs}.get({grid}.marks & {stars}[{cell}][{kind}])"
    return f"(({kind} := {grid}.pieces.get({cell})) and {known} or {call})"


def _offset(node: Expr, axis: str) -> tuple[Expr, int] | None:
    match node:
        case tree.Coordinate(tree.Name() as cell) if node.axis == axis:
            return cell, 0
        case tree.Arithmetic("+" | "-" as sign, left, by) if by.is_constant and abs(by.constant) <= _NEAR:
            if isinstance(left, tree.Coordinate) and (found := _offset(left, axis)):
                return found[0], by.constant if sign == "+" else -by.constant
    return None


def step_from(x: Expr, y: Expr) -> tuple[Expr, int, int] | None:
    """For `cell(c.x + 1, c.y)` and the like: the cell, and how far across and down from it."""
    across, down = _offset(x, "x"), _offset(y, "y")
    if across and down and tree.shape(across[0]) == tree.shape(down[0]):
        return across[0], across[1], down[1]
    return None


def beside(unit: Unit, cell: str, across: int, down: int, call: str) -> str:
    """Well inside the limit on coordinates, there is nothing to check."""
    return py.either(f"{cell} in {unit.ref(_central_cells())}", f"{cell} + {across + down * ROW}", call)


@cache
def _central_cells() -> frozenset[int]:
    return frozenset(cell_at(x, y) for x, y in product(range(-_CENTRAL, _CENTRAL), repeat=2))
