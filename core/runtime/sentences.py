"""A rule's words with their blanks filled in, for each reader as far as that reader may know."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from turnout.core.language.deck import Deck
from turnout.core.language.types import Type
from turnout.core.messages import (
    LISTED,
    Value,
    Wording,
    escaped,
    hidden_value,
    id_for,
    list_value,
    number_value,
    seat_value,
    with_article,
    word_value,
    wording,
)
from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.layout import Layout, pieces_in

_THREE_BY_THREE = (
    ("top left", "top middle", "top right"),
    ("middle left", "centre", "middle right"),
    ("bottom left", "bottom middle", "bottom right"),
)
_ARTICLE = re.compile(r"(?<![^ ])(?:[Tt]he|[Aa]n?) $")
_HOLES = {"int": "number", "bool": "flag", "text": "word"}


class Blank(NamedTuple):
    """A `{placeholder}`. One that is said `aloud` is never veiled."""

    type: Type
    aloud: bool = False
    name: str = ""
    article: str = ""  # in "draws the {moved}" it belongs to each piece, and goes with it under a veil


class Sentence(NamedTuple):
    """Its function takes a state, which blank to fill, the pieces moved, and the locals that it needs."""

    wording: Wording
    blanks: tuple[Blank, ...]
    is_silence: bool


def sentence_of(written: Iterable[str | Blank]) -> Sentence:
    """Blanks are named for their types: `seat`, then `seat2`."""
    parts, named = list[str | Blank](), Counter[str]()
    for part in written:
        if isinstance(part, str):
            parts.append(escaped(part))
            continue
        name = "pieces" if part.type.element.name == "piece" else _HOLES.get(part.type.name, part.type.name)
        named[name] += 1
        words = parts[-1] if parts and name.startswith("piece") else None
        if isinstance(words, str) and (found := _ARTICLE.search(words, len(words) - 4)):
            parts[-1], part = words[: found.start()], part._replace(article=found[0].rstrip())
        parts.append(part._replace(name=name if named[name] == 1 else f"{name}{named[name]}"))
    template = "".join(part if isinstance(part, str) else f"{{{part.name}}}" for part in parts)
    blanks = tuple(part for part in parts if isinstance(part, Blank))
    return Sentence(wording(id_for(template), template), blanks, not parts)


Spoken = tuple[Sentence, Callable[..., Any], tuple[Any, ...]]


class Values:
    """Makes a message's values from the engine's small integers."""

    def __init__(self, deck: Deck, layout: Layout) -> None:
        self._deck = deck
        self._names: dict[tuple[int, str], str] = {}  # by kind and article
        sizes = {(zone.frame.width, zone.frame.height) for zone in layout.zones.values() if zone.frame}
        self._squares_have_names = sizes == {(3, 3)}

    def of(self, type: Type, value: Any, article: str = "") -> Value:
        """`article` goes before the name of each piece."""
        if value is None:
            return {"type": "none", "value": None, "text": "none"}
        name = type.name
        if name == "seat":
            return seat_value(value)
        if name == "piece":
            return self._kind(value, article)
        if name == "list" or type.item:
            items, element = pieces_in(value) if type.is_zone else value, type.element
            return list_value([self.of(element, item, article) for item in items[:LISTED]], len(items))
        if name == "bool":
            return {"type": "flag", "value": bool(value), "text": "yes" if value else "no"}
        if name == "cell":
            return self._cell(value)
        return number_value(value) if name == "int" else word_value(str(value))

    def _kind(self, piece: int, article: str) -> Value:
        if not piece:
            return {"type": "none", "value": None, "text": "none"}
        key = int(piece), article
        if (text := self._names.get(key)) is None:
            name = str(self._deck.names[piece])
            text = self._names[key] = with_article(name, article) if article else name
        return {"type": "kind", "value": self._deck.kinds[piece], "text": text}

    def _cell(self, cell: int) -> Value:
        x, y = coordinates(cell)
        named = self._squares_have_names and 0 <= x < 3 and 0 <= y < 3
        text = f"the {_THREE_BY_THREE[y][x]} square" if named else f"[{x}, {y}]"
        return {"type": "cell", "value": [x, y], "text": text}

    def counted(self, count: int) -> Value:
        return {"type": "count", "value": count, "text": self._deck.counted(count)}

    def concealed(self, type: Type, count: int | None) -> Value:
        """`count` is how many pieces a list has, if anyone may know that."""
        if type.name == "piece":
            return self.counted(1)
        if type.element.name == "piece":
            return hidden_value(f"some {self._deck.plural}") if count is None else self.counted(count)
        return hidden_value()
