"""Arithmetic, comparisons and logic."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from turnout.core import limits
from turnout.core.checker.conversions import (
    adapted,
    as_list,
    check_words,
    convert,
    described,
    surely,
    truth,
    unified,
)
from turnout.core.checker.scopes import Mistake, Scope
from turnout.core.language import tree
from turnout.core.language.operators import calculated, compared
from turnout.core.language.tree import UNKNOWN, Expr
from turnout.core.language.types import BOOL, INT, SEAT, common, list_of

_ARITHMETIC: dict[type, Any] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS: dict[type, Any] = {
    **{ast.Eq: "==", ast.Is: "==", ast.NotEq: "!=", ast.IsNot: "!=", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}


def in_range(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise Mistake(f"Numbers go up to {limits.NUMBER:,}.")
    return number


def arithmetic(scope: Scope, op: ast.operator, left: Expr, right: Expr) -> Expr:
    sign = _ARITHMETIC.get(type(op))
    if sign is None:
        divides = isinstance(op, ast.Div)
        advice = "Write // to divide; the answer is rounded down." if divides else "Use + - * // or %."
        raise Mistake(f"That sign has no meaning here. {advice}")
    if sign == "+" and (left.type.name == "list" or left.type.is_zone):
        return _joined(scope, left, right)
    if sign == "+" and right.type.name == "seat":
        left, right = right, left
    if left.type.name == "seat" and sign in "+-":
        distance = sign == "-" and right.type.name == "seat"
        steps = convert(scope, right, SEAT if distance else INT, "Counting round the table")
        return tree.Arithmetic(sign, surely(left), steps, type=INT if distance else SEAT)
    left, right = (convert(scope, side, INT, "Arithmetic") for side in (left, right))
    by_zero = sign in ("//", "%") and right.constant == 0
    if by_zero and right.written == "0":
        raise Mistake("This divides by zero.")
    known = left.is_constant and right.is_constant and not by_zero
    constant = in_range(calculated(sign, left.constant, right.constant)) if known else UNKNOWN
    return tree.Arithmetic(sign, left, right, type=INT, constant=constant)


def _joined(scope: Scope, left: Expr, right: Expr) -> Expr:
    same = unified(scope, [as_list(scope, left), as_list(scope, right)])
    if same is None:
        raise Mistake(f"These cannot be joined: {described(left)} and {described(right)}.")
    (left, right), type = same
    return tree.Joined(left, right, type=type, size=min(left.size + right.size, limits.LIST_ITEMS))


def comparison(scope: Scope, op: ast.cmpop, left: Expr, right: Expr) -> Expr:
    sign = _COMPARISONS[type(op)]
    left, right = _member(scope, left, right) if "in" in sign else _comparable(scope, left, right)
    if sign in ("<", "<=", ">", ">="):
        for side in (left, right):
            if side.type.name not in ("int", "seat"):
                raise Mistake(
                    f"Only numbers and seats are less or more than each other, but {described(side)}."
                )
    elif left.type.depth > 1:
        raise Mistake("Lists of lists cannot be compared.")
    known = left.is_constant and right.is_constant
    constant = compared(sign, left.constant, right.constant) if known else UNKNOWN
    return tree.Compare(sign, left, right, type=BOOL, constant=constant)


def _comparable(scope: Scope, left: Expr, right: Expr) -> tuple[Expr, Expr]:
    left, right = (as_list(scope, side) if side.type.is_zone else side for side in (left, right))
    left, right = adapted(scope, left, right.type), adapted(scope, right, left.type)
    if common(left.type, right.type) is None and {left.type.name, right.type.name} != {"seat", "int"}:
        piece = next((side for side in (left, right) if side.type.name == "piece"), None)
        attributes = scope.checker.deck.attributes
        other = right if piece is left else left
        fitting = [name for name, attribute in attributes.items() if attribute.type.name == other.type.name]
        advice = f" Did you mean '{piece.written}.{fitting[0]}'?" if piece and fitting else ""
        raise Mistake(f"These cannot be compared: {described(left)} and {described(right)}.{advice}")
    check_words(left, right.type)
    check_words(right, left.type)
    return left, right


def _member(scope: Scope, item: Expr, container: Expr) -> tuple[Expr, Expr]:
    items = adapted(scope, as_list(scope, container), list_of(item.type))
    if items.type.element.name == "cell":
        item = adapted(scope, item, items.type.element)
    if item.type.item is not None:
        raise Mistake(f"'in' looks for one thing, but {described(item)}.")
    if items.type.item is not None:
        item = adapted(scope, item, items.type.item)
        names = {item.type.name, items.type.item.name}
        if common(item.type, items.type.item) is None and names != {"seat", "int"}:
            raise Mistake(f"This can never be found: {described(item)} and {described(container)}.")
        check_words(items, item.type)
        if not (isinstance(items, tree.ListOf) or items.is_constant):
            check_words(item, items.type.item)
    return item, items


def negation(operand: Expr) -> Expr:
    test = truth(operand)
    return tree.Not(test, type=BOOL, constant=not test.constant if test.is_constant else UNKNOWN)


def _settled(tests: Sequence[Expr], deciding: bool) -> Any:
    """What constants make of `and` or `or`, before anything else is reached."""
    for test in tests:
        if not test.is_constant or test.constant == deciding:
            return test.constant
    return not deciding


def all_of(values: Sequence[Expr]) -> Expr:
    tests = tuple(map(truth, values))
    return tree.And(tests, type=BOOL, constant=_settled(tests, False))


def any_of(scope: Scope, values: Sequence[Expr]) -> Expr:
    """The first that counts as true, when all are of one type; anything else is a flag."""
    try:
        same = unified(scope, values)
    except Mistake:
        same = None
    if same is None or same[1].name in ("bool", "none"):
        tests = tuple(map(truth, values))
        return tree.Or(tests, type=BOOL, constant=_settled(tests, True))
    operands, type = same
    if type.is_zone:
        operands, type = [as_list(scope, value) for value in operands], list_of(type.element)
    first = operands[0]
    if scope.checker.is_strict and first.type == SEAT and isinstance(first, tree.Arithmetic | tree.Me):
        advice = "To let the player pick, give the action a choice; or write: this if condition else that."
        raise Mistake(f"This is always '{first.written}', since every seat counts as true. {advice}")
    reached = next((value for value in operands[:-1] if truth(value).constant is not False), operands[-1])
    return tree.FirstOf(
        tuple(operands),
        type=type._replace(optional=operands[-1].type.optional),
        constant=reached.constant,
        size=max(value.size for value in operands),
        distinct=all(value.distinct for value in operands),
    )


def conditional(scope: Scope, test: Expr, then: Expr, otherwise: Expr) -> Expr:
    same = unified(scope, [then, otherwise])
    if same is None:
        raise Mistake(f"Both answers must be of one type, but {described(then)} and {described(otherwise)}.")
    (then, otherwise), type = same
    test = truth(test)
    open_ = [then if test.constant else otherwise] if test.is_constant else [then, otherwise]
    return tree.Conditional(
        test,
        then,
        otherwise,
        type=open_[0].type
        if test.is_constant and open_[0].type.bare == type.bare and type.has_pieces
        else type,
        constant=open_[0].constant if test.is_constant else UNKNOWN,
        size=max(side.size for side in open_),
        distinct=all(side.distinct for side in open_),
    )
