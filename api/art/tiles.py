"""Square tiles: routes across a patch of countryside."""

import math
import zlib

from turnout.api.art import scenery
from turnout.api.art.faces import Face
from turnout.api.art.routes import STUB_LENGTH, Point, Route, lane_width, trace
from turnout.api.art.svg import COLOURS, document, is_dark, paragraph, ribbon, text
from turnout.api.art.symbols import symbol

_LAYERS = ("river", "line", "road", "rail")  # where two cross, the later is the bridge
_LINE_COLOURS = ("purple", "orange", "navy", "red", "teal", "brown")
_CORNERS = ((19, 19), (81, 81), (19, 81), (81, 19))
_SPOTS = [(x, y) for x in range(12, 89, 19) for y in range(12, 89, 19)]


def front(face: Face, styles: dict[str, str]) -> str:
    paper = face.paper or COLOURS["grass" if face.edges else "cream"]
    ink = face.ink or COLOURS["white" if is_dark(paper) else "black"]
    # The border lies under the routes, so that nothing cuts them at a join.
    body = f'<path d="M0 0h100v100H0z" fill="{paper}" stroke="#000" stroke-opacity=".22" stroke-width="1.6"/>'
    if face.edges:
        body += _landscape(face, styles)
    elif face.symbol:
        body += symbol(face.symbol, 50, 50, 66, ink, paper)
    else:
        body += paragraph(face.caption or face.label, 50, 50, 52, ink, 80)
    return document(100, 100, face.name, body + ribbon(face.ribbon, 100, 50))


def _landscape(face: Face, styles: dict[str, str]) -> str:
    def style(route: Route) -> str:
        return styles.get(route.start.letter, "line")

    routes = sorted(trace(face.edges), key=lambda route: _LAYERS.index(style(route)))
    scale = lane_width(face.edges) / 27
    luck = zlib.crc32(face.name.encode(errors="replace"))
    taken = [point for route in routes for point in route.samples()]
    body = "".join(_route(route, style(route), scale) for route in routes)
    for number, route in enumerate(routes):
        if route.dead_end:
            body += _dead_end(route, style(route), scale)
            taken += [route.start.inside(depth) for depth in (56, 66, 76, 82)]
        elif face.broken:
            body += _put(scenery.BREAK, route.at(0.5), route.heading(0.5), scale)
        else:
            body += _traffic(route, style(route), scale, luck >> 3 * number)
    signs = [_badge(face)] * bool(face.label or face.symbol) + [scenery.WARNING] * face.broken
    corners = sorted(_CORNERS, key=lambda corner: -round(_room(corner, taken)))
    for sign, corner in zip(signs, corners, strict=False):
        body += _put(sign, corner)
        taken += [(corner[0] + dx, corner[1] + dy) for dx in (-6, 6) for dy in (-6, 6)]
    return _countryside(taken, luck) + body


def _put(shape: str, point: Point, heading: float = 0, scale: float = 1) -> str:
    place = f"translate({point[0]:.1f} {point[1]:.1f}) rotate({heading:.0f}) scale({scale:.2f})"
    return f'<g transform="{place}">{shape}</g>'


