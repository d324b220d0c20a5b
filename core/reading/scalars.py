"""Gives a scalar, which was read as text, the type that its schema asks for."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from turnout.core.errors import listed
from turnout.core.nodes import Text, position_of
from turnout.core.reading.ambiguities import EXPRESSIONS, takes_words
from turnout.core.reading.builder import Braces
from turnout.core.reading.report import Report, quote
from turnout.core.reading.schemas import Schema, fold

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_NULLS = ("null", "Null", "NULL", "~")
_INTEGER = re.compile(r"[-+]?[0-9]{1,15}")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,15}\.?[0-9]{0,20}|\.[0-9]{1,20})")
_WORD_PROCESSED = str.maketrans("‘’“”„–−", '\'\'"""--')
_TYPES = {"integer": "a whole number", "number": "a number", "boolean": "true or false", "string": "text"}


class Mismatch(Exception):
    """A value that its schema does not take. `meant` is a near miss to go on with."""

    def __init__(self, message: str, meant: Any = None) -> None:
        super().__init__(message)
        self.meant = meant


def retext(value: str, like: object) -> Text:
    """Other text in the same place."""
    if isinstance(like, Text) and value == like:
        return like
    return Text.at(value, position_of(like), getattr(like, "quoted", False))


def is_blank(node: object) -> bool:
    """Whether nothing, or YAML's word for nothing, was written."""
    return node is None or (isinstance(node, Text) and not node.quoted and (node == "" or node in _NULLS))


def integer(text: str) -> int | None:
    text = text.strip().replace("−", "-")
    return int(text) if _INTEGER.fullmatch(text) else None


def natural(node: Any) -> Any:
    """A scalar that no schema types. Only what can be written back letter for letter becomes a number."""
    if not isinstance(node, Text) or node.quoted:
        return node
    if is_blank(node):
        return None
    if node.lower() in ("true", "false"):
        return FLAGS[node.lower()]
    number = integer(node)
    return number if str(number) == node and number is not None else node


def typed(node: Any, schema: Schema, label: str, report: Report) -> Any:
    if schema.read in EXPRESSIONS:
        return _expression(node, label, quotes=schema.read != "zones")
    if isinstance(node, Braces) and takes_words(label, schema):
        node = node.as_words
    if isinstance(node, dict | list):
        raise Mismatch(_not_one_value(node, label))
    if not isinstance(node, str):
        return _in_range(node, schema, label) if type(node) in (int, float) else node  # typed already
    text = retext(node.strip(), node)
    if schema.values is not None:
        return _one_of(text, schema.values, label, report)
    if not schema.read:
        if (
            "boolean" in schema.types
            and text.lower() in FLAGS
            and not (text.quoted and "string" in schema.types)
        ):
            return FLAGS[text.lower()]
        if {"integer", "number"} & set(schema.types) and (number := integer(text)) is not None:
            return _in_range(number, schema, label)
        if "number" in schema.types and _DECIMAL.fullmatch(text):
            return _in_range(float(text), schema, label)
        if "string" not in schema.types:
            wanted = " or ".join(_TYPES[name] for name in schema.types if name in _TYPES)
            raise Mismatch(f"{quote(label)} must be {wanted or 'a list or a mapping'}, not {quote(text)}.")
    if schema.read in ("words", "text"):
        _check_comment(node, label, is_sentence=schema.read == "words")
    return _text(text, schema, label)


def _text(text: Text, schema: Schema, label: str) -> Text:
    if len(text) > schema.raw.get("maxLength", len(text)):
        raise Mismatch(f"{quote(label)} is too long: the limit is {schema.raw['maxLength']} characters.")
    if len(text) < schema.raw.get("minLength", 0):
        raise Mismatch(f"{quote(label)} is too short.")
    unusable = schema.read == "name" and not (text.isidentifier() and unicodedata.is_normalized("NFKC", text))
    if unusable or (schema.pattern and not schema.pattern.search(text)):
        if expects := schema.raw.get("x-expects"):
            raise Mismatch(f"{quote(text)} is not {expects}.{_respelling(text, schema, label)}")
        raise Mismatch(
            f"{quote(text)} does not suit {quote(label)}. {schema.raw.get('description', '')}".strip()
        )
    return text


