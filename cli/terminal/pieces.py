"""What a piece looks like in a terminal: its name and, for a tile, a picture whose routes join."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rich.text import Text

from turnout.api.art.faces import Look
from turnout.api.art.svg import COLOURS
from turnout.cli.output import printable, styled

Picture = list[Text]

_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8
# Each is indexed by the sum of the directions in which the line leaves a spot.
_LIGHT, _HEAVY, _DOUBLE = " ╵╶└╷│┌├╴┘─┴┐┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", " ║═╚║║╔╠═╝═╩╗╣╦╬"
_PENS = {"river": (_HEAVY, "bright_blue"), "road": (_LIGHT, "yellow"), "rail": (_DOUBLE, "bright_red")}
_SPARE_PENS = [(_LIGHT, "green"), (_HEAVY, "magenta"), (_DOUBLE, "cyan")]
_INKS = {
    COLOURS[colour]: ink
    for colour, ink in (
        ("red", "bright_red"),
        ("yellow", "yellow"),
        ("green", "green"),
        ("blue", "bright_blue"),
    )
}
_GROUND = ("·", "dim")


class Route(NamedTuple):
    name: str
    strokes: str
    ink: str


class Pieces:
    def __init__(self, described: dict[str, Any]) -> None:
        look = Look(described)
        self._face = functools.cache(look.face)
        self._order = {entry["kind"]: place for place, entry in enumerate(described["deck"])}
        edges = [edge for kind in self._order for edge in self._face(kind).edges]
        self.has_tiles = bool(edges)
        self.size = max([3, *map(len, edges)])  # rows of a tile; it is twice as many columns wide
        self.routes: dict[str, Route] = {}
        for place, letter in enumerate(dict.fromkeys("".join(edges).replace(".", ""))):
            name = look.routes.get(letter, "")
            spare = _SPARE_PENS[place % len(_SPARE_PENS)]
            self.routes[letter] = Route(name, *_PENS[name]) if name in _PENS else Route(letter, *spare)

    def name(self, kind: str) -> Text:
        face = self._face(kind)
        return styled(kind, _INKS.get(face.paper) or _INKS.get(face.ink, ""))

    def in_deck_order(self, kinds: Sequence[Any]) -> list[str]:
        return sorted(kinds, key=self._order.__getitem__)

    def is_tile(self, kind: str) -> bool:
        return bool(self._face(kind).edges)

    def legend(self) -> Text:
        keys = [
            styled(f"{route.strokes[_EAST + _WEST] * 2} {route.name}", route.ink)
            for route in self.routes.values()
        ]
        return Text("  ").join(keys)

    def tile(self, kind: str, rotation: int = 0, marker: str = "") -> Picture:
        """The tile, with any marker in its middle and any short label on the first spot without a route."""
        spots = [[_GROUND, (" ", "")] * self.size for _ in range(self.size)]
        face, middle = self._face(kind), self.size // 2
        for letter, ends in self._ends(kind, rotation).items():
            _, strokes, ink = self.routes[letter]
            for (row, column), ways in self._line(ends).items():
                spots[row][2 * column] = ("■" if ways.bit_count() == 1 else strokes[ways], ink)
                if ways & _EAST:
                    spots[row][2 * column + 1] = (strokes[_EAST + _WEST], ink)
        if face.broken:
            spots[middle][2 * middle] = ("╳", "bold")
        if marker:
            spots[middle][2 * middle] = (marker, "bold reverse")
        free = [(row, column) for row in spots for column, spot in enumerate(row) if spot == _GROUND]
        label = printable(face.label).replace("\n", "")
        if free and len(label) <= 2 and label.isascii():
            row_of_spots, column = free[0]
            row_of_spots[column : column + len(label)] = [(letter, "bold") for letter in label]
        return [Text.assemble(*row) for row in spots]

    def small_tile(self, kind: str, rotation: int) -> Text:
        """Three columns that show only which sides carry routes."""
        ends = self._ends(kind, rotation)
        ways = sum({1 << side for each in ends.values() for side, _ in each})
        strokes, ink = self.routes[next(iter(ends))][1:] if len(ends) == 1 else (_LIGHT, "")
        west, east = (strokes[_EAST + _WEST] if ways & way else " " for way in (_WEST, _EAST))
        return Text(west + (strokes[ways] if ways else "·") + east, ink)

    def _ends(self, kind: str, rotation: int) -> dict[str, list[tuple[int, int]]]:
        """For each route, the sides that it reaches and how far along each, clockwise."""
        ends = defaultdict(list)
        for side, edge in enumerate(self._face(kind).edges):
            for lane, letter in enumerate(edge):
                along = lane * (self.size - 1) // (len(edge) - 1) if len(edge) > 1 else self.size // 2
                if letter != ".":
                    ends[letter].append(((side + rotation) % 4, along))
        return ends

    def _line(self, ends: list[tuple[int, int]]) -> dict[tuple[int, int], int]:
        """Runs each end straight in, and then sideways to the spot where they all meet."""
        last = self.size - 1
        starts = [
            ((0, along), (along, last), (last, last - along), (last - along, 0))[side] for side, along in ends
        ]
        sides = [side for side, _ in ends]
        hub_row = next((row for side, (row, _) in zip(sides, starts, strict=True) if side % 2), last // 2)
        hub_column = next(
            (col for side, (_, col) in zip(sides, starts, strict=True) if not side % 2), last // 2
        )
        ways: dict[tuple[int, int], int] = defaultdict(int)
        for side, start in zip(sides, starts, strict=True):
            ways[start] |= 1 << side
            bend = (start[0], hub_column) if side % 2 else (hub_row, start[1])
            for spot, way in (*_walk(start, bend), *_walk(bend, (hub_row, hub_column))):
                ways[spot] |= way
        return ways


def _walk(start: tuple[int, int], end: tuple[int, int]) -> Iterator[tuple[tuple[int, int], int]]:
    """Each spot on a straight line, with a direction in which the line leaves it."""
    (top, left), (bottom, right) = sorted((start, end))
    for row in range(top, bottom):
        yield from (((row, left), _SOUTH), ((row + 1, left), _NORTH))
    for column in range(left, right):
        yield from (((top, column), _EAST), ((top, column + 1), _WEST))


def side_by_side(pictures: Sequence[Picture], width: int, gap: int = 2) -> Picture:
    """Pictures in rows of as many as fit, with a blank line between rows."""
    each = max((line.cell_len for picture in pictures for line in picture), default=0) + gap
    across = max(1, (width + gap) // each)
    lines: Picture = []
    for first in range(0, len(pictures), across):
        row = pictures[first : first + across]
        height = max(map(len, row))
        if lines and height > 1:
            lines.append(Text())
        for depth in range(height):
            cells = [picture[depth] if depth < len(picture) else Text() for picture in row]
            lines.append(
                Text.assemble(*(part for cell in cells for part in (cell, " " * (each - cell.cell_len))))
            )
            lines[-1].rstrip()
    return lines
