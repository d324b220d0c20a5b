"""Cells, grids and edge matching."""

from __future__ import annotations

import ast

from turnout.core.compiler import code as py
from turnout.core.compiler.functions.registry import Call, function
from turnout.core.compiler.unit import Mistake, Value
from turnout.core.compiler.values import bit_frame_of, grid_code, linear, outside_of
from turnout.core.language.types import BOOL, CELL, INT, PIECE, SKETCH, list_of
from turnout.core.runtime import cells, operations
from turnout.core.runtime.edges import Edges
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.sketches import WithoutPiece, WithPiece, built

CELLS = list_of(CELL)
_FEW_CELLS = 16  # so few that the same ones are often empty


def _edges(call: Call) -> Edges:
    edges = call.unit.deck.edges
    if edges is None:
        raise Mistake(f"{call.name} is for tiles, and no piece of this deck has 'edges'.")
    return edges


def _weighing(weight: int, template: str, **holes: ast.expr) -> ast.expr:
    return py.noted(py.expr(template, **holes), extra_weight=weight)


def _whole(call: Call, grid: Value, steps_each: int) -> ast.expr:
    """A grid that is about to be gone through, at so many steps for each piece."""
    return linear(call.scope, grid.but(code=grid_code(call.scope, grid)), steps_each)


@function("cell(x, y)")
def cell(call: Call) -> Value:
    """The cell at those coordinates."""
    x, y = call.typed(0, INT), call.typed(1, INT)
    if isinstance(x, ast.Constant) and isinstance(y, ast.Constant):
        try:
            return Value(py.const(cells.cell_at(x.value, y.value)), CELL)  # type: ignore[arg-type]
        except Fault as fault:
            raise Mistake(f"{fault}.") from None
    return Value(call.unit.call(cells.cell_at, x, y, weight=8), CELL)


@function("neighbours(cell)")
def neighbours(call: Call) -> Value:
    """The four cells beside it: north, east, south and west, whether or not they are inside a grid."""
    return Value(call.unit.call(cells.neighbours, call.typed(0, CELL), weight=8), CELLS, 4, distinct=True)


@function("around(cell)")
def around(call: Call) -> Value:
    """The eight cells around it, clockwise from north."""
    return Value(call.unit.call(cells.around, call.typed(0, CELL), weight=20), CELLS, 8, distinct=True)


@function("cells(grid)")
def cells_(call: Call) -> Value:
    """The filled cells, in the order placed."""
    grid = call.grid()
    code = py.expr("[*G.pieces]", G=_whole(call, grid.but(code=outside_of(grid)), 1))
    return Value(code, CELLS, grid.size, distinct=True, zone=grid.zone)


@function("empty_cells(grid)")
def empty_cells(call: Call) -> Value:
    """The empty cells of a grid with a size.

    Of one without, those beside a piece, or `[0, 0]` to begin with.
    """
    grid = call.grid()
    frame = grid.zone.frame if grid.zone else None
    size = len(frame.cells) if frame and frame.cells else None
    code = py.expr("G.empty_cells()", G=_whole(call, grid.but(code=outside_of(grid)), 1 if size else 20))
    if size is None:
        code = call.unit.call(
            operations.sized, call.unit.call(operations.paid_for, py.name("S"), code, py.const(2))
        )
    found = Value(py.noted(code, extra_weight=size or 0), CELLS, distinct=True, zone=grid.zone)
    if size and size <= _FEW_CELLS and (bits := bit_frame_of(grid)) and py.is_simple(grid.code):
        found = found.but(key=py.expr("G.marks & FILLED", G=outside_of(grid), FILLED=bits.filled))
    return found.but(size=size) if size else found


def _ends(call: Call, which: str) -> Value:
    _edges(call)
    grid = call.grid()
    ends = ast.Attribute(grid.code, which, ast.Load())
    count = (
        ast.Attribute(grid.code, f"{which}_count", ast.Load())
        if grid.type == SKETCH
        else py.expr("len(X)", X=ends)
    )
    weight = 10 + grid.size // 8 if grid.type != SKETCH or which == "open" else 50 + grid.size
    code = py.noted(py.expr("sorted(X)", X=ends), count=count, extra_weight=weight, total=True)
    return Value(code, CELLS, 2 * grid.size + 2, distinct=True, zone=grid.zone)


@function("open_cells(grid)")
def open_cells(call: Call) -> Value:
    """The empty cells inside the grid that an open end faces."""
    return _ends(call, "open")


@function("dead_ends(grid)")
def dead_ends(call: Call) -> Value:
    """The open cells that no kind in the deck would fit."""
    return _ends(call, "dead")


@function("inside(grid, cell)")
def inside(call: Call) -> Value:
    """Whether the cell is within the grid's bounds."""
    return Value(py.expr("G.inside(C)", G=outside_of(call.grid()), C=call.typed(1, CELL)), BOOL)


@function("rotations(piece)")
def rotations(call: Call) -> Value:
    """Its rotations that look different. As a choice, any equivalent rotation is accepted for these."""
    table, piece = _edges(call).rotations, call.typed(0, PIECE)
    code = py.expr("TABLE[X]", TABLE=call.unit.ref(table), X=piece)
    return Value(code, list_of(INT), 4, distinct=True, rotations_of=piece, every_rotation=True)


