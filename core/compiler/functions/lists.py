"""Lists and numbers."""

from __future__ import annotations

import ast

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import Iteration, item_of
from turnout.core.compiler.functions.registry import Call, function
from turnout.core.compiler.unit import Mistake, Origin, Value
from turnout.core.compiler.values import (
    as_list,
    convert,
    described,
    linear,
    literal,
    outside_of,
    truth,
)
from turnout.core.language.types import BOOL, INT, PIECE, Type, list_of
from turnout.core.runtime import operations


@function("count(list)")
def count(call: Call) -> Value:
    """How many items it has."""
    if call.has_for:
        each = call.each()
        if each.result.type == BOOL and each.result.code is not each.item.code:
            raise Mistake("This would count every item. Write: count(card for card in me.hand if ...).")
        return Value(call.search(each, "A = 0\nEACH\nreturn A", "A += 1"), INT)
    value = call.value(0)
    counted = truth(value) if value.type.is_zone else as_list(call.scope, value).code
    if hasattr(counted, "count"):
        return Value(counted.count, INT)
    return Value(py.noted(py.expr("len(X)", X=counted), counts=counted, total=True), INT)


@function("sum(list)")
def sum_(call: Call) -> Value:
    """The total of its numbers, skipping `none`. `true` counts as 1."""
    each = call.each()
    if each.result.type.name not in ("int", "bool", "none"):
        raise Mistake(f"sum adds up numbers, but each of these is {each.result.type}.")
    step = "A += RESULT or 0" if each.result.type.optional else "A += RESULT"
    return Value(call.search(each, "A = 0\nEACH\nreturn A", step), INT)


def _is_bare(loop: ast.For) -> bool:
    return [type(statement) for statement in loop.body] == [ast.Pass]


def _quantified(call: Call, every: bool) -> Value:
    each = call.each()
    test = truth(each.result)
    deciding = py.negated(test) if every else test
    code = call.search(each, "EACH\nreturn EVERY", "if TEST:\n return not EVERY", TEST=deciding, EVERY=every)
    loop = next(iter(each.around([ast.Pass()])), None)
    if isinstance(loop, ast.For) and getattr(loop.iter, "id", "") == "PLAYERS" and _is_bare(loop):
        code = py.noted(code, each_seat=(every, getattr(loop.target, "id", ""), test))
    return Value(code, BOOL)


@function("any(list)")
def any_(call: Call) -> Value:
    """Whether at least one item is true."""
    return _quantified(call, every=False)


@function("all(list)")
def all_(call: Call) -> Value:
    """Whether every item is true. It is for an empty list."""
    return _quantified(call, every=True)


def _keyed(call: Call) -> Iteration:
    each = call.each()
    if each.result.type.name not in ("int", "seat", "bool", "none"):
        raise Mistake(f"{call.name} compares numbers, but each of these is {each.result.type}.")
    return each


def _best(call: Call, each: Iteration, highest: bool, kept: str) -> ast.expr:
    better = "C > B" if highest else "C < B"
    step = f"C = RESULT\nif C is not None and (B is None or {better}):\n A = {kept}\n B = C"
    return call.search(each, "A = B = None\nEACH\nreturn A", step)


def _extreme(call: Call, highest: bool) -> Value:
    if len(call.nodes) == 2:
        a, b = call.typed(0, INT), call.typed(1, INT)
        if isinstance(a, ast.Constant) and isinstance(b, ast.Constant):
            return literal((max if highest else min)(a.value, b.value))  # type: ignore[type-var]
        return Value(call.unit.call(max if highest else min, a, b), INT)
    each = _keyed(call)
    return Value(_best(call, each, highest, "C"), each.result.type.maybe())


@function("min(list)", "min(a, b)")
def min_(call: Call) -> Value:
    """The smallest number, skipping `none`; `none` if there is no number."""
    return _extreme(call, highest=False)


@function("max(list)", "max(a, b)")
def max_(call: Call) -> Value:
    """The largest number, likewise."""
    return _extreme(call, highest=True)


@function("abs(number)")
def abs_(call: Call) -> Value:
    """The number without its sign."""
    return Value(call.unit.call(abs, call.typed(0, INT)), INT)


def _with_best(call: Call, highest: bool) -> Value:
    each = _keyed(call)
    item = each.item
    return item_of(call.scope, item.but(type=list_of(item.type)), _best(call, each, highest, "ITEM"))


@function("with_highest(key for item in list)")
def with_highest(call: Call) -> Value:
    """The item whose key is highest: `with_highest(card.value for card in trick)` is a card.

    The first on a tie.
    """
    return _with_best(call, highest=True)


@function("with_lowest(key for item in list)")
def with_lowest(call: Call) -> Value:
    """The item whose key is lowest."""
    return _with_best(call, highest=False)


@function("sorted(list)", "sorted(key for item in list)")
def sorted_(call: Call) -> Value:
    """Its numbers, or those keys, from low to high."""
    return _in_order(call, "RESULT")


@function("sorted_by(key for item in list)")
def sorted_by(call: Call) -> Value:
    """The items, in the order of their keys."""
    return _in_order(call, "ITEM")


