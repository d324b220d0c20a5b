"""From the text of an expression to its syntax tree, and from a node back to its place in the file."""

from __future__ import annotations

import ast
import keyword
import re
import unicodedata
from functools import lru_cache

from turnout.core import limits
from turnout.core.checker.scopes import Mistake
from turnout.core.language.tree import Span
from turnout.core.nodes import locate

GRAMMAR = frozenset({"and", "or", "not", "in", "is", "if", "else", "for"})
LITERALS = {"true": True, "false": False, "none": None}

# Each replacement keeps the length, so that columns stay true.
_TYPOGRAPHY = str.maketrans("‘’“”\n\r\t\u00a0−–", "''\"\"    --")
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\d\w*|[^\W\d]\w*""")
_REMEMBERED_CHARACTERS = 200  # a tree can take 200 bytes for each


def _tidy_word(match: re.Match[str]) -> str:
    word = match.group()
    lowered = word.lower()
    if lowered in GRAMMAR or lowered in LITERALS:
        return lowered
    # A name such as `pass` means nothing special here; `plain_name` undoes this.
    return word.upper() if keyword.iskeyword(word) else word


def _masked_word(match: re.Match[str]) -> str:
    word = match.group()
    return "x" * len(word.encode()) if word.isidentifier() and word not in GRAMMAR else word


def plain_name(identifier: str) -> str:
    return (
        identifier.lower() if identifier.isupper() and keyword.iskeyword(identifier.lower()) else identifier
    )


def _tree(text: str) -> ast.expr:
    """Python 3.12 and later keep every name that they parse for ever, so names are masked for the parse."""
    written = text.encode()
    tree = ast.parse(_TOKEN.sub(_masked_word, text), mode="eval").body
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = _name_ending(written, node, len(node.id))
        elif isinstance(node, ast.Attribute):
            node.attr = _name_ending(written, node, len(node.attr))
    return tree


def _name_ending(written: bytes, node: ast.expr, length: int) -> str:
    end = node.end_col_offset or 0
    return unicodedata.normalize("NFKC", written[end - length : end].decode(errors="replace"))


_remembered_tree = lru_cache(maxsize=1024)(_tree)


class Written:
    """An expression as written: all of a scalar, or one `{placeholder}` of it."""

    def __init__(self, scalar: str, start: int = 0, end: int | None = None) -> None:
        self.scalar = scalar
        text = str(scalar[start:end]).translate(_TYPOGRAPHY)
        self.start = start + len(text) - len(text.lstrip())
        self.text = text.strip()

    def parse(self) -> ast.expr:
        text = self.text
        if len(text) > limits.EXPRESSION_CHARACTERS:
            raise self.mistake(f"An expression may have {limits.EXPRESSION_CHARACTERS:,} characters at most.")
        if not text:
            raise self.mistake("An expression is missing here.")
        if stray := re.search(
            r"[\\#\x00]", re.sub(r"""'[^'\\]*'|"[^"\\]*\"""", lambda m: " " * len(m[0]), text)
        ):
            raise self.mistake(f"{stray[0]!r} has no meaning in an expression.", stray.start(), stray.end())
        try:
            tree = _remembered_tree if len(text) <= _REMEMBERED_CHARACTERS else _tree
            return tree(_TOKEN.sub(_tidy_word, text))
        except SyntaxError as error:
            # The masked text has the same bytes to each word, but not the same characters.
            read = (error.text or text)[: (error.offset or len(text)) - 1].encode()
            offset = min(len(text.encode()[: len(read)].decode(errors="ignore")), len(text) - 1)
            raise self.mistake(
                f"This cannot be read as an expression. {_advice(text)}", offset, offset + 1
            ) from None
        except (ValueError, MemoryError, RecursionError):
            raise self.mistake("This cannot be read as an expression.") from None

    def span(self, node: ast.expr) -> Span:
        start, end = self.bounds(node)
        return Span(self.text[start:end], self.scalar, self.start + start)

    def bounds(self, node: ast.expr) -> tuple[int, int]:
        start, end = node.col_offset, node.end_col_offset or node.col_offset
        if self.text.isascii():
            return start, end
        encoded = self.text.encode()  # Python counts columns in bytes
        return len(encoded[:start].decode(errors="ignore")), len(encoded[:end].decode(errors="ignore"))

    def quote(self, node: ast.expr) -> str:
        return self.span(node).text

    def mistake(self, message: str, start: int = 0, end: int | None = None) -> Mistake:
        width = (len(self.text) if end is None else end) - start
        return Mistake(message, locate(self.scalar, self.start + start), width)


def _advice(text: str) -> str:
    if "<>" in text:
        return "Write != for 'is not equal to'."
    if re.search(r"(?<![=!<>])=(?!=)", text):
        return "To compare two things, write == with two equals signs (or <=, >=, !=)."
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return "A bracket is not closed. Inside {braces}, put quotes round an expression that has a comma."
    if text.count("'") % 2 or text.count('"') % 2:
        return "A quote is not closed."
    if re.search(r"\bfor\b.*\bin\b", text) and not re.search(r"[(\[][^()\[\]]*\bfor\b", text):
        return "Put square brackets round a list that is made with 'for'."
    if re.search(r"&&|\|\||!(?!=)", text):
        return "Write the words and, or and not."
    if re.search(r"\bif\b", text) and not re.search(r"\b(else|for)\b", text):
        return "Write a choice as: this if condition else that."
    words = re.fullmatch(r"([a-zA-Z]\w*) +([a-zA-Z]\w*)", text)
    if words and not GRAMMAR.intersection(text.lower().split()):
        first, second = words.groups()
        return f"A name has no spaces. Is it {first}_{second}, or {first}.{second}, or '{text}' in quotes?"
    if re.fullmatch(r"[\w.]+ *'[^']*'", text):
        return "Something such as == is missing before the quoted word."
    return "An expression looks like: count(me.hand) > 1 and piece.colour == 'red'."
