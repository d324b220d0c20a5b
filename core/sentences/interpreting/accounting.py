"""The proof that nothing was dropped: change any piece, number or condition, and the meaning must change."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from turnout.core.sentences.clauses import IT, Frame, Predicate
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import At, Flag, Pieces

_NUMBERS = ("amount", "to", "usual", "number", "value", "count")


def variations(game: Lexicon, value: Any, name: str = "") -> Iterator[Any]:
    """The same clauses with one thing changed, for each thing that must matter."""
    if isinstance(value, Pieces):
        if value not in (IT, game.everything) and not value.traits:
            yield game.everything - value
    elif isinstance(value, At | Flag):
        yield replace(value, holds=not value.holds)
    elif isinstance(value, Predicate) and value.mood == "not" and value.deed.verb == "miss":
        return
    elif type(value) is int and name in _NUMBERS:
        yield value + 13
    elif isinstance(value, tuple):
        for place, item in enumerate(value):
            yield from ((*value[:place], each, *value[place + 1 :]) for each in variations(game, item))
    elif isinstance(value, Frame) and value.word == "even if":
        return  # it says that its condition does not matter
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        for field, item in vars(value).items():
            yield from (replace(value, **{field: each}) for each in variations(game, item, field))
