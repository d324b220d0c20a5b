"""Parses YAML as people type it: what has one meaning is accepted, and the rest is explained."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import yaml

from turnout.core import limits
from turnout.core.errors import Problem, RulebookError
from turnout.core.nodes import Position, Source
from turnout.core.reading.builder import Builder
from turnout.core.reading.loose_values import hide_loose_values
from turnout.core.reading.report import Report, refusal

_TAB_WIDTHS = (2, 4, 8)
_ATTEMPTS = 20
_TAB_INDENT = re.compile(r"^ *-?\t[ \t]*(?:-[ \t]+)?", re.MULTILINE)
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)
_CURLY_QUOTED = r"(?:^|[:,\[{-]) {0,40}([“”„][^“”„\"]{0,2000}[“”]|‘[^‘']{0,2000}?’)(?= {0,40}(?:$|[,:\]}#]))"


class Parsed(NamedTuple):
    root: Any
    weight: int  # what reading it cost, in nodes
    problems: list[Problem]  # those that reading could go on past


def parse(source: Source) -> Parsed:
    if (start := f"\n{source.text}".find("\n%TAG")) >= 0:
        raise refusal(
            Position(source, source.text.count("\n", 0, start) + 1), "Rule files have no YAML tags."
        )
    if "\t" in source.text and (tab := _TAB_INDENT.search(source.text)):
        return _parse_with_tabs(source, source.text.count("\n", 0, tab.start()) + 1)
    return _parse(source, _ATTEMPTS)


def _parse_with_tabs(source: Source, line: int) -> Parsed:
    """Tabs are accepted when every usual width that makes sense of the file makes the same sense."""
    readings: list[Parsed] = []
    problems: tuple[Problem, ...] = ()
    for width in _TAB_WIDTHS:
        try:
            readings.append(_parse(Source(source.name, _expand_tabs(source.text, width)), 2))
        except RulebookError as error:
            problems = problems or error.problems
    if readings and all(_unspaced(each.root) == _unspaced(readings[0].root) for each in readings[1:]):
        return readings[0]._replace(
            weight=max(readings[0].weight, sum(each.weight for each in readings) // 2)
        )
    message = "This line is indented with a tab, and it is not clear how far. Indent with spaces instead."
    raise RulebookError([Problem.at(Position(source, line), message), *(() if readings else problems)])


def _unspaced(node: Any) -> Any:
    """Inside a block of text, a tab's width changes only the spacing."""
    if isinstance(node, dict):
        return {key: _unspaced(value) for key, value in node.items()}
    if isinstance(node, list):
        return [_unspaced(item) for item in node]
    return " ".join(node.split()) if isinstance(node, str) else node


def _expand_tabs(text: str, width: int) -> str:
    return _TAB_INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


def _parse(source: Source, attempts: int) -> Parsed:
    """Parses again after each slip that can be mended, so that one run finds them all."""
    lines = _SURROGATE_PAIR.sub(_one_escape, source.text).split("\n")
    curly = _curly_quotes(lines)
    report = Report()
    explained: set[int] = set()
    work, is_yaml = 0, True
    while True:
        text = "\n".join(_straightened(line, curly.get(n)) for n, line in enumerate(lines))
        text, cost = (text, 0) if is_yaml else hide_loose_values(text)
        builder = Builder(source, text, explained)
        failure = None
        try:
            root = builder.document()
        except yaml.MarkedYAMLError as error:
            failure = error
        except (yaml.YAMLError, ValueError, OverflowError):
            raise report.fatal(Position(source), "This file cannot be read as YAML.") from None
        work += cost + builder.nodes + len(source.text) // 25
        if is_yaml and (failure or builder.report.problems):
            is_yaml = False  # only now, so that sound YAML always means what it does to any other reader
            continue
        attempts -= 1
        spent = attempts <= 0 or work > limits.NODES
        if failure is None:
            # Curly quotes that turned out to be inside a sentence belong to it.
            opening = {n: [s for s in spans if (n, s[0]) in builder.quoted_at] for n, spans in curly.items()}
            if opening == curly:
                report.extend(builder.report.problems)
                return Parsed(root, work, report.problems)
            curly = {} if spent else opening
        elif failure.problem_mark and curly.pop(failure.problem_mark.line, None):
            curly = {} if spent else curly
        else:
            from turnout.core.reading.syntax_errors import explain  # only mistakes pay for it

            slip = explain(failure, lines)
            report.add(Position(source, slip.line + 1, slip.column + 1), slip.message)
            if spent or slip.mended in (None, lines[slip.line]):
                report.extend(builder.report.problems)
                raise report.error()
            lines[slip.line] = slip.mended or ""
            explained.add(slip.line)


def _one_escape(pair: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, and YAML as one."""
    return f"\\U{0x10000 + ((int(pair[1], 16) & 0x3FF) << 10) + (int(pair[2], 16) & 0x3FF):08X}"


def _curly_quotes(lines: list[str]) -> dict[int, list[tuple[int, int]]]:
    """By line, the spans in curly quotes that stand where a whole value could."""
    return {
        number: [
            found.span(1)
            for found in re.finditer(_CURLY_QUOTED, line)
            if _could_be_a_value(line[: found.start(1)], line[found.end(1) :].strip())
        ]
        for number, line in enumerate(lines)
        if len(line) < 4_000 and ("”" in line or "“" in line or "’" in line)
    }


def _could_be_a_value(before: str, after: str) -> bool:
    in_brackets = "{" in before or "[" in before
    return before.count('"') % 2 == 0 and (in_brackets or after == "," or not after.startswith(","))


def _straightened(line: str, spans: list[tuple[int, int]] | None) -> str:
    for start, end in spans or ():
        mark = "'" if line[start] in "‘’" else '"'
        line = f"{line[:start]}{mark}{line[start + 1 : end - 1]}{mark}{line[end:]}"
    return line
