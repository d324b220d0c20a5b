"""Rule files in memory: ordinary text, lists and mappings that remember where they were written."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

_FURTHEST_OFFSET = 5_000  # finding a character means walking all those before it


class Source(NamedTuple):
    """A rule file, or rule text that came some other way."""

    name: str
    text: str = ""


class Position(NamedTuple):
    """A place in a source. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1


NOWHERE = Position(Source("<rules>"))


class Text(str):
    """A scalar. Its position is that of its first character, inside any quotes."""

    position: Position = NOWHERE
    quoted: bool = False

    @classmethod
    def at(cls, value: str, position: Position, quoted: bool = False) -> Text:
        text = cls(value)
        text.position = position
        text.quoted = quoted
        return text


class Derived(Text):
    """Text that was made from what an author wrote, and whose mistakes are to be shown there."""

    sources: tuple[Text, ...] = ()

    @classmethod
    def of(cls, value: str, position: Position, sources: tuple[Text, ...]) -> Derived:
        text = cls(value)
        text.position, text.sources = position, sources
        return text

    def origin(self, offset: int) -> Position:
        """Where the author wrote the longest run of the words that start at `offset`."""
        ends = [word.end() for word in re.finditer(r"\w+", self[offset : offset + 80])]
        for end in reversed(ends[:4]):
            words = re.compile(rf"(?<!\w){re.escape(self[offset : offset + end])}(?!\w)")
            for source in self.sources:
                if found := words.search(source):
                    return locate(source, found.start())
        return self.position


class Seq(list[Any]):
    position: Position = NOWHERE


class Map(dict[str, Any]):
    """A mapping whose keys are `Text`, so that a number or a flag can be found by its key."""

    position: Position = NOWHERE


def position_of(node: object, key: str | None = None) -> Position:
    """Where a node was written, or where its entry `key` was."""
    if key is not None and isinstance(node, dict):
        for candidate in (node.get(key), *(written for written in node if written == key)):
            if (found := position_of(candidate)) is not NOWHERE:
                return found
    position: Position = getattr(node, "position", NOWHERE)
    return position


def plain(node: Any) -> Any:
    """The same data in built-in types, as JSON would hold it."""
    if isinstance(node, dict):
        return {str(key): plain(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return [plain(item) for item in node]
    return str(node) if isinstance(node, str) else node


def locate(text: str, offset: int) -> Position:
    """Where the character at `offset` of a scalar was written, across folded lines, quotes and escapes."""
    if isinstance(text, Derived):
        return text.origin(offset)
    start = position_of(text)
    source = start.source.text
    if not source or offset > _FURTHEST_OFFSET:
        return start
    lines = source.split("\n", start.line - 1)
    begin = index = len(source) - len(lines[-1]) + start.column - 1
    for character in text[: offset + 1].rstrip() if offset < len(text) else text:
        if character.isspace():
            continue
        found = source.find(character, index, index + 200)
        # What was rewritten, such as a curly quote, is not there to find.
        skipped = source[index:found] if found >= 0 else source[index : index + 200]
        if found < 0 or skipped.strip(" \t\n'\"\\-"):
            found = index + len(skipped) - len(skipped.lstrip())
            if character in "[],":
                continue
        index = found + 1
    index = max(begin, min(index, len(source)) - 1)
    return Position(
        start.source, start.line + source.count("\n", begin, index), index - source.rfind("\n", 0, index)
    )
