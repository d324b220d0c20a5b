"""Rewrites that make any rulebook's code faster and leave its meaning alone."""

from __future__ import annotations

import ast
from typing import Any

from turnout.core.compiler import code as py
from turnout.core.compiler.hoisting import hoisted
from turnout.core.compiler.inlining import inlined
from turnout.core.compiler.unit import Function, Unit

_UNROLLED_NODES = 240


def optimised(unit: Unit, function: Function, players: int) -> py.Block:
    body = _Folder({"N": players, **function.known}, players).block(function.body)
    body = hoisted(unit, body) if function.query else body
    return inlined(unit, body, function.in_locals)


class _Folder:
    """Works out what is known before play, such as the number of players, and drops what cannot run."""

    def __init__(self, known: dict[str, Any], players: int) -> None:
        self._known, self._players = known, players

    def block(self, statements: py.Block) -> py.Block:
        folded: py.Block = []
        for statement in statements:
            folded += self._statement(statement)
            if folded and isinstance(folded[-1], ast.Return):
                break
        return folded

    def _statement(self, node: ast.stmt) -> py.Block:
        if isinstance(node, ast.If):
            test = self._test(node.test)
            if not isinstance(test, ast.Constant):
                return [py.noted(node, test=test, body=self.block(node.body), orelse=self.block(node.orelse))]
            return self._in_place_of(node, node.body if test.value else node.orelse)
        if isinstance(node, ast.For):
            return [py.noted(node, iter=self.expression(node.iter), body=self.block(node.body))]
        if isinstance(node, ast.While):
            body = self.block(node.body)
            if getattr(node, "rarely_repeats", False) and _always_returns(body):
                return self._in_place_of(node, body)
            return [py.noted(node, test=self._test(node.test), body=body)]
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) in self._known:
            return []
        return [py.with_children(node, self.expression)]

    def _in_place_of(self, node: ast.stmt, body: py.Block) -> py.Block:
        site = getattr(node, "site", None)
        return [s if site is None or hasattr(s, "site") else py.noted(s, site=site) for s in self.block(body)]

    def _test(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters."""
        if not isinstance(node, ast.BoolOp):
            folded: ast.expr = self.expression(node)
            return folded
        join = py.all_of if isinstance(node.op, ast.And) else py.any_of
        return py.placed(join([self._test(value) for value in node.values]), node)

    def expression(self, node: Any) -> Any:
        kind = type(node)
        if kind is ast.Constant:
            return node
        if kind is ast.Name:
            return py.const(self._known[node.id]) if node.id in self._known else node
        if kind is ast.IfExp:
            return py.placed(
                py.either(self._test(node.test), *map(self.expression, (node.body, node.orelse))), node
            )
        if kind is ast.Call and hasattr(node, "each_seat") and (unrolled := self._unrolled(*node.each_seat)):
            return py.placed(unrolled, node)
        node = py.with_children(node, self.expression)
        if kind is ast.UnaryOp and isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Constant):
            return py.negated(node.operand)
        if kind is ast.BinOp and (seats := self._seats_along(node)):
            return py.placed(py.expr("SEATS[me]", SEATS=seats), node)
        return _without_constants(node) if kind is ast.BoolOp else node

    def _seats_along(self, node: ast.BinOp) -> tuple[int, ...]:
        """`(me + 1) % N` as a table."""
        match node:
            case ast.BinOp(
                ast.BinOp(ast.Name("me"), ast.Add(), ast.Constant(int(steps))), ast.Mod(), ast.Constant(seats)
            ) if seats == self._players:
                return tuple((seat + steps) % self._players for seat in range(self._players))
        return ()

    def _unrolled(self, every: bool, seat: str, test: ast.expr) -> ast.expr | None:
        """`any` or `all` over the players, written out seat by seat."""
        nodes = list(py.walk(test))
        if len(nodes) * self._players > _UNROLLED_NODES or any(hasattr(node, "each_seat") for node in nodes):
            return None
        tests = [_Folder({**self._known, seat: n}, self._players)._test(test) for n in range(self._players)]
        return py.negated(py.negated(py.all_of(tests) if every else py.any_of(tests)))


def _without_constants(node: ast.BoolOp) -> ast.expr:
    deciding = isinstance(node.op, ast.Or)
    values: list[ast.expr] = []
    for value in node.values:
        constant = isinstance(value, ast.Constant)
        if not constant or bool(getattr(value, "value", None)) == deciding or value is node.values[-1]:
            values.append(value)
            if constant:
                break
    first = values[0]
    # `(pile[-1] if pile else None) or 0` is how an attribute of a missing piece is looked up.
    if deciding and len(values) == 2 and isinstance(first, ast.IfExp) and getattr(first, "a_piece", False):
        return py.noted(first, orelse=values[1], a_piece=False)
    return py.noted(node, values=values) if len(values) > 1 else py.placed(first, node)


def _always_returns(body: py.Block) -> bool:
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return isinstance(last, ast.Return)
