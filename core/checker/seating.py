"""What a rulebook declares about its order of play and its match."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from turnout.core import limits
from turnout.core.checker.conversions import literal
from turnout.core.checker.expressions import Expression, checked
from turnout.core.checker.names import me
from turnout.core.checker.parsing import Written
from turnout.core.checker.scopes import Checker, Mistake
from turnout.core.language.rulebook import Match, Seating
from turnout.core.language.types import INT
from turnout.core.language.verbs import ORDER_VERBS

_HOLD_EFFECTS = {"do", "then", "otherwise", "setup", "start", "turn", "after_turn", "finish", "when_empty"}
_NOT_RULES = ("deck", "display", "scenarios", "rules", "roles", "words")
_DIRECTION = re.compile(r"\bdirection\b")
_MATCH_KINDS = ("best_of", "won", "to", "deals")


def _effects(node: Any, key: str = "") -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        if key in _HOLD_EFFECTS and "id" in node:
            yield node
        for name, inner in node.items():
            if key or name not in _NOT_RULES:
                yield from _effects(inner, name)
    elif isinstance(node, list):
        for item in node:
            yield from _effects(item, key)


def declare_order(checker: Checker) -> None:
    """The meaning of `next_player` rests on this, so it is found out before any rule is checked."""
    book, effects = checker.book, list(_effects(checker.book))
    checker.ordered = any(ORDER_VERBS & effect.keys() for effect in effects)
    checker.drops_out = any("drop_out" in effect for effect in effects)
    steering = [book.get("next_player", ""), *(effect.get("next", "") for effect in effects)]
    helpers = book.get("define", {}).items()
    steering += [helper["is"] for name, helper in helpers if any(name in text for text in steering)]
    own = checker.vars.get("direction")
    is_a_sign = own and own.type == INT and not own.per and own.start and own.start.constant in (1, -1)
    if is_a_sign and any(_DIRECTION.search(text) for text in steering):
        checker.direction = "direction"


def checked_seating(checker: Checker) -> Seating:
    scope = checker.scope("next_player", node=checker.book.get("next_player"))
    next_player, ring = me(scope), literal(None)
    with checker.reporting(scope):
        next_player = checked(scope, "next_player")
        return Seating(
            next_player,
            Expression(Written(""), scope).ring(),
            checker.ordered,
            checker.drops_out,
            checker.direction,
        )
    return Seating(next_player, ring, False, False, None)


def checked_match(checker: Checker) -> Match | None:
    if (node := checker.book.get("match")) is None:
        return None
    scope = checker.scope("match", node=node).but(has_table=False)
    with checker.reporting(scope):
        kinds = [kind for kind in _MATCH_KINDS if kind in node]
        if len(kinds) != 1:
            raise Mistake.at(node, "A match has just one of 'best_of', 'won', 'to' and 'deals'.")
        (kind,) = kinds
        target = checked(scope, node[kind], INT, f"'{kind}'")
        most = limits.NUMBER if kind == "to" else limits.DEALS
        if not target.is_constant or not 1 <= target.constant <= most:
            raise Mistake.at(node[kind], f"'{kind}' is a number from 1 to {most:,}, or an option.")
        return Match(kind, target.constant)
    return None
