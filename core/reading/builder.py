"""Builds nodes from YAML's parser events. Every scalar stays text until a schema says what it is."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import yaml

from turnout.core import limits
from turnout.core.nodes import Map, Position, Seq, Source, Text, position_of
from turnout.core.reading.file_text import UNPRINTABLE
from turnout.core.reading.loose_values import SHOW
from turnout.core.reading.report import Report, quote
from turnout.core.reading.trees import BROKEN

TOO_DEEP = f"This is nested too deeply: the limit is {limits.NESTING} levels."
NEVER_CLOSED = "The quote that opens here is never closed."

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_EXPANDED_CHARACTERS = 2 * limits.FILE_BYTES
_ENTRY = re.compile(r"( *)(?:- +)*[\w-]+:(?!\S)")


# The schema decides a value's type, so these say nothing new.
_HARMLESS_TAGS = {
    None,
    *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")),
}


class Scalar(Text):
    """A scalar as typed. `comment` is the rest of its line when a `#` cut it short."""

    comment: str = ""
    loose: bool = False  # YAML would not have read it without quotes


class Braces(Map):
    """A mapping with no colons in it, such as `{me}`, which is a placeholder where words are expected."""

    as_words: Scalar


@dataclass
class _Anchored:
    node: Any
    nodes: int
    characters: int
    depth: int


class Builder:
    """Reads `text`, which is the source's text or a mended copy with every character in the same place.

    `explained` are the lines, from 0, whose mending has been reported as a problem already.
    """

    def __init__(self, source: Source, text: str, explained: Container[int]) -> None:
        self.report = Report()
        self.nodes = 0
        self.quoted_at: set[tuple[int, int]] = set()
        self._source = source
        self._explained = explained
        self._lines = source.text.split("\n")
        self._parser = _Parser(text)
        self._anchors: dict[str, _Anchored] = {}
        self._characters = 0
        self._deepest = 0
        self._end: Any = None  # of the last scalar

    def document(self) -> Any:
        """The file's one document, or None. Raises YAML's own errors, and RulebookError past a limit."""
        root = None
        while not isinstance(event := self._parser.get_event(), yaml.StreamEndEvent):
            if isinstance(event, yaml.DocumentStartEvent):
                self._count(event, 1, 0, 0)
                node = self._node(self._parser.get_event(), 1)
                if node == "":
                    continue
                if root is not None:
                    message = "A second document starts here, after '---'. Give it a file of its own."
                    raise self.report.fatal(self._position(event), message)
                root = node
        return root

    def _position(self, event: Any) -> Position:
        return Position(self._source, event.start_mark.line + 1, event.start_mark.column + 1)

    def _count(self, event: Any, nodes: int, characters: int, depth: int) -> None:
        self.nodes += nodes
        self._characters += characters
        if depth > self._deepest:
            self._deepest = depth
        if depth > limits.NESTING:
            message = TOO_DEEP
        elif self.nodes > limits.NODES:
            message = (
                f"This file holds too much: the limit is {limits.NODES:,} values, counting aliases in full."
            )
        elif self._characters > _EXPANDED_CHARACTERS:
            message = f"Aliases make this file too large: the limit is {_EXPANDED_CHARACTERS // 1024} KB."
        else:
            return
        raise self.report.fatal(self._position(event), message)

    def _node(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if _is_tagged(event):
            message = "YAML takes a value that starts with '!' for a tag, which rule files do not have."
            self.report.add(
                self._position(event), f"{message} Write 'not' in a condition, or put words in quotes."
            )
        if event.anchor is None:
            return self._content(event, depth)
        nodes, characters, deepest = self.nodes, self._characters, self._deepest
        self._deepest = depth
        node = self._content(event, depth)
        size = (self.nodes - nodes, self._characters - characters, self._deepest - depth)
        self._anchors[event.anchor] = _Anchored(node, *size)
        self._deepest = max(deepest, self._deepest)
        return node

    def _content(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            self._count(event, 1, len(event.value), depth)
            return self._scalar(event)
        self._count(event, 1, 0, depth)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(event, depth)
        items = Seq()
        items.position = self._position(event)
        while not isinstance(event := self._parser.get_event(), yaml.SequenceEndEvent):
            items.append(self._node(event, depth + 1))
        return items

    def _alias(self, event: Any, depth: int) -> Any:
        anchored = self._anchors.get(event.anchor)
        if anchored is None:
            raise yaml.MarkedYAMLError(None, None, "undefined alias", event.start_mark, f"*{event.anchor}")
        self._count(event, anchored.nodes, anchored.characters, depth + anchored.depth)
        self._end = event.end_mark
        return anchored.node

    def _scalar(self, event: Any) -> Scalar:
        value, style = event.value, event.style
        line, column = event.start_mark.line, event.start_mark.column
        self._end = end = event.end_mark
        if style in ("'", '"'):
            self.quoted_at.add((line, column))
            column += 1
            if UNPRINTABLE.search(value):
                message = (
                    "A backslash here makes an invisible character. Write it twice, or use single quotes."
                )
                self.report.add(self._position(event), message)
                value = UNPRINTABLE.sub("?", value)
        elif style and value.strip():
            line = next((n for n in range(line + 1, len(self._lines)) if self._lines[n].strip()), line)
            column = len(self._lines[line]) - len(self._lines[line].lstrip())
        scalar = Scalar(value if value.isascii() else value.translate(SHOW))
        scalar.position = Position(self._source, line + 1, column + 1)
        if style:
            scalar.quoted = True
            return scalar
        if scalar != value and line not in self._explained:
            scalar.loose = True
        return self._with_comment(scalar, end)

    def _with_comment(self, scalar: Scalar, end: Any) -> Scalar:
        if (rest := self._after(end)).lstrip().startswith("#"):
            scalar.comment = rest
        return scalar

    def _after(self, mark: Any) -> str:
        return self._lines[mark.line][mark.column : mark.column + 80] if mark.line < len(self._lines) else ""

    def _mapping(self, start: Any, depth: int) -> Map:
        mapping = Map()
        mapping.position = self._position(start)
        keys: dict[str, Text] = {}
        inherited: list[Any] = []
        last: Text | None = None
        has_colon = False
        while not isinstance(event := self._parser.get_event(), yaml.MappingEndEvent):
            key = self._node(event, depth + 1)
            bare = (
                start.flow_style
                and isinstance(key, Text)
                and not self._after(self._end).lstrip().startswith(":")
            )
            has_colon = has_colon or not bare
            value = self._node(first := self._parser.get_event(), depth + 1)
            if not start.flow_style and self._swallows_entries(first, event.start_mark.column):
                self.report.add(self._position(first), NEVER_CLOSED)
            if value == "" and _is_tagged(first):
                value = BROKEN  # the tag, which has been reported, was all that there was of it
            if not isinstance(key, Text):
                message = (
                    "YAML takes the brackets here for a list or a mapping. Put the whole value in quotes."
                )
                self.report.add(key, message)
            elif bare and value == "" and last is not None and _is_unquoted(mapping[last]):
                mapping[last] = self._rejoined(last, mapping[last], key)
            elif key == "<<" and not key.quoted and value is not BROKEN:
                inherited += value if isinstance(value, list) else [value]
            elif key in keys:
                line = keys[key].position.line
                cure = "Put all the items under one" if isinstance(value, list) else "Keep one"
                self.report.add(
                    key, f"{quote(key)} is written twice, here and on line {line}. {cure} of them."
                )
            else:
                keys[key] = last = key
                mapping[key] = value
        for other in inherited:
            if isinstance(other, dict):
                mapping.update({key: value for key, value in other.items() if key not in mapping})
            else:
                self.report.add(
                    position_of(other), "'<<' copies the entries of a mapping, and this is not one."
                )
        return (
            mapping if has_colon or not mapping else self._braces(mapping, start.start_mark, event.end_mark)
        )

    def _braces(self, mapping: Map, start: Any, end: Any) -> Map:
        if start.line != end.line:
            return mapping
        words = Scalar(self._lines[start.line][start.column : end.column])
        braces = Braces(mapping)
        braces.position = words.position = mapping.position
        braces.as_words = self._with_comment(words, end)
        return braces

    def _swallows_entries(self, event: Any, column: int) -> bool:
        """Whether a quote left open has run on, over what follows its own entry, to some other quote."""
        if getattr(event, "style", None) not in ("'", '"'):
            return False
        later = self._lines[event.start_mark.line + 1 : event.end_mark.line + 1]
        return any((entry := _ENTRY.match(line)) and len(entry[1]) <= column for line in later)

    def _rejoined(self, key: Text, value: Text, rest: Text) -> Scalar:
        """Inside { }, YAML ends a value at any comma. Only in round brackets is the intent beyond doubt."""
        if len(value) > limits.EXPRESSION_CHARACTERS:
            raise self.report.fatal(value.position, "Inside { }, a value with commas must be in quotes.")
        if value.count("(") <= value.count(")"):
            self.report.add(
                value.position,
                f"Inside {{ }} a comma ends a value, so {quote(key)} stops short at its first one. "
                "Put the whole value in quotes or, if a new keyword follows the comma, give that its colon.",
            )
        here, there = value.position, rest.position
        touching = here.line == there.line and there.column == here.column + len(value) + 1
        joined = Scalar(f"{value}{',' if touching else ', '}{rest}")
        joined.position = here
        return joined


def _is_tagged(event: Any) -> bool:
    return getattr(event, "tag", None) not in _HARMLESS_TAGS


def _is_unquoted(node: object) -> bool:
    return isinstance(node, Text) and not node.quoted and node != ""
