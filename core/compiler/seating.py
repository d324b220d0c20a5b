"""Code for who follows whom, and what a rulebook declares about its order of play and its match."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import Expression, evaluate
from turnout.core.compiler.parsing import Written
from turnout.core.compiler.unit import Mistake, Scope, Unit, Value
from turnout.core.language.types import INT, SEAT, TEXT, list_of
from turnout.core.runtime import layout, match, order

ORDER_EFFECTS = {"skip", "go_again", "reverse", "drop_out", "rejoin"}
_HOLD_EFFECTS = {"do", "then", "otherwise", "setup", "start", "turn", "after_turn", "finish", "when_empty"}
_NOT_RULES = ("deck", "display", "scenarios")
_DIRECTION = re.compile(r"\bdirection\b")


def _nodes(node: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    yield key, node
    if isinstance(node, dict):
        for name, inner in node.items():
            if key or name not in _NOT_RULES:
                yield from _nodes(inner, name)
    elif isinstance(node, list):
        for item in node:
            yield from _nodes(item, key)


def declare_seating(unit: Unit) -> None:
    """Finds out, before any code is made, what the engine must keep for this game."""
    book, nodes = unit.book, list(_nodes(unit.book))
    effects = [
        node for key, node in nodes if key in _HOLD_EFFECTS and isinstance(node, dict) and "id" in node
    ]
    unit.layout.ordered = any(ORDER_EFFECTS & effect.keys() for effect in effects)
    unit.drops_out = any("drop_out" in effect for effect in effects)
    unit.asks_who_played = any(isinstance(node, str) and "played_by" in node.lower() for _, node in nodes)
    steering = [book.get("next_player", ""), *(effect.get("next", "") for effect in effects)]
    steering += [
        helper["is"]
        for name, helper in book.get("define", {}).items()
        if any(name in text for text in steering)
    ]
    own = unit.layout.vars.get("direction")
    is_a_sign = own and own.type == INT and not own.per and str(own.node.get("start")) in ("1", "-1", "+1")
    if is_a_sign and any(_DIRECTION.search(text) for text in steering):
        unit.layout.direction = own
    if "match" in book:
        scope = unit.scope("match", node=book["match"]).but(has_table=False)
        with unit.reporting(scope):
            unit.layout.match = _terms(scope, book["match"])


def _terms(scope: Scope, node: dict[str, Any]) -> match.Terms:
    book, kinds = scope.unit.book, [kind for kind in match.KINDS if kind in node]
    if len(kinds) != 1:
        raise Mistake.at(node, "A match has just one of 'best_of', 'to' and 'deals'.")
    (kind,) = kinds
    target = evaluate(scope, node[kind], INT, f"'{kind}'").constant
    most = limits.NUMBER if kind == "to" else limits.DEALS
    if target is None or not 1 <= target <= most:
        raise Mistake.at(node[kind], f"'{kind}' is a number from 1 to {most:,}, or an option.")
    scoring = book.get("scoring", {})
    lowest = kind != "best_of" and "score" in scoring and scoring.get("wins") == "lowest"
    return match.Terms(kind, target, lowest, book.get("teams"))


def own_next_player(unit: Unit) -> str | None:
    text: str | None = unit.book.get("next_player")
    return text or ("me + direction" if unit.layout.ordered and unit.layout.direction else None)


def ring(scope: Scope) -> ast.expr:
    """Code for `order.Ring`."""
    unit, text = scope.unit, own_next_player(scope.unit)
    if text is None:
        return py.const(None)
    follower = Expression(Written(text), scope)._expanded("next_player", text, {}, SEAT.maybe())
    made = unit.fresh()
    each = py.block("OUT.append(X)", OUT=made, X=follower.code)
    seats = py.loop(py.name("me"), py.name("PLAYERS"), each, unit.max_players)
    return unit.outline(py.block("OUT = []\nEACH\nreturn OUT", OUT=made, EACH=[seats]))


def neighbour(scope: Scope, way: int) -> ast.expr:
    arguments = py.slot(layout.ORDER), py.name("me"), py.name("N"), ring(scope), py.const(way)
    return scope.unit.call(order.following, *arguments, weight=40 * scope.unit.max_players)


def late_name(scope: Scope, name: str) -> Value | None:
    """The names that yield to any that a file gives to something of its own."""
    unit, held = scope.unit, py.slot(layout.ORDER)
    if name == "teams" and "players" in unit.book:
        sides = py.const(unit.book["teams"]) if "teams" in unit.book else py.name("N")
        return Value(
            unit.call(_teams, sides, py.name("N"), weight=80), list_of(list_of(SEAT)), unit.max_players
        )
    if name == "route_kinds" and unit.lanes:
        words = TEXT._replace(words=frozenset(unit.lanes.kinds))
        return Value(unit.ref(unit.lanes.kinds), list_of(words), len(unit.lanes.kinds), distinct=True)
    if not scope.has_table:
        return None
    if name == "previous_player":
        return Value(neighbour(scope, -1), SEAT)
    if name == "direction":
        return Value(unit.call(order.direction_of, held), INT)
    if name == "active_players":
        code = unit.call(order.active, held, py.name("N"), weight=40)
        return Value(code, list_of(SEAT), unit.max_players, distinct=True)
    if name == "opener":
        return Value(py.slot(layout.OPENER), SEAT)
    if name == "deal_number":
        return Value(unit.call(match.deal_number, py.slot(layout.MATCH)), INT)
    return None


def _teams(sides: int, players: int) -> list[list[int]]:
    return [list(range(side, players, sides)) for side in range(min(sides, players))]
