"""A rule's words with their blanks filled in, for each reader as far as that reader may know."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.deck import Deck
from turnout.core.runtime.layout import Holder, pieces_in
from turnout.core.runtime.types import Type

_LISTED = 12


class Blank(NamedTuple):
    """A `{placeholder}`.

    `holders` are the hidden zones and vars that it reads, and `choices` the move's choices.
    """

    type: Type
    holders: tuple[Holder | None, ...] = ()
    choices: tuple[str, ...] = ()
    countable: bool = False  # anyone may know how many pieces it lists
    moved: bool = False


class Sentence(NamedTuple):
    """Its function gives a (value, owners) pair for each blank, an owner for each of its holders."""

    parts: tuple[str | Blank, ...]


class Filled(msgspec.Struct, gc=False):
    """Part of a sentence: what those in the audience read, and what the others do."""

    shown: str
    hidden: str
    audience: int
    choices: tuple[str, ...] = ()


Spoken = tuple[Sentence, Callable[..., Any], tuple[Any, ...]]


def joined(items: Sequence[str]) -> str:
    if len(items) > _LISTED:
        return f"{', '.join(items[:_LISTED])} and {len(items) - _LISTED} more"
    return series(items)


def series(items: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), items[-1]])) if items else "nothing"


def spaced(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def in_words(type: Type, value: Any, deck: Deck) -> str:
    if value is None:
        return "none"
    if type.name == "piece":
        return str(deck.names[value])
    if type.name == "list" or type.item:
        items = pieces_in(value) if type.is_zone else value
        if len(items) == 1:
            return in_words(type.element, items[0], deck)
        words = [in_words(type.element, item, deck) for item in items[: _LISTED + 1]]
        return joined(words + [""] * (len(items) - len(words)))
    if type.name == "seat":
        return f"Seat {value}"
    if type.name == "bool":
        return "yes" if value else "no"
    return str(coordinates(value) if type.name == "cell" else value)


def concealed(blank: Blank, value: Any, deck: Deck) -> str:
    if blank.type.name == "piece":
        return deck.counted(1)
    if blank.type.element.name == "piece":
        return deck.counted(len(value)) if blank.countable else f"some {deck.plural}"
    return "something"
