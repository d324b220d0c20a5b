"""The functions and built-in names. To add one, declare it in a file of this folder: all else follows."""

from turnout.core.language.functions import grids, lists, order, routes, table
from turnout.core.language.signatures import Function

SECTIONS = {
    "Lists and numbers": lists.FUNCTIONS,
    "Seats and chance": table.FUNCTIONS,
    "The order of play, and matches": order.FUNCTIONS,
    "Cells, grids and tiles": grids.FUNCTIONS,
    "Routes and regions": routes.FUNCTIONS,
}

FUNCTIONS: dict[str, list[Function]] = {}  # each name has one for each way to use it
for _section in SECTIONS.values():
    for _function in _section:
        FUNCTIONS.setdefault(_function.name, []).append(_function)

NAMES = {function.name: function for function in (*table.NAMES, *order.NAMES, *routes.NAMES)}
