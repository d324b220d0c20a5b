"""The geometry of a tile: where its lanes meet the edges, and the curves that join them.

A tile is 100 wide. Every route meets an edge at a right angle, at a place that depends only on its lane, so
the routes of matching tiles run on across the join.
"""

import math
from dataclasses import dataclass
from itertools import combinations, pairwise

Point = tuple[float, float]

_INWARD = ((0, 1), (-1, 0), (0, -1), (1, 0))
_QUARTER_CIRCLE = 0.5523  # a Bézier's handles, as a share of the radius
STUB_LENGTH = 46


@dataclass(frozen=True)
class Port:
    letter: str
    side: int
    offset: float  # from the middle of the edge, clockwise

    @property
    def point(self) -> Point:
        return self.inside(0)

    def inside(self, depth: float) -> Point:
        dx, dy = _INWARD[self.side]
        return 50 + dx * (depth - 50) + dy * self.offset, 50 + dy * (depth - 50) - dx * self.offset


@dataclass(frozen=True)
class Route:
    """A cubic Bézier from a port to another, or to a dead end inside the tile."""

    start: Port
    controls: tuple[Point, Point, Point, Point]
    dead_end: bool = False

    @property
    def path(self) -> str:
        first, *rest = (f"{x:.2f} {y:.2f}" for x, y in self.controls)
        return f"M{first}C{' '.join(rest)}"

    def at(self, t: float) -> Point:
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
        pairs = list(zip(weights, self.controls, strict=True))
        return sum(weight * x for weight, (x, _) in pairs), sum(weight * y for weight, (_, y) in pairs)

    def heading(self, t: float) -> float:
        """Degrees clockwise from east."""
        (x0, y0), (x1, y1) = self.at(t - 0.01), self.at(t + 0.01)
        return math.degrees(math.atan2(y1 - y0, x1 - x0))

    def samples(self) -> list[Point]:
        return [self.at(step / 20) for step in range(21)]

    @property
    def length(self) -> float:
        return sum(math.dist(a, b) for a, b in pairwise(self.samples()))


def lane_width(edges: tuple[str, ...]) -> float:
    return min(27, 84 / max(1, *map(len, edges)))


def trace(edges: tuple[str, ...]) -> list[Route]:
    """Ports of one letter are joined in pairs, the straightest first. A port alone is a dead end."""
    width = lane_width(edges)
    ports = [
        Port(letter, side, (lane - (len(edge) - 1) / 2) * width)
        for side, edge in enumerate(edges)
        for lane, letter in enumerate(edge)
        if letter != "."
    ]
    pairs = [(a, b) for a, b in combinations(ports, 2) if a.letter == b.letter and a.side != b.side]
    pairs.sort(key=lambda pair: (abs(pair[0].offset + pair[1].offset), (pair[0].side - pair[1].side) % 2))
    routes, joined = [], set[Port]()
    for a, b in pairs:
        if a not in joined and b not in joined:
            routes.append(_between(a, b))
            joined |= {a, b}
    for port in ports:
        if port not in joined:
            branches = [pair for pair in pairs if port in pair]
            routes += [_between(*pair) for pair in branches[:2]] or [_stub(port)]
    return routes


def _between(a: Port, b: Port) -> Route:
    def handle(port: Port, other: Port) -> Point:
        if (a.side - b.side) % 2 == 0:
            return port.inside(100 / 3)
        dx, dy = _INWARD[port.side]
        depth = (other.point[0] - port.point[0]) * dx + (other.point[1] - port.point[1]) * dy
        return port.inside(depth * _QUARTER_CIRCLE)

    return Route(a, (a.point, handle(a, b), handle(b, a), b.point))


def _stub(port: Port) -> Route:
    third = STUB_LENGTH / 3
    return Route(port, (port.point, port.inside(third), port.inside(2 * third), port.inside(3 * third)), True)
