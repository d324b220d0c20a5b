"""Turns a YAML syntax error into its likely cause and cure."""

from __future__ import annotations

import re
from typing import NamedTuple

import yaml

from turnout.core.reading.ambiguities import needs_quotes
from turnout.core.reading.builder import NEVER_CLOSED, TOO_DEEP
from turnout.core.reading.loose_values import HIDE
from turnout.core.reading.report import quote

_LONGEST_LINE = 2_000
_ENTRY = re.compile(r" *(?:- +)*(\w[\w -]*(?:\([\w, ]*\))?) *: +(?=\S)")
_INNER_KEY = re.compile(r"(?:^|[{,]) *([\w-]+) *: +(?=\S)")
_NO_SPACE = re.compile(r" *(?:- +)*([\w-]+):(?=[^\s/])")
_NO_SPACE_AFTER_DASH = re.compile(r" *-(?=[^\s\d-])")
_NO_KEYWORD = (
    "This line needs a keyword and a colon, more indentation if it goes on from above, "
    "or a '#' before it if it is a note."
)
_LINE_UP = (
    "Entries of one list or mapping must start in the same column, and what is inside them further right."
)


class Slip(NamedTuple):
    """Lines and columns count from 0. `mended` is a line with which parsing can go on."""

    line: int
    column: int
    message: str
    mended: str | None = None


def explain(error: yaml.MarkedYAMLError, lines: list[str]) -> Slip:
    line, column = _place(error.problem_mark, lines)
    opened = _place(error.context_mark or error.problem_mark, lines)
    said = f"{error.context or ''} {error.problem or ''}"
    if "escape" in said or "hexdecimal" in said:
        return Slip(
            line, column, "In double quotes a backslash is special. Write it twice, or use single quotes."
        )
    if slip := _foreign_start(line, lines[line]):
        return slip
    if "undefined alias" in said:
        message = f"{quote(error.note)} repeats something marked with '&', but nothing above is."
        return Slip(line, column, f"{message} If these are words, put them in quotes.")
    if "nesting" in said:
        return Slip(line, column, TOO_DEEP)
    if "quoted scalar" in said:
        return Slip(*opened, NEVER_CLOSED)
    if slip := _unclosed_quote(line, lines):
        return slip
    in_brackets = "flow" in said or "unexpected ':'" in said
    before = next((number for number in range(line - 1, -1, -1) if lines[number].strip()), line)
    for number in (opened[0], line) if "simple key" in said else (line, before):
        if slip := _missing_space(number, lines[number]) or _foreign_start(number, lines[number]):
            return slip
    if "simple key" in said:
        return Slip(*opened, _NO_KEYWORD)
    above = lines[before][:_LONGEST_LINE]
    if re.search("mapping values|document start", said) and re.fullmatch(r"\w[^:]*", above):
        return Slip(before, 0, _NO_KEYWORD)
    if len(text := lines[line]) <= _LONGEST_LINE:
        if slip := _inside_braces(line, column, text, opened) if in_brackets else None:
            return slip
        if slip := _begun_too_soon(line, lines) if "mapping values" in said else None:
            return slip
        if slip := _whole_value(line, column, text) if not in_brackets or opened[0] == line else None:
            return slip
    if in_brackets:
        bracket = lines[opened[0]][opened[1] : opened[1] + 1]
        if bracket in ("{", "["):
            if (cut := lines[opened[0]].find(" #", opened[1])) >= 0 and re.search(
                r"[\]}]", lines[opened[0]][cut:]
            ):
                message = (
                    "This '#' starts a comment, which hides the closing bracket. Put the value in quotes."
                )
                return Slip(opened[0], cut + 1, message)
            return Slip(
                *opened,
                f"The '{bracket}' that opens here is not closed, or a comma or quote is missing in it.",
            )
        return Slip(line, column, "A value is missing here, or a bracket above is not closed.")
    if text[column : column + 1] == "\t":
        return Slip(line, column, "YAML does not allow a tab here. Use spaces instead.")
    if "mapping values" in said:
        cure = "If it goes on with a sentence from above, put the sentence in quotes because of its colon."
        return Slip(line, column, f"This line is indented further than the entry above it. {cure}")
    if "block" in said and (slip := _beside_an_item(line, text, above)):
        return slip
    if "block" in said or "document start" in said:
        return Slip(line, column, f"This line's indentation does not fit the lines above it. {_LINE_UP}")
    return Slip(line, column, f"YAML cannot read this ({error.problem}). If it is words, put them in quotes.")


def _place(mark: yaml.Mark | None, lines: list[str]) -> tuple[int, int]:
    if mark is None:
        return 0, 0
    return (mark.line, mark.column) if mark.line < len(lines) else (len(lines) - 1, len(lines[-1]))


