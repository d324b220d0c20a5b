"""Routes across a grid, and regions of cells."""

from __future__ import annotations

from turnout.core.compiler import code as py
from turnout.core.compiler.functions.registry import Call, function
from turnout.core.compiler.unit import Mistake, Value
from turnout.core.compiler.values import convert, grid_code, linear
from turnout.core.errors import did_you_mean
from turnout.core.language.types import BOOL, CELL, TEXT, Type, list_of
from turnout.core.runtime import routes as following

CELLS = list_of(CELL)
_STEPS_A_TILE = 150


def _ask(call: Call, type: Type) -> Value:
    """Calls the method of `Network` that has the function's name."""
    lanes, grid, last = call.unit.lanes, call.grid(), len(call.nodes) - 1
    if lanes is None:
        raise Mistake(f"{call.name} is for tiles, and no piece of this deck has 'edges'.")
    kind = call.typed(last, TEXT)
    if isinstance(word := getattr(kind, "value", None), str) and word not in lanes.letters:
        mistake = Mistake(f"'{word}' is not a route of these tiles.{did_you_mean(word, lanes.kinds)}")
        raise call.expression.placed(mistake, call.nodes[last])
    whole = linear(call.scope, grid.but(code=grid_code(call.scope, grid)), _STEPS_A_TILE)
    network = call.unit.call(following.Network, call.unit.ref(lanes), whole, kind, weight=40)
    cell = [call.typed(1, CELL)] if last == 2 else []
    code = call.unit.call(getattr(following.Network, call.name.lower()), network, *cell)
    return Value(code, type, 4 * grid.size if call.name == "open_ends" else grid.size, distinct=type == CELLS)


@function("route(grid, cell, kind)")
def route(call: Call) -> Value:
    """The cells of that kind of route through the cell, from one end; empty if the tile has none. Count them
    for its length.
    """
    return _ask(call, CELLS)


@function("routes(grid, kind)")
def routes(call: Call) -> Value:
    """Every route of that kind, each as a list of cells."""
    return _ask(call, list_of(CELLS))


@function("route_ends(grid, cell, kind)")
def route_ends(call: Call) -> Value:
    """The cells of its first and last tiles, and of the last on each branch. A plain loop has none."""
    return _ask(call, CELLS)


@function("open_ends(grid, cell, kind)")
def open_ends(call: Call) -> Value:
    """The empty cells inside the grid that it points at."""
    return _ask(call, CELLS)


@function("is_closed(grid, cell, kind)")
def is_closed(call: Call) -> Value:
    """Whether there is such a route, and it has no open end."""
    return _ask(call, BOOL)


@function("is_loop(grid, cell, kind)")
def is_loop(call: Call) -> Value:
    """Whether it leaves the cell one way and comes back another."""
    return _ask(call, BOOL)


def _cells(call: Call) -> Value:
    cells = convert(call.scope, call.value(0), CELLS, call.name)
    return cells.but(code=linear(call.scope, cells, 60))


@function("regions(cells)")
def regions(call: Call) -> Value:
    """The cells of a list in groups that touch side to side, each as a list."""
    cells = _cells(call)
    return Value(call.unit.call(following.regions, cells.code), list_of(CELLS), cells.size)


@function("region(cells, cell)")
def region(call: Call) -> Value:
    """The one of those groups that has the cell; empty if none has."""
    cells = _cells(call)
    code = py.call(call.unit.ref(following.region), cells.code, call.typed(1, CELL))
    return Value(code, CELLS, cells.size, distinct=True)
