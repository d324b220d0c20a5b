"""Arithmetic, comparisons and logic."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.unit import Mistake, Scope, Value
from turnout.core.compiler.values import (
    adapted,
    as_list,
    bounded,
    check_words,
    convert,
    described,
    flag,
    linear,
    literal,
    reusable,
    surely,
    truth,
    unified,
)
from turnout.core.language.types import BOOL, INT, SEAT, common, list_of
from turnout.core.runtime import operations

_ARITHMETIC: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDERINGS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def number(value: int) -> Value:
    if abs(value) > limits.NUMBER:
        raise Mistake(f"Numbers go up to {limits.NUMBER:,}.")
    return literal(value)


def arithmetic(scope: Scope, op: ast.operator, left: Value, right: Value) -> Value:
    kind = type(op)
    if kind not in _ARITHMETIC:
        advice = (
            "Write // to divide; the answer is rounded down." if kind is ast.Div else "Use + - * // or %."
        )
        raise Mistake(f"That sign has no meaning here. {advice}")
    if kind is ast.Add and (left.type.name == "list" or left.type.is_zone):
        return _joined(scope, left, right)
    if kind is ast.Add and right.type.name == "seat":
        left, right = right, left
    if left.type.name == "seat" and kind in (ast.Add, ast.Sub):
        distance = kind is ast.Sub and right.type.name == "seat"
        steps = convert(scope, right, SEAT if distance else INT, "Counting round the table")
        code = py.expr("X % N", X=ast.BinOp(surely(scope, left).code, op, steps.code))
        return Value(code, INT if distance else SEAT)
    left, right = (convert(scope, side, INT, "Arithmetic") for side in (left, right))
    dividing = kind in (ast.FloorDiv, ast.Mod)
    if dividing and right.constant == 0 and right.written == "0":
        raise Mistake("This divides by zero.")
    if left.is_constant and right.is_constant and not (dividing and right.constant == 0):
        return number(_ARITHMETIC[kind](left.constant, right.constant))
    unit = scope.unit
    by = unit.call(operations.divisor, right.code) if dividing and not right.constant else right.code
    code = ast.BinOp(left.code, op, by)
    return Value(unit.call(operations.whole, code) if kind is ast.Mult else code, INT)


def _joined(scope: Scope, left: Value, right: Value) -> Value:
    same = unified(scope, [as_list(scope, left), as_list(scope, right)])
    if same is None:
        raise Mistake(f"These cannot be joined: {described(left)} and {described(right)}.")
    (left, right), type = same
    code = py.expr("[*A, *B]", A=linear(scope, left), B=linear(scope, right))
    return bounded(scope, Value(code, type, left.size + right.size))


def comparison(scope: Scope, op: ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(op, ast.In | ast.NotIn):
        return _membership(scope, op, left, right)
    if type(op) in _ORDERINGS:
        return _ordering(scope, op, left, right)
    equal = isinstance(op, ast.Eq | ast.Is)
    left, right = _comparable(scope, left, right)
    if left.is_constant and right.is_constant:
        return literal((left.constant == right.constant) == equal)
    if left.type.name == "list":  # a list may be a tuple underneath
        a, b = (py.expr("[*X]", X=linear(scope, side)) for side in (left, right))
        if left.type.depth > 1:
            raise Mistake("Lists of lists cannot be compared.")
    else:
        a, b = left.code, right.code
    test = ast.Compare(a, [ast.Eq() if equal else ast.NotEq()], [b])
    return Value(_emptiness(test) or test, BOOL)


def _emptiness(test: ast.Compare) -> ast.expr | None:
    """`count(pile) == 0` without the counting."""
    counted = getattr(test.left, "counts", None)
    other = test.comparators[0]
    if counted is None or not isinstance(other, ast.Constant) or other.value != 0:
        return None
    return py.negated(counted if isinstance(test.ops[0], ast.Eq) else py.negated(counted))


def _comparable(scope: Scope, left: Value, right: Value) -> tuple[Value, Value]:
    left, right = (as_list(scope, side) if side.type.is_zone else side for side in (left, right))
    left, right = adapted(scope, left, right.type), adapted(scope, right, left.type)
    if common(left.type, right.type) is None and {left.type.name, right.type.name} != {"seat", "int"}:
        piece = next((side for side in (left, right) if side.type.name == "piece"), None)
        attributes = scope.unit.deck.attributes
        other = right if piece is left else left
        fitting = [name for name, attribute in attributes.items() if attribute.type.name == other.type.name]
        advice = f" Did you mean '{piece.written}.{fitting[0]}'?" if piece and fitting else ""
        raise Mistake(f"These cannot be compared: {described(left)} and {described(right)}.{advice}")
    check_words(left, right.type)
    check_words(right, left.type)
    return left, right


def _ordering(scope: Scope, op: ast.cmpop, left: Value, right: Value) -> Value:
    left, right = _comparable(scope, left, right)
    for side in (left, right):
        if side.type.name not in ("int", "seat"):
            raise Mistake(f"Only numbers and seats are less or more than each other, but {described(side)}.")
    compare = _ORDERINGS[type(op)]
    if left.is_constant and right.is_constant:
        return literal(operations.ordered(compare, left.constant, right.constant))
    if left.type.optional or right.type.optional:
        return Value(
            scope.unit.call(operations.ordered, scope.unit.ref(compare), left.code, right.code), BOOL
        )
    return Value(ast.Compare(left.code, [op], [right.code]), BOOL)


def _membership(scope: Scope, op: ast.cmpop, item: Value, container: Value) -> Value:
    items = adapted(scope, as_list(scope, container), list_of(item.type))
    if item.type.item is not None:
        raise Mistake(f"'in' looks for one thing, but {described(item)}.")
    if items.type.item is not None:
        item = adapted(scope, item, items.type.item)
        names = {item.type.name, items.type.item.name}
        if common(item.type, items.type.item) is None and names != {"seat", "int"}:
            raise Mistake(f"This can never be found: {described(item)} and {described(container)}.")
        check_words(items, item.type)
        if not isinstance(items.code, ast.List):
            check_words(item, items.type.item)
    return Value(ast.Compare(item.code, [op], [linear(scope, items)]), BOOL)


def logic(scope: Scope, op: ast.boolop, values: list[Value]) -> Value:
    """`a or b` is the first that counts as true, when both are of one type; anything else is a flag."""
    tests = [truth(value) for value in values]
    condition = py.any_of(tests) if isinstance(op, ast.Or) else py.all_of(tests)
    try:
        same = unified(scope, values) if isinstance(op, ast.Or) else None
    except Mistake:
        same = None
    if same is None or same[1].name in ("bool", "none"):
        return Value(condition, BOOL) if all(v.type == BOOL for v in values) else flag(condition)
    values, type = same
    if type.is_zone:
        values = [as_list(scope, value) for value in values]
        type = values[0].type
    code = values[-1].code
    if type.name == "seat":
        for value in reversed(values[:-1]):
            code = py.either(truth(value), reusable(scope, value.code), code)
    else:
        code = ast.BoolOp(op, [value.code for value in values])
    type = type._replace(optional=values[-1].type.optional)
    return Value(code, type, max(v.size for v in values), all(v.distinct for v in values))


def conditional(scope: Scope, test: Value, then: Value, otherwise: Value) -> Value:
    same = unified(scope, [then, otherwise])
    if same is None:
        raise Mistake(f"Both answers must be of one type, but {described(then)} and {described(otherwise)}.")
    (then, otherwise), type = same
    chosen = truth(test)
    if isinstance(chosen, ast.Constant):
        return (then if chosen.value else otherwise).but(type=type)
    for side in (then, otherwise):
        if side.zone and "when_empty" in side.zone.node and type.is_zone:
            raise Mistake(
                f"'{side.zone.name}' has 'when_empty', so choose between piles with an 'if' effect."
            )
    code = ast.IfExp(chosen, then.code, otherwise.code)
    return Value(code, type, max(then.size, otherwise.size), then.distinct and otherwise.distinct)