def _unclosed_quote(line: int, lines: list[str]) -> Slip | None:
    """A quote left open runs on to the next one, so that YAML trips some lines later."""
    above = next((number for number in range(line - 1, -1, -1) if '"' in lines[number]), None)
    if above is None or '"' not in lines[line] or lines[above].count('"') != 1:
        return None
    column = lines[above].index('"')
    if not lines[above][:column].endswith(": "):
        return None
    return Slip(above, column, NEVER_CLOSED)


def _missing_space(number: int, text: str) -> Slip | None:
    if len(text) > _LONGEST_LINE:
        return None
    if found := _NO_SPACE.match(text):
        message = f"Put a space after the colon of {quote(found[1])}."
    elif found := _NO_SPACE_AFTER_DASH.match(text):
        message = "Put a space after the dash that starts an item."
    else:
        return None
    mended = f"{text[: found.end()]} {text[found.end() :]}" if found.groups() else None
    return Slip(number, found.end() - 1, message, mended)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def _foreign_start(number: int, text: str) -> Slip | None:
    """A bullet or a comment as other kinds of text write them."""
    if found := re.match(r" *([–—•*+·]|\d{1,3}[.)])(?= +[\w-]+:| +\{)|^ *([–—•])(?= )", text[:_LONGEST_LINE]):
        start, end = found.span(found.lastindex or 0)
        plain = f"{text[:start]}{'-'.ljust(end - start)}{text[end:]}"
        return Slip(number, start, "An item of a list starts with a plain hyphen: '-'.", plain)
    if text.lstrip().startswith("//"):
        return Slip(number, _indent(text), "A comment starts with '#'.", text.replace("//", "# ", 1))
    return None


def _begun_too_soon(number: int, lines: list[str]) -> Slip | None:
    """`item: id: mine`, with more of the item's keywords on the lines below."""
    outer = _ENTRY.match(lines[number])
    inner = outer and re.compile(r"[\w-]+:(?= )").match(lines[number], outer.end())
    below = "".join(lines[number + 1 : number + 2])[:_LONGEST_LINE]
    if not (outer and inner and re.match(r" *[\w-]+:", below) and _indent(below) > outer.start(1)):
        return None
    message = f"Nothing may follow {quote(outer[1] + ':')} on its line, since it has keywords under it."
    return Slip(number, outer.end(), f"{message} Move {quote(inner[0])} down to join them.")


def _beside_an_item(number: int, text: str, above: str) -> Slip | None:
    """A keyword that is out of line with the one that starts its item, or that has a dash of its own."""
    item, entry = re.match(r" *- +([\w-]+): +\S", above), re.match(r" *(- +)?([\w-]+):", text)
    if item is None or entry is None:
        return None
    message = f"If {quote(entry[2])} belongs with {quote(item[1])} above it, line the two words up"
    if entry[1] and _indent(text) != item.start(1):
        return None
    cure = ", and leave out this dash." if entry[1] else "."
    return Slip(number, _indent(text), f"This line's indentation does not fit. {message}{cure}")


def _whole_value(number: int, column: int, text: str) -> Slip | None:
    """A `keyword: value` line whose value YAML took for something else."""
    entry = _ENTRY.match(text)
    if entry is None or column < entry.end():
        return None
    start, value = entry.end(), text[entry.end() :].rstrip()
    if re.match(r"\{ *[\w-]+ *:|\[ *\{", value) or value.count("[") > value.count("]"):
        if value[0] in "[{" and column < len(text) and text[column] in "]}":
            return Slip(number, column, f"This '{text[column]}' has no bracket to close.")
        if value[0] in "[{":
            return None
    return _needs_quotes(number, text, entry[1], start, start + len(value))


def _inside_braces(number: int, column: int, text: str, opened: tuple[int, int]) -> Slip | None:
    """An entry of a { } mapping whose value has brackets or a colon."""
    entries = [entry for entry in _INNER_KEY.finditer(text) if entry.end() <= column]
    if not entries or (opened[0] != number and column == len(text) - len(text.lstrip())):
        return None
    entry = entries[-1]
    if "{" not in text[: entry.end()]:
        return None
    depth, end = 0, len(text)
    for index in range(entry.end(), len(text)):
        depth += (text[index] in "([{") - (text[index] in ")]}")
        if depth < 0 or (depth == 0 and index >= column and _INNER_KEY.match(text, index)):
            end = index
            break
    if end <= column:
        return None
    return _needs_quotes(number, text, entry[1], entry.end(), end)


def _needs_quotes(number: int, text: str, key: str, start: int, end: int) -> Slip:
    mended = text[:start] + text[start:end].translate(HIDE) + text[end:]
    return Slip(number, start, needs_quotes(key, text[start:end].rstrip()), mended)
