"""What a player would call one game's pieces, zones and vars."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container
from functools import cached_property
from typing import Any

from turnout.core.language.rulebook import Rulebook
from turnout.core.language.types import Type
from turnout.core.messages import spaced, with_article

_NOUNS = {"seat": "player", "cell": "space", "int": "number", "pile": "pile", "grid": "grid", "list": "group"}
_PLACES = ("hand", "stock", "trick", "deck", "stack", "pile", "line", "row", "market", "box", "bag", "table")
_FEW_SORTS, _MOST_VALUES = 3, 30
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


def words_in(text: str) -> set[str]:
    """In lower case and without a last s, so that "Eights" is found from "eight"."""
    return {word.removesuffix("s") for word in _WORD.findall(text.lower())}


class Nouns:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._deck = book, book.deck
        self._sorts: dict[tuple[str, Any], str | None] = {}

    def of(self, type: Type) -> str:
        return self._deck.noun if type.name == "piece" else _NOUNS.get(type.name, "one")

    def several(self, type: Type) -> str:
        return self._deck.plural if type.name == "piece" else f"{self.of(type)}s"

    def kind(self, piece: int) -> str:
        name = str(self._deck.names[piece])
        return with_article(name, "the" if self._deck.counts[piece] == 1 else "a")

    def zone(self, name: str) -> str:
        zone, words = self._book.zones.get(name), spaced(name)
        return words if (zone and zone.is_grid) or words.endswith((*_PLACES, "yard")) else f"{words} pile"

    def var(self, name: str, type: Type) -> str:
        words = spaced(name)
        counts = type.name == "int" and words.split()[0].endswith("s") and not words.endswith(("ss", "us"))
        return f"number of {words}" if counts else words

    @cached_property
    def _kinds_by_word(self) -> dict[str, set[int]]:
        kinds: dict[str, set[int]] = defaultdict(set)
        for piece, name in enumerate(self._deck.names):
            for word in _WORD.findall(name):
                kinds[word].add(piece)
        return kinds

    @cached_property
    def piece_words(self) -> set[str]:
        """The words that tell some pieces from others."""
        return words_in(" ".join(self._kinds_by_word)) - {"of", "to", "a", "an", "the", self._deck.noun}

    def sort(self, attribute: str, value: Any) -> str | None:
        """ "An eight" or "a red card", if the names of just the kinds with this value share a word."""
        if (attribute, value) not in self._sorts:
            self._sorts[attribute, value] = self._sort(attribute, value)
        return self._sorts[attribute, value]

    def kinds_with(self, attribute: str, values: Container[Any]) -> frozenset[int]:
        return frozenset(
            n for n, held in enumerate(self._deck.attributes[attribute].values) if n and held in values
        )

    @cached_property
    def _named_sorts(self) -> list[tuple[frozenset[int], str]]:
        """The largest first."""
        pairs = [
            (name, value)
            for name, attribute in self._deck.attributes.items()
            if len(values := set(attribute.values) - {None}) <= _MOST_VALUES and attribute.type.name != "list"
            for value in sorted(values)
        ]
        found = [(self.kinds_with(name, [value]), self.sort(name, value)) for name, value in pairs]
        return sorted(((kinds, sort) for kinds, sort in found if sort), key=lambda pair: -len(pair[0]))

    def sorts_of(self, kinds: frozenset[int]) -> list[str] | None:
        """A few names that between them cover just these kinds."""
        left, names = set(kinds), []
        for covered, sort in self._named_sorts:
            if covered <= kinds and covered & left:
                left -= covered
                names.append(sort)
        return [*names, *map(self.kind, sorted(left))] if len(names) + len(left) <= _FEW_SORTS + 1 else None

    def sorts_with(self, attribute: str) -> list[str]:
        """The sorts of piece that have it at all, if they are few and each has a name."""
        values = dict.fromkeys(
            value for value in self._deck.attributes[attribute].values if value is not None
        )
        sorts = [self.sort(attribute, value) for value in values] if len(values) <= _FEW_SORTS else []
        return [sort for sort in sorts if sort] if all(sorts) else []

    def _sort(self, attribute: str, value: Any) -> str | None:
        kinds = self.kinds_with(attribute, [value])
        name = self._deck.names[min(kinds)] if kinds else ""
        shared = [word for word in _WORD.finditer(name) if self._kinds_by_word[word[0]] == kinds]
        shared.sort(key=lambda word: spaced(word[0]) != spaced(str(value)))
        if not shared or (len(kinds) == 1 and spaced(shared[0][0]) != spaced(str(value))):
            return None
        word, before, after = shared[0][0], name[: shared[0].start()], name[shared[0].end() :]
        if before.endswith(" of "):
            return with_article(word.removesuffix("s"))
        is_noun = not after or after.startswith(" of ")
        return with_article(word if is_noun else f"{word} {self._deck.noun}")
