"""Finds loose values: those that lack the quotes that YAML wants, such as `say: {me} draws.`

Their punctuation is hidden behind stand-ins, so that YAML reads each as one scalar with every character in
its place. Whether that is what was meant depends on the keyword, and is for `doubts` to say.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from turnout.core import limits

_PUNCTUATION = ":,[]{}'\"*&!|>%@`?-"
HIDE = {ord(mark): 0xFDD0 + index for index, mark in enumerate(_PUNCTUATION)}
SHOW = {hidden: mark for mark, hidden in HIDE.items()}

COLON = re.compile(r":(?!\S)")
_STEPS = 4 * limits.NODES  # a file with more lines and marks than this is past the limit on values anyway

_LINE = re.compile(r"^( *)(?=[^\s#])", re.MULTILINE)
_HEAD = re.compile(
    r"""(?P<dashes>(?:-(?:[ \t]+|$))*)
    (?P<key>(?:(?:[\w$<](?:[^\n:\#]|:(?=\S)){0,200}|"[^"\n]{0,200}"[ ]?|'[^'\n]{0,200}'[ ]?):(?:[ \t]+|$))?)
    (?:&[\w-]+(?:[ \t]+|$))?""",
    re.MULTILINE | re.VERBOSE,
)
# A line that is, or may be, an entry or an item of its own.
_STRUCTURE = re.compile(r"\n[ \t]*(?:- |[\w-]+(?: [\w-]+)?(?:\([\w, ]*\))? ?:(?!\S))")
_COMMENT = re.compile(r"#(?<=\s#)")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^']|''|(?<=\w)'(?=\w))*'(?!['\w])""", re.DOTALL)
_APOSTROPHE = re.compile(r"'(?<=\w')(?=\w)")
_ODD_START = re.compile(r"[%@`,\]}]|[-?:](?!\S)|&(?![\w-])|!+(?!\S)|\*(?![\w-]+\s*$)")
_ENTRIES = re.compile(r"""\{\s*["']?[\w -]{1,80}["']?:|\[\s*\{""")
_FLOW_MARK = re.compile(r"[][{}(),]|:(?![^\s,\[\]{}])|(?<=[\"']):|(?<=\s)#.*")
_BLANK = re.compile(r"(?:\s|(?<=\s)#.*|&[\w-]+\s)*")  # and anchors
_NEEDS_HIDING = re.compile(r"[][{}]|:(?!\S)")


@dataclass
class _Bracket:
    """One that is open, and the entry or item that is being read in it."""

    mark: str
    start: int
    key: int | None = None
    round_brackets: int = 0
    closed: int | None = None  # where the quotes or brackets that the value starts with end


def hide_loose_values(text: str) -> tuple[str, int]:
    """The text with stand-ins, and what finding them cost, in nodes. It takes one pass."""
    finder = _Finder(text)
    pieces, done = [], 0
    for start, end in finder.spans():
        pieces += [text[done:start], text[start:end].translate(HIDE)]
        done = end
    return "".join([*pieces, text[done:]]), finder.steps // 4


class _Finder:
    def __init__(self, text: str) -> None:
        self.steps = 0
        self._text = text
        self._spans: list[tuple[int, int]] = []
        self._anchors = set(re.findall(r"&([\w-]+)", text))

    def spans(self) -> list[tuple[int, int]]:
        text, at, column = self._text, 0, -1
        while (line := _LINE.search(text, at)) and self._step():
            head = _HEAD.match(text, line.end())
            assert head is not None
            if head["key"]:
                column = head.start("key") - line.start()
            elif head["dashes"]:
                column = line.end() + head["dashes"].rindex("-") - line.start()
            at = head.end()
            first = text[at : at + 1]
            if first.strip() and first != "#" and (head["key"] or first in "[{'\"|>"):
                end = self._end_of_value(at, column)
                self._block_value(at, end)
                at = end
            at = max(at, line.start() + 1)
        return self._spans

    def _step(self) -> bool:
        self.steps += 1
        return self.steps <= _STEPS

    def _end_of_value(self, start: int, column: int) -> int:
        """A value goes on over the lines that are indented further than its key, or that close a bracket."""
        while (line := _LINE.search(self._text, start + 1)) and self._step():
            if len(line[1]) <= column and self._text[line.end()] not in "]}":
                return line.start() - 1
            start = line.end()
        return len(self._text)

    def _block_value(self, start: int, end: int) -> None:
        text, closed = self._text, None
        if text[start] in "|>":
            return
        if text[start] in "[{'\"":
            closed = self._flow(start, end) if text[start] in "[{" else self._quoted(start, end)
            if closed is None:
                return
        if structure := _STRUCTURE.search(text, closed or start, end):
            if COLON.search(text, closed or start, structure.start()):
                return  # more likely the first entry of a mapping, begun a line too soon
            end = structure.start()
        if comment := _COMMENT.search(text, closed or start, end):
            end = comment.start()
        if self._goes_on(start, closed, end) if closed else self._is_odd(start, end, COLON):
            self._hide(start, end)

    def _quoted(self, start: int, end: int) -> int | None:
        """Where the quotes close. One between two letters is an apostrophe, and closes nothing."""
        found = _QUOTED.match(self._text, start, end)
        if found and found[0][0] == "'":
            self._spans += [each.span() for each in _APOSTROPHE.finditer(self._text, start, found.end())]
        return found.end() if found else None

    def _flow(self, start: int, end: int) -> int | None:
        """Where the bracket at `start` closes. Loose values inside it are noted on the way."""
        text, at = self._text, start
        brackets: list[_Bracket] = []
        while (found := _FLOW_MARK.search(text, at, end)) and self._step():
            mark, at = found[0], found.end()
            if mark in "[{":
                if len(brackets) > limits.NESTING:
                    return None
                brackets.append(_Bracket(mark, at))
            inner = brackets[-1]
            if mark in "]}":
                self._flow_value(brackets.pop(), found.start())
                if not brackets:
                    return at
                brackets[-1].closed = brackets[-1].closed or at
                continue
            if mark in "()":
                inner.round_brackets += 1 if mark == "(" else -1
                continue
            if mark == "," and inner.round_brackets <= 0:
                self._flow_value(inner, found.start())
                inner.key, inner.round_brackets = None, 0
            elif mark == ":" and inner.key is None and inner.round_brackets <= 0:
                inner.key = inner.start
            elif mark not in "[{":
                continue
            inner.start = at = self._past_blanks(at, end)
            inner.closed = None
            if text.startswith(("'", '"'), at, end):
                inner.closed = self._quoted(at, end)
                if inner.closed is None:
                    return None
                at = inner.closed
        return None

    def _flow_value(self, bracket: _Bracket, end: int) -> None:
        text, start = self._text, bracket.start
        if start >= end or bracket.round_brackets > 0 or _COMMENT.search(text, start, end):
            return
        # Between lines, between items and in JSON, what is missing is far more likely a comma.
        if _STRUCTURE.search(text, start, end) or (bracket.key is not None and text[bracket.key] in "'\""):
            return
        if text[start] not in "[{'\"":
            is_loose = text[start:end].strip() != "-" and self._is_odd(start, end, _NEEDS_HIDING)
        else:
            is_loose = bracket.key is not None and self._goes_on(start, bracket.closed or end, end)
        if is_loose:
            self._hide(start, end)

    def _past_blanks(self, start: int, end: int) -> int:
        blanks = _BLANK.match(self._text, start, end)
        return blanks.end() if blanks else start

    def _goes_on(self, start: int, closed: int, end: int) -> bool:
        """Whether words follow the opening quotes or brackets, rather than a stray comma or bracket."""
        return bool(self._text[closed:end].strip(" \t\n,]}")) and not _ENTRIES.match(self._text, start, end)

    def _is_odd(self, start: int, end: int, marks: re.Pattern[str]) -> bool:
        """Whether a value that starts with no quote or bracket has something that YAML trips on."""
        if _ODD_START.match(self._text, start, end):
            alias = re.match(r"\*([\w-]+)", self._text[start:end])
            return not (alias and alias[1] in self._anchors)
        return self._text[start] not in "*!&|>" and bool(marks.search(self._text, start, end))

    def _hide(self, start: int, end: int) -> None:
        while self._spans and self._spans[-1][0] >= start:
            self._spans.pop()
        self._spans.append((start, end))
