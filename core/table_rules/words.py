"""What players call things: the words that a deck and a rulebook declare, and those that their names give."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from turnout.core.language.deck import Deck
from turnout.core.table_rules.evaluation import UNKNOWN, Evaluator
from turnout.core.table_rules.roles import Roles
from turnout.core.table_rules.syntax import any_of

Sort = Literal["piece", "place", "zone", "route", "moment", "state", "player"]

NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_COURTS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUITS = ("suit", "colour", "color")
_SUIT_COLOURS = {"red": ("diamonds", "hearts"), "black": ("clubs", "spades")}
_ZONES = {
    "hand": ("hand",),
    "stock": ("stock", "draw pile"),
    "discards": ("discards", "discard pile"),
    "trick": ("trick",),
    "board": ("board",),
}


@dataclass(frozen=True)
class Word:
    name: str
    sort: Sort
    means: str  # the main word for the same thing; for a zone, its role
    kinds: frozenset[str] = frozenset()  # of a piece or route: those in the game that it covers
    facet: str = ""  # of a piece: "number", "suit" or neither
    number: int | None = None
    test: str = ""  # in the game's own names: a condition on `piece`, `cell` or the table, or a seat
    moment: Mapping[str, Any] = field(default_factory=dict, compare=False)


def spelt(name: object) -> str:
    return " ".join(str(name).lower().replace("_", " ").replace("-", " ").split())


def singular(word: str) -> str:
    if word.endswith(("ches", "shes", "sses", "xes", "oes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us")) else word


def number_attribute(deck: Deck) -> str | None:
    """The attribute that orders the pieces."""
    names = (name for name in ("value", "number", "pips", "rank") if name in deck.attributes)
    return next((name for name in names if deck.attributes[name].type.name == "int"), None)


def suit_attribute(deck: Deck) -> str | None:
    return next((name for name in _SUITS if name in deck.attributes), None)


def words_of(book: Mapping[str, Any], deck: Deck, roles: Roles, evaluator: Evaluator) -> dict[str, Word]:
    """Later words take the place of earlier ones, so what is declared wins."""
    words = [
        *_of_families(deck),
        *_of_attributes(deck),
        *_of_routes(book, deck),
        *_of_table(book, roles),
        *_declared(book.get("deck", {}).get("words", {})),
        *_declared(book.get("words", {})),
    ]
    present = {kind for kind, number in deck.numbers.items() if deck.counts[number]}
    found = {word.name: word for word in words}
    for name, word in found.items():
        if word.sort in ("piece", "route"):
            values = evaluator.by_kind(word.test)
            kinds = frozenset(k for k in present if values[k] is not UNKNOWN and values[k])
            found[name] = replace(word, kinds=kinds)
        elif word.sort == "player":
            seat = evaluator.value(
                word.test, {"player": 0, "opener": 0, "player_count": book["players"]["max"]}
            )
            found[name] = replace(word, number=seat if isinstance(seat, int) else None)
    return found


def _piece(name: str, test: str, facet: str = "", number: int | None = None, means: str = "") -> Word:
    return Word(name, "piece", means or name, facet=facet, number=number, test=test)


def _of_families(deck: Deck) -> Iterator[Word]:
    for family in dict.fromkeys(deck.families[1:]):
        numbers = [n for n in deck.numbers.values() if deck.families[n] == family]
        kinds = [deck.kinds[n] for n in numbers]
        if len(kinds) == 1 and not deck.attributes:
            yield _piece(spelt(deck.names[numbers[0]].removeprefix("a ")), f"piece == {kinds[0]!r}")
        elif 1 < len(kinds) < min(len(deck.numbers), 50):
            yield _piece(singular(spelt(family)), f"piece.kind in {kinds}")


def _of_attributes(deck: Deck) -> Iterator[Word]:
    for name, attribute in deck.attributes.items():
        values = [value for value in dict.fromkeys(attribute.values[1:]) if value is not None]
        if attribute.type.name == "bool":
            yield _piece(spelt(name), f"piece.{name}")
        elif name in ("rank", "number") or (name == "value" and not {"rank", "number"} & {*deck.attributes}):
            yield from _of_ranks(name, values)
        elif attribute.type.name == "text" and len(values) <= 50:
            for value in values:
                facet = "suit" if name in _SUITS else ""
                yield _piece(singular(spelt(value)), f"piece.{name} == {value!r}", facet)
            if None in attribute.values[1:] and name not in _SUITS:
                yield _piece(spelt(name), f"piece.{name} != none")
    if "suit" in deck.attributes and suit_attribute(deck) == "suit" and "colour" not in deck.attributes:
        for colour, suits in _SUIT_COLOURS.items():
            known = [suit for suit in suits if suit in deck.attributes["suit"].values]
            if known:
                yield _piece(colour, any_of(f"piece.suit == {suit!r}" for suit in known))
    if {"low", "high"} <= deck.attributes.keys():
        halves = {*deck.attributes["low"].values, *deck.attributes["high"].values}
        yield _piece("double", "piece.low == piece.high")
        for number, word in enumerate(NUMBERS):
            if number in halves:
                test = f"piece.low == {number} or piece.high == {number}"
                yield _piece(word, test, "number", number)
                yield from [_piece("blank", test, "number", 0, word)] if number == 0 else []


def _of_ranks(name: str, values: list[Any]) -> Iterator[Word]:
    numbered = {int(value): value for value in values if str(value).isascii() and str(value).isdigit()}
    for number, value in numbered.items():
        word = NUMBERS[number] if number < len(NUMBERS) else str(number)
        yield _piece(word, f"piece.{name} == {value!r}", "number", number)
    for value in values:
        if value not in numbered.values() and isinstance(value, str):
            yield _piece(_COURTS.get(value, spelt(value)), f"piece.{name} == {value!r}", "number")
    groups = {
        "picture card": [value for value in values if value in ("J", "Q", "K")],
        "odd": [value for number, value in numbered.items() if number % 2],
        "even": [value for number, value in numbered.items() if number % 2 == 0],
    }
    if len(numbered) < len(values) or name == "number":
        groups["number"] = list(numbered.values())
    for word, members in groups.items():
        if 0 < len(members) <= 100:
            yield _piece(word, f"piece.{name} in {members}")
    if groups["picture card"]:
        for word in ("face card", "court card"):
            yield _piece(word, f"piece.{name} in {groups['picture card']}", means="picture card")


def _of_routes(book: Mapping[str, Any], deck: Deck) -> Iterator[Word]:
    edges = deck.attributes.get("edges")
    for letter, name in book.get("deck", {}).get("art", {}).get("routes", {}).items() if edges else ():
        assert edges is not None
        kinds = [kind for kind, n in deck.numbers.items() if letter in "".join(edges.values[n])]
        lanes = sorted({lane for n in deck.numbers.values() for lane in edges.values[n] if letter in lane})
        if kinds:
            test = any_of(f"{lane!r} in piece.edges" for lane in lanes)
            yield Word(spelt(name), "route", str(name), test=test)
            for other in ("railway", "railroad") if name == "rail" else ():
                yield Word(other, "route", str(name), test=test)


def _of_table(book: Mapping[str, Any], roles: Roles) -> Iterator[Word]:
    for ending in book.get("endings", ()):
        moment = {"when": "game_ends", "ending": str(ending["id"])}
        yield Word(spelt(ending["id"]), "moment", spelt(ending["id"]), moment=moment)
    for role, names in _ZONES.items():
        if zone := roles.get(role):
            yield from (Word(name, "zone", role) for name in (*names, spelt(zone)))
    board = book["zones"][zone] if (zone := roles.get("board")) else {}
    if "width" in board and "height" in board:
        across, down = f"({board['width']})", f"({board['height']})"
        side, end = f"cell.x in [0, {across} - 1]", f"cell.y in [0, {down} - 1]"
        middle = f"abs(2 * cell.x + 1 - {across}) <= 1 and abs(2 * cell.y + 1 - {down}) <= 1"
        yield Word("corner", "place", "corner", test=f"{side} and {end}")
        for name in ("edge", "side"):
            yield Word(name, "place", "edge", test=f"({side}) != ({end})")
        for name in ("centre", "center", "middle"):
            yield Word(name, "place", "centre", test=middle)


def _declared(words: Mapping[str, Any]) -> Iterator[Word]:
    for written, node in words.items():
        main = spelt(written)
        sorts: tuple[Sort, ...] = ("piece", "place", "state", "player")
        if sort := next((sort for sort in sorts if sort in node), None):
            word = Word(main, sort, main, test=str(node[sort]))
        elif "zone" in node:
            word = Word(main, "zone", str(node["zone"]))
        elif "moment" in node:
            moment = {key: str(node[key]) for key in ("each", "ending") if key in node}
            word = Word(main, "moment", main, moment={"when": str(node["moment"]), **moment})
        else:
            continue
        yield from (replace(word, name=spelt(name)) for name in (written, *node.get("also", ())))
