"""Rule files in memory: ordinary text, lists and mappings that remember where they were written."""

from __future__ import annotations

from typing import Any, NamedTuple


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
