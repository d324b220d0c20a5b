"""Says why a loose value, one that lacks the quotes that YAML wants, may not mean what it says."""

from __future__ import annotations

import re
from collections.abc import Container

from turnout.core.reading.loose_values import COLON
from turnout.core.reading.report import quote
from turnout.core.reading.schemas import Schema, fold

EXPRESSIONS = ("expression", "condition", "zones")
_FOR_PEOPLE = ("label", "about")  # art has these as plain text
_FOLDED = "write '>-' after the colon, and the value on the next line, indented."
_LAST_WORDS = re.compile(r"""(?<![\w-])(?:(\w[\w-]*) )?(\w[\w-]*)["']? ?:(?!\S)""")
# After a full stop, a gap, a dash or a brace, a small letter starts a keyword and not a sentence.
_FRESH_START = re.compile(r"""(?:[.!?]["']? |  | - |\t|\{ ?)([a-z][\w-]*):(?!\S)""")
_ENCLOSED = re.compile(r"""'[^']*'|"[^"]*"|\[[^][]*\]""")
_QUOTED_PLACEHOLDER = re.compile(r"""(["'])\{[^{}]*\}\1""")


def is_loose(node: object) -> bool:
    return bool(getattr(node, "loose", False))


def takes_words(key: str, shape: Schema) -> bool:
    return shape.read == "words" or (key in _FOR_PEOPLE and "string" in shape.types)


def run_together(value: str, key: str, keywords: Container[str]) -> str | None:
    """A message if `value` may hold the next entry too. `keywords` are those that can stand beside `key`."""
    named = (
        words
        for found in _LAST_WORDS.finditer(value)
        for words in (f"{found[1]} {found[2]}", found[2])
        if fold(words) in keywords
    )
    second = next(named, None) or next(iter(_FRESH_START.findall(value)), None)
    if second is None:
        return None
    return (
        f"The value of {quote(key)} has {quote(second + ':')} in it, which may be the next keyword. "
        "If so, give that a line of its own or, inside { }, a comma before it. "
        f"If not, {quoting(key, value)}"
    )


def doubt(value: str, key: str, shape: Schema) -> str | None:
    """A message unless `shape` leaves `value` only one reading."""
    reads = {each.read for each in (shape, *shape.branches)}
    if takes_words(key, shape):
        return needs_quotes(key, value) if _has_stray_quotes(value) else None
    is_expression = not reads.isdisjoint(EXPRESSIONS)
    if re.match(r"-(?!\S)", value) and not (shape.takes_scalar and value == "-"):
        message = f"The dash after {quote(key)} starts a list, which must begin on the next line, indented."
        return message + (" A minus sign has no space after it." if is_expression else "")
    if COLON.search(_ENCLOSED.sub("x", value) if is_expression else value):
        return has_colon(key, value, may_be_words=shape.takes_scalar and not is_expression)
    if is_expression and value[0] == "{":
        return f"In {quote(key)}, write names without {{ }}, which are only for sentences."
    if is_expression and value[0] == "!":
        return f"In {quote(key)}, write 'not' for '!'."
    if is_expression or ("text" in reads and value[0] not in "'\"" and "[" not in value):
        return None
    if shape.as_list:
        return f"{quote(key)} takes a list, with all of it in one pair of square brackets: [one, another]."
    return needs_quotes(key, value)


def _has_stray_quotes(value: str) -> bool:
    """Whether its quotes may be meant to enclose it, or to shield a placeholder, rather than to be shown."""
    encloses = value[0] in "'\"" and value.rstrip(" .,;:!?")[-1] == value[0]
    return encloses or bool(_QUOTED_PLACEHOLDER.match(value))


def has_colon(key: str, value: str, may_be_words: bool = True) -> str:
    message = (
        f"The value of {quote(key)} has a colon in it, which starts another entry. Give each "
        "'keyword: value' a line of its own or, inside { }, a comma before it."
    )
    return f"{message} If it is all one value, {quoting(key, value)}" if may_be_words else message


def needs_quotes(key: str, value: str) -> str:
    if _has_stray_quotes(value):
        other = "double" if value[0] == "'" else "single"
        cure = f"Put it all in {other} quotes, and keep inside them only the quotes that belong to it."
        cure = _FOLDED.capitalize() if "'" in value and '"' in value else cure
        return f"The value of {quote(key)} has more after its closing quote. {cure}"
    if value[0] == "[" and value.rstrip(" ,").endswith("]"):
        return f"The list in {quote(key)} has a comma missing or out of place, or an item that needs quotes."
    if value[0] in "'\"":
        cause = "has more after its closing quote"
    elif value[0] in "[{*&!|>%@`?-,]}":
        cause = f"starts with '{value[0]}', which means something else in YAML"
    elif COLON.search(value):
        return has_colon(key, value)
    else:
        cause = "has brackets in it, which YAML takes for a list or a mapping inside { }"
    cure = quoting(key, value)
    return f"The value of {quote(key)} {cause}. {cure[0].upper()}{cure[1:]}"


def quoting(key: str, value: str) -> str:
    if "'" in value and '"' in value:
        return _FOLDED
    mark = "'" if '"' in value else '"'
    shown = f"{value[:100]}{'...' if len(value) > 100 else ''}"
    return f"put it all in quotes: {key.strip()[:80]}: {mark}{shown}{mark}"
