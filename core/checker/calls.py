"""A use of a function, checked against its signature."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from turnout.core import limits
from turnout.core.checker import names
from turnout.core.checker.conversions import (
    AND_GIVES_A_FLAG,
    as_list,
    convert,
    described,
    is_number_after_and,
    list_of_one,
    nested,
    truth,
)
from turnout.core.checker.parsing import plain_name
from turnout.core.checker.scopes import Mistake, Scope
from turnout.core.errors import did_you_mean, nearest
from turnout.core.language import tree
from turnout.core.language.functions import FUNCTIONS
from turnout.core.language.signatures import Fold, Function, Gives, Takes
from turnout.core.language.tree import UNKNOWN, Expr
from turnout.core.language.types import BOOL, INT, NOTHING, SEAT, TEXT, Type, list_of

if TYPE_CHECKING:
    from turnout.core.checker.expressions import Expression

_PYTHON_HABITS = {"len": "count", "range": "numbers", "set": "unique", "index": "position"}
_ENDS = {"first": False, "bottom": False, "last": True, "top": True}


def checked_call(expression: Expression, name: str, node: ast.Call) -> Expr:
    scope, checker = expression.scope, expression.checker
    if (extension := checker.extensions.get(name)) and extension.gives is not None:
        return plugin_call(expression, name, node.args)
    if name.lower() not in FUNCTIONS:
        known = [*FUNCTIONS, *checker.book.get("define", ()), *checker.extensions]
        close = [_PYTHON_HABITS[name]] if name in _PYTHON_HABITS else nearest(name, known)
        advice = f" Did you mean '{close[0]}'?" if close else ""
        raise expression.placed(
            Mistake(f"There is no function or helper called '{name}'.{advice}"), node.func
        )
    usages = FUNCTIONS[name.lower()]
    fitting = [each for each in usages if len(each.takes) == len(node.args)]
    if not fitting:
        raise Mistake(f"{name} is used like this: {' or '.join(each.usage for each in usages)}.")
    _check_needs(scope, fitting[0])
    if fitting[0].takes[0] is Takes.ACTION:
        return _can(expression, node.args)
    if fitting[0].name == "score":
        return _score(expression, node.args[0])
    read = expression.each if isinstance(fitting[0].python, Fold) else expression.value
    values = [read(written) for written in node.args]
    for function in fitting[:-1]:
        with suppress(Mistake):
            return _use_of(expression, function, node, values)
    return _use_of(expression, fitting[-1], node, values)


def _use_of(expression: Expression, function: Function, node: ast.Call, values: list[Expr]) -> Expr:
    scope, first = expression.scope, values[0]
    if function.name in _ENDS and first.type.is_zone:
        return tree.EndOf(first, _ENDS[function.name], type=first.type.element.maybe())
    arguments: list[Expr] = []
    for takes, written, value in zip(function.takes, node.args, values, strict=True):
        try:
            arguments.append(taken_as(scope, value, takes, f"Here {function.name}", arguments))
        except Mistake as mistake:
            raise expression.placed(mistake, written) from None
    if isinstance(function.python, Fold):
        arguments[0] = _gone_through(expression, function, function.python, arguments[0])
    return _result(scope, function, arguments)


def _check_needs(scope: Scope, function: Function) -> None:
    if function.needs == "table":
        names.need_table(scope, function.name)
    elif function.needs == "edges" and "edges" not in scope.checker.deck.attributes:
        raise Mistake(f"{function.name} is for tiles, and no piece of this deck has 'edges'.")
    elif function.needs == "chance" and not scope.may_use_chance:
        advice = "Give its result a name with 'let'."
        raise Mistake(f"Only an effect may use {function.name}, outside any helper or 'for'. {advice}")


def taken_as(scope: Scope, value: Expr, takes: Type | Takes, what: str, earlier: Sequence[Expr] = ()) -> Expr:
    """The value as the argument for a parameter."""
    match takes:
        case Type():
            return convert(scope, value, takes, what)
        case Takes.LIST | Takes.FLAT:
            items = as_list(scope, value)
            if takes is Takes.LIST or items.type.depth <= 1:
                return items
            wanted = "a plain list"
        case Takes.ITEM | Takes.ITEMS:
            element = (earlier[0].type.item or value.type.item or value.type).maybe()
            if takes is Takes.ITEM:
                return convert(scope, value, element, what)
            if value.type.item is None and value.type.name != "list":
                return list_of_one(convert(scope, value, element, what))
            return convert(scope, value, list_of(element), what)
        case Takes.SEATS:
            if value.type.name in ("seat", "int"):
                return list_of_one(convert(scope, value, SEAT, what))
            return convert(scope, value, list_of(SEAT), what)
        case Takes.WHOM:
            if value.type.name in ("seat", "none"):
                return list_of_one(value)
            if value.type.name == "list" and value.type.element.name in ("seat", "none"):
                return value
            wanted = "a seat, such as me or seat(0), or a list of them"
        case Takes.OPEN_ZONE:
            if value.type.is_zone and value.type.zones:
                return _with_authors(scope, value)
            wanted = "a zone by its name, such as trick or me.melds"
        case Takes.ROUTE:
            route, routes = convert(scope, value, TEXT, what), scope.checker.deck.routes
            if route.is_constant and route.constant not in (*routes, *routes.values()):
                advice = did_you_mean(route.constant, routes)
                raise Mistake(f"'{route.constant}' is not a route of these tiles.{advice}")
            return route
        case Takes.GRID:
            if value.type.is_grid:
                return value
            wanted = "a grid"
        case Takes.PILE:
            if value.type.name == "pile":
                return value
            wanted = "a pile"
        case Takes.TWO_PILES:
            if isinstance(value, tree.ListOf) and value.size == 2 and value.type.element.name == "pile":
                return value
            raise Mistake(f"{what} takes two piles, as in [me.hand, target.hand].")
        case Takes.ACTION | Takes.ZONE_NAMES:
            wanted = "bare names"
    raise Mistake(f"{what} takes {wanted}, but {described(value)}.")


def _with_authors(scope: Scope, zone: Expr) -> Expr:
    for name in sorted(zone.type.zones or ()):
        if scope.checker.zones[name].seen_by != "all":
            raise Mistake(f"played_by is for a zone that all can see, and '{name}' is not one.")
        scope.checker.authored_zones[name] = None
    return zone


def _score(expression: Expression, node: ast.expr) -> Expr:
    text = expression.checker.book.get("scoring", {}).get("score")
    if text is None:
        raise Mistake("This game has no score: it has only winners and losers.")
    helper = expression.checked_helper("scoring.score", text, {}, INT)
    return tree.Derived(helper, expression.typed(node, SEAT, "Here score"), type=INT)


def _gone_through(expression: Expression, function: Function, fold: Fold, items: Expr) -> Expr:
    if not isinstance(items, tree.Comprehension):
        if function.blind:  # its length, or an end of it
            return items
        items = expression.one_by_one(items)
    key = items.result
    if fold.keys and key.type.name not in fold.keys:
        raise Mistake(f"{function.name} {fold.complaint}, but each of these is {key.type}.")
    if fold.keys and expression.checker.is_strict and is_number_after_and(key):
        raise Mistake(AND_GIVES_A_FLAG)
    if function.name == "count" and key.type == BOOL and not tree.is_name_of(key, items.loops[0].local):
        raise Mistake("This would count every item. Write: count(card for card in me.hand if ...).")
    return replace(items, result=truth(key), type=list_of(BOOL)) if fold.tests else items


def _result(scope: Scope, function: Function, arguments: list[Expr]) -> Expr:
    checker, first = scope.checker, arguments[0]
    type, size, distinct = _type_of(function, first), limits.LIST_ITEMS, function.distinct
    if function.size:
        size = min(function.size(first.size), size)
    elif type.is_zone:
        size = len(checker.deck.pieces)
    if type == list_of(SEAT) and distinct:
        size = min(size, checker.max_players)
    if function.gives is Gives.LIST:
        distinct = distinct or first.distinct
    if function.if_bounded and (cells := _most_cells(scope, first.type)):
        function, size = replace(function, python=function.if_bounded, fails=False, steps=12 + cells), cells
    constant: Any = UNKNOWN
    if function.worked_out and all(argument.is_constant for argument in arguments):
        try:
            constant = function.worked_out(*(argument.constant for argument in arguments))
        except ValueError as error:
            raise Mistake(str(error)) from None
        size = len(constant) if isinstance(constant, tuple) else size
    return tree.Call(function, tuple(arguments), type=type, constant=constant, size=size, distinct=distinct)


def _type_of(function: Function, first: Expr) -> Type:
    key = first.type.element
    item = first.loops[0].local.type if isinstance(first, tree.Comprehension) else key
    match function.gives:
        case Gives.LIST:
            return first.type
        case Gives.KEY:
            return key.maybe()
        case Gives.ITEM:
            return item.maybe()
        case Gives.KEYS:
            return nested(key)
        case Gives.ITEMS:
            return nested(item)
        case Type() if function.gives.has_pieces and not function.gives.is_zone and first.type.is_grid:
            return _read_from(function.gives, first.type.element)
    return function.gives


def _read_from(type: Type, piece: Type) -> Type:
    return type._replace(item=_read_from(type.item, piece)) if type.item else type._replace(zones=piece.zones)


def _most_cells(scope: Scope, grid: Type) -> int:
    sizes = [scope.checker.zones[name].size for name in grid.zones or ()]
    return max(size[0] * size[1] for size in sizes if size) if sizes and all(sizes) else 0


def _can(expression: Expression, nodes: list[ast.expr]) -> Expr:
    node, actions = nodes[0], expression.checker.book.get("actions", {})
    name = plain_name(node.id) if isinstance(node, ast.Name) else getattr(node, "value", None)
    if not isinstance(name, str) or name not in actions:
        advice = did_you_mean(name if isinstance(name, str) else "", actions)
        raise expression.placed(Mistake(f"can takes the name of an action.{advice}"), node)
    seat = expression.typed(nodes[1], SEAT, "Here can") if len(nodes) > 1 else names.me(expression.scope)
    return tree.Can(name, seat, type=BOOL)


def plugin_call(expression: Expression, name: str, nodes: list[ast.expr]) -> tree.PluginCall:
    extension = expression.checker.extensions[name]
    names.need_table(expression.scope, name)
    if len(nodes) != len(extension.takes):
        raise Mistake(f"{name} is used like this: {name}({', '.join(t.spelling for t in extension.takes)}).")
    arguments = (
        expression.typed(node, type, f"Here {name}")
        for node, type in zip(nodes, extension.takes, strict=True)
    )
    return tree.PluginCall(name, tuple(arguments), type=extension.gives or NOTHING)