def _respelling(text: str, schema: Schema, label: str) -> str:
    """A sentence with the id or name that these words would make."""
    if "," in text and label in ("for", "phase", "after", "of"):
        return f" Several go in square brackets: {quote(f'[{text}]', 200)[1:-1]}."
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", text[:200]).lower())
    spelt = ("_" if schema.read == "name" else "-").join(words)
    fits = schema.read and schema.pattern and schema.pattern.search(spelt)
    return f" Try {quote(spelt, 80)}." if fits else ""


def _in_range(number: float, schema: Schema, label: str) -> float:
    if number < schema.raw.get("minimum", number):
        raise Mismatch(f"{quote(label)} must be at least {schema.raw['minimum']}, not {number}.")
    if number > schema.raw.get("maximum", number):
        raise Mismatch(f"{quote(label)} must be at most {schema.raw['maximum']}, not {number}.")
    return number


def _one_of(text: Text, values: list[Any], label: str, report: Report) -> Any:
    if text in values:
        return text
    by_word = {fold(str(value)): value for value in values}
    if (word := fold(text)) in by_word and (
        isinstance(by_word[word], str) or text.lower() == str(by_word[word]).lower()
    ):
        return retext(by_word[word], text) if isinstance(by_word[word], str) else by_word[word]
    if label == "turnout":
        raise Mismatch(
            f"This release reads version 1 of the rule language, not {quote(text)}. Write 'turnout: 1'."
        )
    message = f"{quote(label)} cannot be {quote(text)}."
    if close := report.nearest(text, [value for value in values if isinstance(value, str)]):
        raise Mismatch(f"{message} Did you mean '{close[0]}'?", retext(close[0], text))
    raise Mismatch(f"{message} It can be: {listed(values)}.")


def _check_comment(node: str, label: str, is_sentence: bool) -> None:
    """A `#` after words starts a comment only if it is set apart as one."""
    comment = getattr(node, "comment", "")
    spaced = comment.lstrip().lstrip("#")[:1] in ("", " ")
    may_go_on = is_sentence and comment.startswith(" #") and not node.endswith((".", "!", "?"))
    if comment and (may_go_on or not spaced):
        raise Mismatch(
            f"The '#' in {quote(label)} starts a comment, which cuts off {quote(comment)}. "
            "Put the whole value in quotes to keep it or, if it is a comment, "
            "put two spaces before the '#' and one after.",
            retext(node + comment.rstrip(), node),
        )


def _not_one_value(node: Any, label: str) -> str:
    if isinstance(node, list):
        return (
            f"{quote(label)} takes one value, not a list. If the brackets are part of it, put it in quotes."
        )
    if all(value == "" for value in node.values()) and node:
        return f"YAML takes the {{ }} in {quote(label)} for a mapping. Put the whole value in quotes."
    return f"{quote(label)} takes one value, not a mapping. If the colon is part of it, put it in quotes."


def _expression(node: Any, label: str, quotes: bool) -> Text:
    if isinstance(node, list):
        # Quotes round numbers are only habit, as they are on a number that stands alone.
        quotes = quotes and not all(isinstance(item, str) and integer(item) is not None for item in node)
        items = (_list_item(item, label, quotes) for item in node)
        return Text.at(f"[{', '.join(items)}]", position_of(node))
    if isinstance(node, dict):
        raise Mismatch(_not_one_value(node, label))
    if is_blank(node):
        return retext("none", node)
    text = str(node).strip().replace("\n", " ")
    if not text:
        raise Mismatch(f"{quote(label)} is empty. For empty text, write \"''\".")
    if not text.isascii():
        parts = re.split(r"""('[^']*'|"[^"]*")""", text)
        text = "".join(part if n % 2 else part.translate(_WORD_PROCESSED) for n, part in enumerate(parts))
    if text.lower() in ("true", "false"):
        text = text.lower()
    elif text[0] == "0" and (number := integer(text)) is not None:
        text = str(number)
    return retext(text, node)


def _list_item(item: Any, label: str, quotes: bool) -> str:
    # JSON has to quote everything, so `me.hand`, `top(stock)` or `'rock'` in quotes is still an expression.
    if (
        quotes
        and isinstance(item, Text)
        and item.quoted
        and not re.match(r"[^\W\d]\w*(\.[^\W\d]|[(\[])|'[^']*'$", item)
    ):
        return repr(str(item))
    return _expression(item, label, quotes)