def _in_order(call: Call, kept: str) -> Value:
    each = call.each()
    if each.result.type.name not in ("int", "seat", "text", "bool", "cell"):
        raise Mistake(
            f"{call.name} needs numbers or words to go by, but each of these is {each.result.type}."
        )
    sort = call.unit.ref(operations.sorted_by_key)
    pay = call.unit.ref(operations.paid_for)
    step = "B = RESULT\nA.append((B, B))" if kept == "RESULT" else "A.append((RESULT, ITEM))"
    code = call.search(each, "A = []\nEACH\nreturn SORT(PAY(S, A, 20))", step, SORT=sort, PAY=pay)
    type = (each.result if kept == "RESULT" else each.item).type
    ordered = Value(call.unit.call(operations.sized, code), list_of(type), min(each.size, limits.LIST_ITEMS))
    return ordered.but(origin=each.item.origin, choice=each.item.choice) if kept == "ITEM" else ordered


def _end(call: Call, index: int) -> Value:
    if call.has_for and index == 0:
        each = call.each()
        code = call.search(each, "EACH\nreturn None", "return RESULT")
        origin = each.item.origin if each.result.code is each.item.code else None
        return item_of(call.scope, each.result.but(type=list_of(each.result.type), origin=origin), code)
    scope, value = call.scope, call.value(0)
    shows_top = index == -1 and value.zone is not None and value.zone.seen_by == "top"
    items = as_list(scope, value.but(code=outside_of(value)) if shows_top else value)
    if value.type.name == "grid":
        ends = "next(reversed(G.pieces.values()), None)" if index else "next(iter(G.pieces.values()), None)"
        code = py.expr(ends, G=value.code)
    elif py.is_simple(items.code):
        code = py.noted(
            py.expr("X[I] if X else None", X=items.code, I=index), a_piece=items.type.element == PIECE
        )
    else:
        code = call.unit.call(operations.item_at, items.code, py.const(index))
    origin = (
        Origin(value, py.const(index), by_end=True) if value.type.name in ("pile", "grid") else items.origin
    )
    return item_of(scope, items, code).but(origin=origin)


@function("first(list)")
def first(call: Call) -> Value:
    """Its first item, or `none`."""
    return _end(call, 0)


@function("last(list)")
def last(call: Call) -> Value:
    """Its last item, or `none`."""
    return _end(call, -1)


@function("top(zone)")
def top(call: Call) -> Value:
    """The top piece of a pile, or the last placed on a grid; `none` if it is empty."""
    return _end(call, -1)


@function("bottom(zone)")
def bottom(call: Call) -> Value:
    """The bottom piece, or the first placed."""
    return _end(call, 0)


@function("reversed(list)")
def reversed_(call: Call) -> Value:
    """The same items, last first."""
    items = call.items()
    return items.but(code=py.expr("X[::-1]", X=linear(call.scope, items)))


def _flat(call: Call) -> Value:
    items = call.items()
    if items.type.depth > 1:
        raise Mistake(f"{call.name} takes a plain list, but {described(items)}.")
    return items


@function("unique(list)")
def unique(call: Call) -> Value:
    """Each different item once."""
    items = _flat(call)
    code = py.expr("[*ONCE(X)]", ONCE=call.unit.ref(dict.fromkeys), X=linear(call.scope, items, 3))
    return items.but(code=code, distinct=True)


def _element(items: Value, other: Value) -> Type:
    return (items.type.item or other.type.item or other.type).maybe()


@function("without(list, item or list)")
def without(call: Call) -> Value:
    """The list less one copy of each item named."""
    scope, items, unwanted = call.scope, _flat(call), call.value(1)
    element = _element(items, unwanted)
    if unwanted.type.item is None and unwanted.type.name != "list":
        named = py.expr("[X]", X=convert(scope, unwanted, element, "Here without").code)
    else:
        named = linear(scope, convert(scope, unwanted, list_of(element), "Here without"), 3)
    return items.but(code=call.unit.call(operations.without, linear(scope, items, 6), named, weight=50))


@function("position(list, item)")
def position(call: Call) -> Value:
    """Where the item first comes, counting from 0; `none` if it does not."""
    items, item = _flat(call), call.value(1)
    wanted = convert(call.scope, item, _element(items, item), "Here position")
    return Value(call.unit.call(operations.position, linear(call.scope, items), wanted.code), INT.maybe())


@function("numbers(low, high)")
def numbers(call: Call) -> Value:
    """The whole numbers from `low` to `high`, both included."""
    low, high = call.typed(0, INT), call.typed(1, INT)
    if isinstance(low, ast.Constant) and isinstance(high, ast.Constant):
        span = range(low.value, high.value + 1)  # type: ignore[arg-type, operator]
        if len(span) > limits.LIST_ITEMS:
            raise Mistake(f"A list may have {limits.LIST_ITEMS:,} items at most.")
        if len(span) <= 100:
            return Value(call.unit.ref(list(span)), list_of(INT), len(span), distinct=True)
    return Value(call.unit.call(operations.numbers, py.name("S"), low, high), list_of(INT), distinct=True)