@function("rotation_at(grid, cell)")
def rotation_at(call: Call) -> Value:
    """How the piece there is turned, or `none`."""
    code = py.expr("G.rotation_at(C)", G=grid_code(call.scope, call.grid()), C=call.typed(1, CELL))
    return Value(code, INT.maybe())


def _placement(call: Call) -> dict[str, ast.expr]:
    return {"P": call.typed(1, PIECE), "C": call.typed(2, CELL), "R": call.typed(3, INT)}


@function("fits(grid, piece, cell, rotation)")
def fits(call: Call) -> Value:
    """Whether the cell is empty and inside the grid, and every edge that would touch a tile matches."""
    grid, placement = grid_code(call.scope, call.grid()), _placement(call)
    code = _weighing(12, "G.fits(P, C, R)", G=grid, **placement)
    return Value(py.noted(code, fits=(grid, *placement.values())), BOOL)


@function("stays_inside(grid, piece, cell, rotation)")
def stays_inside(call: Call) -> Value:
    """Whether none of its routes would point out of the grid."""
    routes, grid = call.unit.ref(_edges(call).route_sides), outside_of(call.grid())
    walls = py.noted(py.expr("G.frame.walls.get(C, 0)", G=grid, C=call.typed(2, CELL)), total=True, weight=1)
    code = py.expr(
        "not ROUTES[P][R % 4] & WALLS",
        ROUTES=routes,
        P=call.typed(1, PIECE),
        R=call.typed(3, INT),
        WALLS=walls,
    )
    return Value(code, BOOL)


@function("exits(piece, cell, rotation)")
def exits(call: Call) -> Value:
    """The cells that its routes would point at."""
    routes = call.unit.ref(_edges(call).routes)
    steps = py.expr("ROUTES[P][R % 4]", ROUTES=routes, P=call.typed(0, PIECE), R=call.typed(2, INT))
    return Value(
        call.unit.call(cells.stepping, call.typed(1, CELL), steps, weight=14), CELLS, 4, distinct=True
    )


@function("with_piece(grid, piece, cell, rotation)")
def with_piece(call: Call) -> Value:
    """The grid as it would be with that piece placed, for asking questions about."""
    grid = call.grid()
    arguments = (_built(call, grid), *_placement(call).values())
    return Value(
        call.unit.call(WithPiece, *arguments, weight=40 + len(call.unit.deck.kinds) // 2),
        SKETCH,
        grid.size + 1,
    )


@function("without_piece(grid, cell)")
def without_piece(call: Call) -> Value:
    """The grid as it would be with that cell emptied."""
    grid = call.grid()
    code = call.unit.call(WithoutPiece, _built(call, grid), call.typed(1, CELL), weight=20 + grid.size)
    return Value(code, SKETCH, grid.size)


def _built(call: Call, grid: Value) -> ast.expr:
    return call.unit.call(built, grid_code(call.scope, grid)) if grid.type == SKETCH else grid.code


def _about_an_empty_cell(call: Call, template: str) -> Value:
    _edges(call)
    grid = call.grid()
    weight = 12 + len(call.unit.deck.kinds) // 4
    return Value(_weighing(weight, template, G=grid.code, C=call.typed(1, CELL)), BOOL)


@function("fillable(grid, cell)")
def fillable(call: Call) -> Value:
    """Whether some kind in the deck would fit there, wherever its copies are now."""
    return _about_an_empty_cell(call, "G.fillable(C)")


@function("leads_on(grid, cell)")
def leads_on(call: Call) -> Value:
    """Whether some kind in the deck would fit there and have an open end of its own."""
    return _about_an_empty_cell(call, "G.leads_on(C)")


@function("connected(grid)")
def connected(call: Call) -> Value:
    """Whether all its tiles are joined by their routes. Pieces without edges join where they touch."""
    return Value(py.expr("G.connected()", G=_whole(call, call.grid(), 30)), BOOL)


@function("gaps(grid)")
def gaps(call: Call) -> Value:
    """How many empty cells are inside the smallest rectangle that holds its pieces."""
    grid = call.grid()
    return Value(_weighing(20 + 3 * grid.size, "G.gaps()", G=outside_of(grid)), INT)


@function("line_through(grid, cell)")
def line_through(call: Call) -> Value:
    """The cells of the longest straight run of one kind through the cell, diagonals included."""
    grid = call.grid()
    code = _weighing(30, "G.line_through(C)", G=_whole(call, grid, 3), C=call.typed(1, CELL))
    return Value(py.noted(code, bit_frame=bit_frame_of(grid)), CELLS, grid.size, distinct=True)


@function("ray(grid, cell, next cell)")
def ray(call: Call) -> Value:
    """The filled cells from `next cell` on, heading away from `cell`, as far as the first empty one."""
    grid = call.grid()
    code = py.expr("G.ray(A, B)", G=grid_code(call.scope, grid), A=call.typed(1, CELL), B=call.typed(2, CELL))
    return Value(
        py.noted(call.unit.call(operations.paid_for, py.name("S"), code, py.const(4)), weight=10),
        CELLS,
        grid.size,
        distinct=True,
    )


@function("lines(grid, length)")
def lines(call: Call) -> Value:
    """Every straight run of so many filled cells, diagonals included, each as a list of pieces."""
    grid = call.grid()
    code = call.unit.call(operations.lines, py.name("S"), grid_code(call.scope, grid), call.typed(1, INT))
    return Value(code, list_of(list_of(PIECE)), min(4 * grid.size, 10_000))
