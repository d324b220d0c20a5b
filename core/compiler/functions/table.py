"""Seats, chance, and what a seat could do."""

from __future__ import annotations

import ast

from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import item_of
from turnout.core.compiler.functions.registry import Call, function
from turnout.core.compiler.names import need_table
from turnout.core.compiler.parsing import plain_name
from turnout.core.compiler.unit import Mistake, Secret, Value
from turnout.core.compiler.values import as_list, outside_of
from turnout.core.errors import did_you_mean
from turnout.core.runtime import chance
from turnout.core.runtime.types import BOOL, INT, SEAT, list_of


@function("seat(number)")
def seat(call: Call) -> Value:
    """The seat with that number, counting on round the table."""
    return Value(call.typed(0, SEAT), SEAT)


@function("teammates(seat)")
def teammates(call: Call) -> Value:
    """The other seats of its team."""
    code = py.expr("TEAMMATES[X]", X=call.typed(0, SEAT))
    return Value(code, list_of(SEAT), call.unit.max_players, distinct=True)


@function("random(list)")
def random(call: Call) -> Value:
    """One item, by chance. Only an effect may use it, and not inside a helper or a `for`."""
    if not call.scope.may_use_chance:
        raise Mistake(
            "Only an effect may use random, outside any helper or 'for'. Give its result a name with 'let'."
        )
    items = call.items()
    code = call.unit.call(chance.pick, py.name("S"), items.code, weight=80)
    if call.unit.mode == "narrating":
        code = call.unit.call(chance.noting_pick, py.name("S"), items.code, weight=80)
    return item_of(call.scope, items, code)


@function("places(list)")
def places(call: Call) -> Value:
    """0, 1, 2 and so on, one for each item: to choose one of several piles, or to pick a piece blind."""
    items = call.value(0)
    counted = outside_of(items) if items.type.name == "pile" else as_list(call.scope, items).code
    code = py.expr("range(len(X))", X=counted)
    return Value(
        code, list_of(INT), items.size, distinct=True, zone=items.zone if items.type.name == "pile" else None
    )


@function("can(action)", "can(action, seat)")
def can(call: Call) -> Value:
    """Whether `me`, or that seat, would have a move of this action if it were its turn."""
    need_table(call.scope, "can")
    node, actions = call.nodes[0], call.unit.book.get("actions", {})
    name = plain_name(node.id) if isinstance(node, ast.Name) else getattr(node, "value", None)
    if not isinstance(name, str) or name not in actions:
        advice = did_you_mean(name if isinstance(name, str) else "", actions)
        raise call.expression.placed(Mistake(f"can takes the name of an action.{advice}"), node)
    who = call.typed(1, SEAT) if len(call.nodes) > 1 else py.name("me")
    code = py.call(py.name(f"can{list(actions).index(name)}"), py.name("S"), who)
    return Value(py.noted(code, can=name, secret=Secret()), BOOL)
