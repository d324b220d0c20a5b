"""Words with `{placeholders}`: refusals, the log, and the names of a deck's kinds."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from turnout.core.checker.expressions import Expression
from turnout.core.checker.parsing import Written
from turnout.core.checker.scopes import Scope
from turnout.core.language.effects import Words
from turnout.core.language.tree import Expr, Local

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


def parts_of(scope: Scope, text: str) -> tuple[str | Expr, ...]:
    """`{{` and `}}` stand for the braces themselves."""
    scope = scope.but(may_use_chance=False)
    parts: list[str | Expr] = []
    done = 0
    for match in _PLACEHOLDER.finditer(text):
        if len(match[0]) == 1:
            advice = f"This brace has no partner. For the sign itself, write {match[0] * 2}."
            raise Written(text, *match.span()).mistake(advice)
        parts.append(str(text[done : match.start()]))
        done = match.end()
        parts.append(
            match[0][0] if match[1] is None else Expression(Written(text, *match.span(1)), scope).whole()
        )
    return tuple(part for part in (*parts, str(text[done:])) if part != "")


def words_of(scope: Scope, node: Mapping[str, Any], key: str, moved: Local | None = None) -> Words | None:
    if node.get(key) is None:
        return None
    return Words(
        parts_of(scope.binding(moved) if moved else scope, node[key]), moved, bool(node.get("aloud"))
    )
