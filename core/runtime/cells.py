"""Cells as single positive integers, so that a neighbour is one addition away."""

from turnout.core.limits import COORDINATE
from turnout.core.runtime.faults import Fault

ROW = (1 << 14) + 19  # with a power of two, the cells of a column would collide in a dict
_ORIGIN = ROW // 2
NEAREST, FURTHEST = _ORIGIN - COORDINATE, _ORIGIN + COORDINATE  # the columns and rows in use
SIDES = (-ROW, 1, ROW, -1)  # north, east, south, west
AROUND = (-ROW, -ROW + 1, 1, ROW + 1, ROW, ROW - 1, -1, -ROW - 1)
LINES = (1, ROW, ROW + 1, ROW - 1)


def cell_at(x: int, y: int) -> int:
    if not (-COORDINATE <= x <= COORDINATE and -COORDINATE <= y <= COORDINATE):
        raise Fault(f"[{x}, {y}] is too far out: cells reach {COORDINATE:,} from [0, 0]")
    return (y + _ORIGIN) * ROW + x + _ORIGIN


def x_of(cell: int) -> int:
    return cell % ROW - _ORIGIN


def y_of(cell: int) -> int:
    return cell // ROW - _ORIGIN


def coordinates(cell: int) -> list[int]:
    return [cell % ROW - _ORIGIN, cell // ROW - _ORIGIN]


def neighbours(cell: int) -> list[int]:
    return [cell - ROW, cell + 1, cell + ROW, cell - 1]


def stepping(cell: int, steps: tuple[int, ...]) -> list[int]:
    return [cell + step for step in steps]


def around(cell: int) -> list[int]:
    return [cell + step for step in AROUND]