def _route(route: Route, style: str, scale: float) -> str:
    def stroke(paint: str, width: float, every: float = 0, share: float = 0) -> str:
        dashes = ""
        if every:
            # A whole number of dashes with half a gap at each end, so that the rhythm carries over a join.
            period = route.length / max(1, round(route.length / every))
            dash, gap = period * share, period * (1 - share)
            dashes = f' stroke-dasharray="{dash:.2f} {gap:.2f}" stroke-dashoffset="{dash + gap / 2:.2f}"'
        return f'<path d="{route.path}" stroke="{paint}" stroke-width="{width * scale:.1f}"{dashes}/>'

    if style == "river":
        layers = stroke("#e9dcae", 22) + stroke("#46a6e6", 18) + stroke("#63b9f0", 9) + _ripples(route, scale)
    elif style == "road":
        layers = stroke("#d9d6cc", 21) + stroke("#5d636d", 18) + stroke("#fff", 1.8, 14, 0.55)
    elif style == "rail":
        ballast, sleepers = stroke("#d8c7a3", 21), stroke("#8a5a36", 17, 8.3, 0.45)
        layers = ballast + sleepers + stroke("#3c4048", 12.4) + stroke("#d8c7a3", 7.6)
        layers += stroke("#8a5a36", 7.6, 8.3, 0.45)
    else:
        layers = stroke("#fff", 19) + stroke(_line_colour(route), 15)
        for t in (0.3,) if route.dead_end else (0.15, 0.85):  # the letter tells lines apart without colour
            x, y = route.at(t)
            layers += text(route.start.letter, round(x, 1), round(y, 1), 11 * scale, "#fff", 14)
    return f'<g fill="none" class="{style}">{layers}</g>'


def _ripples(route: Route, scale: float) -> str:
    wave = '<path d="M-6 0q2-3 4 0t4 0 4 0" stroke="#fff" stroke-opacity=".8" stroke-width="1.3"/>'
    count = max(1, round(route.length / 33))
    places = ((step + 0.5) / count for step in range(count))
    return "".join(_put(wave, route.at(t), route.heading(t), scale) for t in places)


def _line_colour(route: Route) -> str:
    return COLOURS[_LINE_COLOURS[ord(route.start.letter) % len(_LINE_COLOURS)]]


def _dead_end(route: Route, style: str, scale: float) -> str:
    buffer = f'<circle r="11" fill="#fff" stroke="{_line_colour(route)}" stroke-width="5"/>'
    ground, upright, beyond = scenery.DEAD_ENDS.get(style, (buffer, "", 0))
    shapes = _put(ground, route.at(1), route.heading(1), scale)
    shapes += _put(upright, route.start.inside(STUB_LENGTH + beyond * scale), 0, scale)
    return f'<g class="{style}-end">{shapes}</g>'


def _traffic(route: Route, style: str, scale: float, luck: int) -> str:
    if luck % 3 == 0 or style not in ("river", "road"):
        return ""
    if style == "river":
        shape = (scenery.BOAT, scenery.DUCK)[luck // 3 % 2]
    else:
        paint = ("#e2523a", "#f7c531", "#6cc0f5", "#f29cb9")[luck // 3 % 4]
        shape = _put(scenery.car(paint), (0, -4.4), scale=0.9)
    t = 0.33 if luck % 2 else 0.66
    return _put(shape, route.at(t), route.heading(t) + 180 * (luck // 16 % 2), scale)


def _badge(face: Face) -> str:
    paint = face.ink or COLOURS["black"]
    ink = COLOURS["white" if is_dark(paint) else "black"]
    mark = symbol(face.symbol, 0, 0, 20, ink, paint) if face.symbol else text(face.label, 0, 0, 24, ink, 26)
    return f'<circle r="15.5" fill="{paint}" stroke="#fff" stroke-width="2"/>{mark}'


def _room(spot: Point, taken: list[Point]) -> float:
    return min((math.dist(spot, point) for point in taken), default=100)


def _countryside(taken: list[Point], luck: int) -> str:
    """A few trees and sheep where there is room, the same each time that a kind is drawn."""
    body, planted = "", list[Point]()
    for spot in sorted(_SPOTS, key=lambda spot: zlib.crc32(f"{spot}".encode(), luck) * 2654435761 % 1009):
        if len(planted) < 3 and _room(spot, taken) > 21 and _room(spot, planted) > 30:
            shape = scenery.COUNTRYSIDE[(luck + len(planted)) % len(scenery.COUNTRYSIDE)]
            body += _put(shape, spot, luck * (len(planted) + 1) % 90 - 45)
            planted.append(spot)
    return body
