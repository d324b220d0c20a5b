"""Recognises keywords that are right in themselves but stand in the wrong place."""

from __future__ import annotations

import re
from typing import Any

from turnout.core.reading.report import Report, quote
from turnout.core.reading.scalars import is_blank, retext
from turnout.core.reading.schemas import Schema, fold, schema
from turnout.core.reading.trees import new_map

_CONTENTS = {"change-add": ("item", "items"), "change-replace": ("with",), "change-set": ("to",)}
_SENTENCES = ("about", "ruling", "assumed", "say")
_HOLDERS = ("rule", "choice", "effect", "trigger", "ending", "zone", "var", "action")


def without_extra_dashes(items: list[Any], shape: Schema, report: Report) -> list[Any]:
    """Joins each lone keyword that cannot be an item to the item above, which has room for it."""
    joined: list[Any] = []
    for item in items:
        above = joined[-1] if joined else None
        if isinstance(item, dict) and len(item) == 1 and _belongs_to(above, key := next(iter(item)), shape):
            report.add(key, f"{quote(key)} belongs to the item above. Put a space in place of its dash.")
            joined[-1] = new_map(above, {**joined[-1], **item})
        else:
            joined.append(item)
    return joined


def _belongs_to(above: Any, key: str, shape: Schema) -> bool:
    heads = shape.keywords or shape.raw.get("required", ())
    if not heads or fold(key) in (*heads, "id") or not isinstance(above, dict) or len(above) > 20:
        return False
    present = [fold(other) for other in above]
    inner = next((shape.keywords[other] for other in present if other in shape.keywords), shape)
    return fold(key) in inner.folded and fold(key) not in present


def with_contents_indented(change: dict[str, Any], shape: Schema, report: Report) -> dict[str, Any]:
    """Moves what a change adds or sets under its `item`, `with` or `to`, if it was written beside that."""
    keywords = _CONTENTS.get(shape.name, ())
    written = [key for key in change if fold(key) in keywords]
    if not keywords or not all(is_blank(change[key]) for key in written):
        return change
    strays = {key: value for key, value in change.items() if fold(key) not in shape.folded}
    inner = [schema(f"rulebook.schema.json#/$defs/{name}").as_mapping for name in _HOLDERS]
    if len(strays) < 2 or not any(each and fold(next(iter(strays))) in each.folded for each in inner):
        return change
    first = next(iter(strays))
    where = f"further than '{keywords[0]}'" if written else f"under a line that says '{keywords[0]}:'"
    report.add(
        first, f"{quote(first)} and the keywords after it belong in '{keywords[0]}'. Indent them {where}."
    )
    rest = {key: value for key, value in change.items() if key not in strays and key not in written}
    return new_map(change, {**rest, retext(keywords[0], first): new_map(first, strays)})


def hint_if_inside(keyword: str, node: dict[str, Any]) -> str:
    """A sentence for a missing keyword that seems to have been written into another's value."""
    word = r" to\b|[^=!<>]=(?!=)" if keyword == "to" else rf"\b{keyword}:"
    for key, value in node.items():
        if key not in _SENTENCES and isinstance(value, str) and re.search(word, value[:200]):
            return f" Write '{keyword}: ' and its value on a line of their own, lined up with {quote(key)}."
    return ""
