"""Draws a grid: tiles in full if they fit the terminal, and otherwise as a map of their routes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rich.text import Text

from turnout.cli.output import styled
from turnout.cli.terminal.pieces import Picture, Pieces

Cell = tuple[int, int]

_SMALLEST_CELL, _WIDEST_NAME = 3, 14
_WHOLE_GRID_CELLS = 900  # of a larger frame, only the part in use is drawn
_OFFER = "bold black on bright_green"


class Grid:
    def __init__(
        self, pieces: Pieces, zone: dict[str, Any], frame: dict[str, Any], markers: Mapping[Cell, str]
    ) -> None:
        self._pieces, self._markers = pieces, markers
        self._laid: dict[Cell, dict[str, Any]] = {(p["cell"][0], p["cell"][1]): p for p in zone["pieces"]}
        width, height = frame["width"], frame["height"]
        self._corners = (
            [(0, 0), (width - 1, height - 1)]
            if width and height and width * height <= _WHOLE_GRID_CELLS
            else []
        )

    def draw(self, columns: int, rows: int, offers: Mapping[Cell, str] | None = None) -> Picture:
        """The grid in about so many columns and rows. `offers` labels the cells that may be chosen."""
        offers = offers or {}
        cells = [*self._corners, *self._laid, *self._markers, *offers]
        if not cells:
            return [Text("(empty)", "dim")]
        xs, ys = _span(x for x, _ in cells), _span(y for _, y in cells)
        room, size = columns - 5, self._pieces.size
        least = max([_SMALLEST_CELL, *(len(label) + 1 for label in offers.values())])
        if not self._pieces.has_tiles:
            longest = max(
                (styled(piece.get("kind", "")).cell_len for piece in self._laid.values()), default=0
            )
            width = max(least, min(longest + 2, _WIDEST_NAME, room // len(xs)))
            return _with_axes(xs, ys, width, room, lambda cell: [self._named(cell, width, offers.get(cell))])
        if len(xs) * 2 * size <= room and len(ys) * size <= rows:
            return _with_axes(xs, ys, 2 * size, room, lambda cell: self._full(cell, offers.get(cell)))
        return _with_axes(xs, ys, least, room, lambda cell: [self._small(cell, least, offers.get(cell))])

    def close_up(self, centre: Cell, kind: str | None = None, rotation: int = 0) -> Picture:
        """A cell among its neighbours, with a tile as it would lie there."""
        x, y = centre
        lines = []
        for row in (y - 1, y, y + 1):
            tiles = [self._full((column, row), None) for column in (x - 1, x, x + 1)]
            if row == y and kind:
                tiles[1] = [_shaded(line, "on grey30") for line in self._pieces.tile(kind, rotation)]
            lines += [Text.assemble(*parts) for parts in zip(*tiles, strict=True)]
        return lines

    def _full(self, cell: Cell, offer: str | None) -> Picture:
        size, piece = self._pieces.size, self._laid.get(cell, {})
        width, middle = 2 * size, size // 2
        if "kind" in piece and self._pieces.is_tile(piece["kind"]):
            lines = self._pieces.tile(piece["kind"], piece.get("rotation", 0), self._markers.get(cell, ""))
            if offer:
                lines[middle] = _centred(Text(offer, _OFFER), width)
            return [_shaded(line, "on grey11" if sum(cell) % 2 else "on grey19") for line in lines]
        lines = [Text(" " * width) for _ in range(size)]
        if piece or offer or self._corners or cell in self._markers:
            lines[middle] = self._named(cell, width, offer)
        return lines

    def _small(self, cell: Cell, width: int, offer: str | None) -> Text:
        piece = self._laid.get(cell, {})
        if (
            "kind" in piece
            and not offer
            and cell not in self._markers
            and self._pieces.is_tile(piece["kind"])
        ):
            tile = self._pieces.small_tile(piece["kind"], piece.get("rotation", 0))
            return Text(tile.plain + tile.plain[-1] * (width - 3), tile.style)
        return (
            self._named(cell, width, offer)
            if piece or offer or self._corners or cell in self._markers
            else Text(" " * width)
        )

    def _named(self, cell: Cell, width: int, offer: str | None) -> Text:
        piece, marker = self._laid.get(cell), Text(self._markers.get(cell, ""), "bold reverse")
        if offer:
            return _centred(Text(offer, _OFFER), width)
        if piece is None:
            return _centred(marker or Text("·", "dim"), width)
        return _centred(
            Text.assemble(marker, self._pieces.name(piece["kind"]) if "kind" in piece else "##"), width
        )


def _span(numbers: Iterable[int]) -> range:
    ordered = sorted(numbers)
    return range(ordered[0], ordered[-1] + 1)


def _shaded(line: Text, style: str) -> Text:
    line.stylize_before(style)
    return line


def _centred(text: Text, width: int) -> Text:
    text.truncate(width - 1, overflow="ellipsis")
    left = (width - text.cell_len) // 2
    return Text.assemble(" " * left, text, " " * (width - left - text.cell_len))


_MOST_BANDS, _MOST_ROWS = 6, 200


def _with_axes(xs: range, ys: range, width: int, room: int, draw: Callable[[Cell], Picture]) -> Picture:
    """Rows of cells under their x and beside their y. What is too wide goes on in another band below."""
    across = max(1, room // width)
    lines = []
    for first in range(0, len(xs), across)[:_MOST_BANDS]:
        band = xs[first : first + across]
        lines.append(Text(" " * 5 + "".join(f"{x:^{width}}" for x in band), "dim"))
        for y in ys[:_MOST_ROWS]:
            rows = list(zip(*(draw((x, y)) for x in band), strict=True))
            for depth, parts in enumerate(rows):
                lines.append(Text.assemble((f"{y if depth == len(rows) // 2 else '':>4} ", "dim"), *parts))
    if len(xs) > across * _MOST_BANDS or len(ys) > _MOST_ROWS:
        lines.append(Text("(the rest is too far away to draw)", "dim"))
    return lines
