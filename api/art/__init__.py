"""Pictures of pieces, dice and markers, as SVG, drawn from what `Rules.describe()` says about a variant.

Rule files are untrusted, so nothing in one reaches a picture as markup: text is escaped, a colour is looked
up or matched against a pattern, and a symbol is looked up.
"""

from typing import Any

from turnout.api.art import cards, pipped, tiles
from turnout.api.art.faces import Look
from turnout.api.art.svg import colour, document, is_dark
from turnout.api.art.symbols import symbol

__all__ = ["back_svg", "die_svg", "marker_svg", "piece_svg"]


def piece_svg(variant: dict[str, Any], kind: str) -> str:
    """The face of a kind, unrotated. Raises KeyError if the deck has no such kind."""
    look = Look(variant)
    face = look.face(kind)
    if face.edges or look.shape == "tile":
        return tiles.front(face, look.routes)
    if look.shape == "domino":
        return pipped.domino(face)
    if look.shape == "token":
        return cards.token(face)
    return cards.front(face)


def back_svg(variant: dict[str, Any]) -> str:
    """A face-down piece, which is the same for every kind."""
    look = Look(variant)
    back = look.art.get("back", {})
    paper = colour(back.get("colour")) or colour("navy")
    return cards.back(look.shape, paper, look.symbol(back.get("symbol")) or "star")


def die_svg(variant: dict[str, Any], die: str, face: int) -> str:
    """One face of a die. Raises KeyError if the deck has no such die, or the die no such face."""
    if face not in (variant.get("dice") or {})[die]["faces"]:
        raise KeyError(face)
    look = Look(variant)
    style = look.art.get("dice", {}).get(die, {})
    return pipped.die(face, colour(style.get("colour")) or colour("white"), look.symbol(style.get("symbol")))


def marker_svg(variant: dict[str, Any], name: str) -> str:
    """A marker of the deck or rulebook, or a built-in symbol. Raises KeyError if it is neither."""
    look = Look(variant)
    shape = look.symbol(name)
    if not shape:
        raise KeyError(name)
    ink = colour(look.markers.get(name, {}).get("colour")) or colour("black")
    paper = colour("white" if is_dark(ink) else "black")
    return document(100, 100, name, symbol(shape, 50, 50, 96, ink, paper))
