"""Cards, tokens, and the back of any piece."""

from turnout.api.art.faces import Face
from turnout.api.art.svg import COLOURS, document, is_dark, paragraph, ribbon, text
from turnout.api.art.symbols import symbol

WHITE, BLACK = COLOURS["white"], COLOURS["black"]

# Pips of a playing card: how many rows stand in the two side columns, and the heights of those in the middle.
_PIP_LAYOUTS: dict[int, tuple[int, tuple[int, ...]]] = {
    2: (0, (38, 102)),
    3: (0, (38, 70, 102)),
    4: (2, ()),
    5: (2, (70,)),
    6: (3, ()),
    7: (3, (54,)),
    8: (3, (54, 86)),
    9: (4, (70,)),
    10: (4, (49, 91)),
    11: (4, (49, 70, 91)),
    12: (4, (38, 59, 81, 102)),
}

_SIZES = {"card": (100, 140, 9), "tile": (100, 100, 6), "domino": (70, 140, 9), "token": (100, 100, 49)}


def _outline(width: int, height: int, radius: int) -> str:
    return (
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{radius}" fill="#fffefb" '
        'stroke="#b9b5aa"/>'
    )


def front(face: Face) -> str:
    coloured = face.paper not in ("", WHITE)
    paper = face.paper or WHITE
    corner_ink = (WHITE if is_dark(paper) else BLACK) if coloured else face.ink or BLACK
    ink = face.ink or (paper if coloured and is_dark(paper) else BLACK)
    body = _outline(*_SIZES["card"])
    if coloured:
        body += f'<rect x="4" y="4" width="92" height="132" rx="6" fill="{paper}"/>'
        if face.caption:
            body += '<rect x="10" y="47" width="80" height="46" rx="10" fill="#fffefb"/>'
        else:
            body += '<circle cx="50" cy="70" r="33" fill="#fffefb"/>'
    index = _index(face, corner_ink, paper, coloured)
    body += f'{index}<g transform="rotate(180 50 70)">{index}</g>{_middle(face, ink)}'
    body += ribbon(face.ribbon, 100, 70)
    return document(100, 140, face.name, body)


def _index(face: Face, ink: str, paper: str, coloured: bool) -> str:
    """The corner, which is all that shows of a card in a fan."""
    x = 17 if coloured else 13
    marks = [symbol(face.corner, x, 35, 18 if coloured else 14, ink, paper)] if face.corner else []
    if face.label:
        return text(face.label[:3], x, 16, 23, ink, 24) + "".join(marks)
    if face.symbol and face.symbol != face.corner:
        return symbol(face.symbol, x, 17, 19, ink, paper) + "".join(marks)
    return symbol(face.corner, x, 18, 18, ink, paper) if face.corner else ""


def _middle(face: Face, ink: str) -> str:
    if face.caption:
        return paragraph(face.caption, 50, 70, 14 if len(face.caption) > 6 else 30, ink, 72)
    if face.symbol:
        return symbol(face.symbol, 50, 69, 54 if face.paper not in ("", WHITE) else 68, ink, WHITE)
    if face.corner and face.pips == 1:
        return symbol(face.corner, 50, 70, 52, ink, WHITE)
    if face.corner and face.pips in _PIP_LAYOUTS:
        rows, middle = _PIP_LAYOUTS[face.pips]
        places = [(x, 38 + 64 * row / (rows - 1)) for row in range(rows) for x in (36, 64)]
        places += [(50, y) for y in middle]
        size = 26 if face.pips < 4 else 20 if face.pips < 7 else 17
        return "".join(symbol(face.corner, x, y, size, ink, WHITE, 180 * (y > 71)) for x, y in places)
    underline = f'<path d="M39 93h22" stroke="{ink}" stroke-width="3"/>' if face.label in ("6", "9") else ""
    return text(face.label, 50, 70, 50, ink, 58) + underline


def token(face: Face) -> str:
    paper = face.paper or COLOURS["cream"]
    ink = face.ink or (WHITE if is_dark(paper) else BLACK)
    body = (
        f'<circle cx="50" cy="50" r="46" fill="{paper}" stroke="#000" stroke-opacity=".2" stroke-width="2"/>'
    )
    if face.symbol:
        body += symbol(face.symbol, 50, 50, 60, ink, paper)
    else:
        body += paragraph(face.caption or face.label, 50, 50, 44, ink, 62)
    return document(100, 100, face.name, body + ribbon(face.ribbon, 100, 66))


def back(shape: str, paper: str, emblem: str) -> str:
    width, height, radius = _SIZES.get(shape, _SIZES["card"])
    ink = WHITE if is_dark(paper) else BLACK
    x, y, disc = width / 2, height / 2, width * 0.27

    def panel(inset: int, paint: str) -> str:
        size = f'width="{width - 2 * inset}" height="{height - 2 * inset}"'
        return f'<rect x="{inset}" y="{inset}" {size} rx="{max(radius - inset + 1, 3)}" {paint}/>'

    body = (
        '<pattern id="lattice" width="10" height="10" patternUnits="userSpaceOnUse">'
        f'<path d="M0 5l5-5 5 5-5 5z" fill="none" stroke="{ink}" stroke-opacity=".25"/></pattern>'
        + _outline(width, height, radius)
        + panel(4, f'fill="{paper}"')
        + panel(9, f'fill="url(#lattice)" stroke="{ink}" stroke-opacity=".6" stroke-width="1.5"')
        + f'<circle cx="{x:g}" cy="{y:g}" r="{disc:g}" fill="{paper}" stroke="{ink}" stroke-width="2"/>'
        + symbol(emblem, x, y, disc * 1.3, ink, paper)
    )
    return document(width, height, "face down", body)
