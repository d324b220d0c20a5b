"""The only ways in which text and colours from a rule file get into a picture."""

import re
import textwrap
from html import escape

COLOURS = {
    "red": "#d8342c",
    "orange": "#ef8424",
    "yellow": "#f7c531",
    "green": "#2b8f4c",
    "teal": "#16808a",
    "blue": "#2470cf",
    "navy": "#27407a",
    "purple": "#7d4bb5",
    "pink": "#f29cb9",
    "brown": "#86573a",
    "grey": "#737b85",
    "black": "#23272f",
    "white": "#ffffff",
    "cream": "#fdf6e3",
    "grass": "#a9d47c",
    "sand": "#efdcae",
}

FONT = "ui-rounded,'Arial Rounded MT Bold','Trebuchet MS',Arial,sans-serif"

_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_NOT_XML = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_GLYPH_WIDTH = 0.62  # of the font size, for bold text


def colour(value: object) -> str:
    """`#rrggbb` for a colour's name or code, and "" for anything else."""
    written = str(value)
    return written if _HEX.fullmatch(written) else COLOURS.get(written.lower(), "")


def is_dark(code: str) -> bool:
    red, green, blue = (int(code[start : start + 2], 16) for start in (1, 3, 5))
    return 0.299 * red + 0.587 * green + 0.114 * blue < 160


def _escaped(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words))


def text(words: str, x: float, y: float, size: float, ink: str, width: float) -> str:
    """One line centred on a point, made smaller if it would not fit in `width`."""
    size = min(size, width / (_GLYPH_WIDTH * max(len(words), 1)))
    return (
        f'<text x="{x:g}" y="{y + size * 0.36:.1f}" font-size="{size:.1f}" fill="{ink}" font-family="{FONT}" '
        f'font-weight="700" text-anchor="middle">{_escaped(words)}</text>'
    )


def paragraph(words: str, x: float, y: float, size: float, ink: str, width: float) -> str:
    """Up to four lines centred on a point."""
    lines = textwrap.wrap(words[:200], 10 if len(words) > 24 else 8, break_long_words=False) or [""]
    lines = [line if len(line) <= 14 else line[:13] + "…" for line in lines]
    if len(lines) > 4:
        lines = [*lines[:3], lines[3] + "…"]
    size = min(size, width / (_GLYPH_WIDTH * max(1, *map(len, lines))), 1.1 * width / len(lines))
    top = y - (len(lines) - 1) * size * 0.55
    return "".join(text(line, x, top + row * size * 1.1, size, ink, width) for row, line in enumerate(lines))


def ribbon(words: str, width: int, y: float) -> str:
    """A band across a piece, with a name on it. Without a name, nothing."""
    if not words:
        return ""
    box = f'x="5" y="{y - 16:g}" width="{width - 10}" height="32" rx="6"'
    band = f'<rect {box} fill="#ffcf3f" stroke="#23272f"/>'
    lines = textwrap.wrap(words[:200], max(10, len(words[:32]) // 2 + 3), max_lines=2, placeholder="…")
    top, size = (y, 18) if len(lines) == 1 else (y - 7, 14)
    return band + "".join(
        text(line, width / 2, top + 14 * row, size, "#23272f", width - 16) for row, line in enumerate(lines)
    )


def document(width: int, height: int, title: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img"><title>{_escaped(title[:200])}</title>{body}</svg>'
    )
