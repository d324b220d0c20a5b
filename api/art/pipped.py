"""Dominoes and dice."""

from turnout.api.art.faces import Face
from turnout.api.art.svg import COLOURS, document, is_dark, paragraph, ribbon, text
from turnout.api.art.symbols import symbol

_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
_SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def _places(count: int) -> list[tuple[float, float]]:
    """Where the pips go, in a square from -1 to 1."""
    if count <= 9:
        return [*(_CORNERS + _SIDES)[: count - count % 2], *[(0, 0)] * (count % 2)]
    rows = (-1, -1 / 3, 1 / 3, 1)
    middle = {10: (-1, 1), 11: (-1, 0, 1), 12: rows}[count]
    return [*((x, y) for x in (-1, 1) for y in rows), *((0, y) for y in middle)]


def _pips(count: int, x: float, y: float, reach: float, ink: str) -> str:
    if not 0 <= count <= 12:
        return text(str(count), x, y, reach * 2, ink, reach * 3)
    radius = reach * (0.38 if count <= 9 else 0.27)
    return "".join(
        f'<circle cx="{x + across * reach:.1f}" cy="{y + down * reach:.1f}" r="{radius:.1f}" fill="{ink}"/>'
        for across, down in _places(count)
    )


def _ink_on(paper: str) -> str:
    return COLOURS["white" if is_dark(paper) else "black"]


def domino(face: Face) -> str:
    """Upright, with the first half on top."""
    paper = face.paper or COLOURS["cream"]
    ink = face.ink or _ink_on(paper)
    body = (
        f'<rect x="1" y="1" width="68" height="138" rx="9" fill="{paper}" stroke="#a79f8a" stroke-width="2"/>'
    )
    if face.halves:
        body += f'<path d="M9 70h52" stroke="{ink}" stroke-opacity=".55" stroke-width="2.5"/>'
        body += '<circle cx="35" cy="70" r="3.5" fill="#c99a2e"/>'
        body += _pips(face.halves[0], 35, 35, 17, ink) + _pips(face.halves[1], 35, 105, 17, ink)
    elif face.symbol:
        body += symbol(face.symbol, 35, 70, 48, ink, paper)
    else:
        body += paragraph(face.caption or face.label, 35, 70, 30, ink, 58)
    return document(70, 140, face.name, body + ribbon(face.ribbon, 70, 70))


def die(face: int, paper: str, pip: str) -> str:
    ink = _ink_on(paper)
    body = (
        f'<rect x="3" y="3" width="94" height="94" rx="20" fill="{paper}" stroke="#000" stroke-opacity=".3" '
        'stroke-width="3"/>'
    )
    if pip and 1 <= face <= 9:
        size, reach = {1: (58, 0), 2: (42, 18)}.get(face, (24, 26))
        body += "".join(
            symbol(pip, 50 + x * reach, 50 + y * reach, size, ink, paper) for x, y in _places(face)
        )
    else:
        body += _pips(face, 50, 50, 24, ink)
    return document(100, 100, f"a die showing {face}", body)
