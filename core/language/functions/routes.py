"""Routes across a grid, and regions of cells."""

from __future__ import annotations

from turnout.core.language.functions.grids import CELLS
from turnout.core.language.signatures import Function, Takes
from turnout.core.language.types import BOOL, CELL, TEXT, Type, list_of

_STEPS_A_TILE = 150


def _of_the_network(usage: str, about: str, gives: Type, english: str, per_tile: int = 1) -> Function:
    """Calls the method of `Network` that has the function's name."""
    name, by_cell = usage.partition("(")[0], "cell" in usage
    kind, cell = ("{2}", "{1}") if by_cell else ("{1}", "")
    return Function(
        usage,
        about,
        (Takes.GRID, CELL, Takes.ROUTE) if by_cell else (Takes.GRID, Takes.ROUTE),
        gives,
        f"{{routes.Network}}({{table.lanes}}, {{0}}, {kind}).{name}({cell})",
        english,
        steps=40,
        steps_each=_STEPS_A_TILE,
        size=lambda size: per_tile * size,
        distinct=gives == CELLS,
        needs="edges",
        fails=True,
    )


NAMES = (
    Function(
        "route_kinds",
        "The kinds of route on the deck's tiles",
        (),
        list_of(TEXT),
        "",
        "the kinds of route",
        needs="edges",
    ),
)

FUNCTIONS = (
    _of_the_network(
        "route(grid, cell, kind)",
        "The cells of that kind of route through the cell, from one end; empty if the tile has none. "
        "Count them for its length.",
        CELLS,
        "the spaces of the {2} through {1} on {0}",
    ),
    _of_the_network(
        "routes(grid, kind)",
        "Every route of that kind, each as a list of cells.",
        list_of(CELLS),
        "every {1} on {0}",
    ),
    _of_the_network(
        "route_ends(grid, cell, kind)",
        "The cells of its first and last tiles, and of the last on each branch. A plain loop has none.",
        CELLS,
        "the ends of the {2} through {1} on {0}",
    ),
    _of_the_network(
        "open_ends(grid, cell, kind)",
        "The empty cells inside the grid that it points at.",
        CELLS,
        "the open ends of the {2} through {1} on {0}",
        per_tile=4,
    ),
    _of_the_network(
        "is_closed(grid, cell, kind)",
        "Whether there is such a route, and it has no open end.",
        BOOL,
        "the {2} through {1} on {0} {is} closed",
    ),
    _of_the_network(
        "is_loop(grid, cell, kind)",
        "Whether it leaves the cell one way and comes back another.",
        BOOL,
        "the {2} through {1} on {0} {is} a loop",
    ),
    Function(
        "regions(cells)",
        "The cells of a list in groups that touch side to side, each as a list.",
        (CELLS,),
        list_of(CELLS),
        "{routes.regions}({0})",
        "the groups of touching spaces among {0}",
        steps_each=60,
        size=lambda size: size,
    ),
    Function(
        "region(cells, cell)",
        "The one of those groups that has the cell; empty if none has.",
        (CELLS, CELL),
        CELLS,
        "{routes.region}({0}, {1})",
        "the spaces among {0} that are joined to {1}",
        steps_each=60,
        size=lambda size: size,
        distinct=True,
    ),
)
