"""Rewrites that make any rulebook's code faster and leave its meaning alone."""

from __future__ import annotations

import ast
from typing import Any

from turnout.core.compiler import code as py
from turnout.core.compiler.hoisting import hoisted
from turnout.core.compiler.unit import Function, Unit
from turnout.core.runtime import operations

_UNROLLED_NODES = 240
_SMALL = 10**9


def optimised(unit: Unit, function: Function, players: int) -> py.Block:
    body = _Folder({"N": players, **function.known}, players).block(function.body)
    body = hoisted(unit, body) if function.query else body
    return [_with_checks_inline(unit, statement, function.in_locals) for statement in body]


def _with_checks_inline(unit: Unit, node: Any, in_locals: dict[int, str]) -> Any:
    """Spares a call where a check passes, and keeps in locals the slots that a function has to itself."""
    kind = type(node)
    if kind is ast.Name or kind is ast.Constant:
        return node
    if (
        kind is ast.Subscript
        and in_locals
        and getattr(node.value, "id", "") == "S"
        and node.slice.value in in_locals
    ):
        return ast.Name(in_locals[node.slice.value], node.ctx)
    node = py.with_children(node, lambda child: _with_checks_inline(unit, child, in_locals))
    check = unit.constants.get(getattr(node.func, "id", "")) if kind is ast.Call else None
    if check is not operations.some and check is not operations.whole:
        return node
    held = py.name("checked")
    holding = ast.NamedExpr(py.as_target(held), node.args[0])  # type: ignore[arg-type]
    failing = py.noted(node, args=[held, *node.args[1:]])
    if check is operations.some:
        return _placed(
            py.expr("X if HOLDING is not None else FAILING", X=held, HOLDING=holding, FAILING=failing), node
        )
    template = "X if HOLDING is None or LEAST <= X <= MOST else FAILING"
    return _placed(
        py.expr(template, X=held, HOLDING=holding, FAILING=failing, LEAST=-_SMALL, MOST=_SMALL), node
    )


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
        return _placed(join([self._test(value) for value in node.values]), node)

    def expression(self, node: Any) -> Any:
        kind = type(node)
        if kind is ast.Constant:
            return node
        if kind is ast.Name:
            return py.const(self._known[node.id]) if node.id in self._known else node
        if kind is ast.IfExp:
            return _placed(
                py.either(self._test(node.test), *map(self.expression, (node.body, node.orelse))), node
            )
        if kind is ast.Call and hasattr(node, "each_seat") and (unrolled := self._unrolled(*node.each_seat)):
            return _placed(unrolled, node)
        node = py.with_children(node, self.expression)
        if kind is ast.UnaryOp and isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Constant):
            return py.negated(node.operand)
        return _without_constants(node) if kind is ast.BoolOp else node

    def _unrolled(self, every: bool, seat: str, test: ast.expr) -> ast.expr | None:
        """`any` or `all` over the players, written out seat by seat."""
        nodes = list(py.walk(test))
        if len(nodes) * self._players > _UNROLLED_NODES or any(hasattr(node, "each_seat") for node in nodes):
            return None
        tests = [_Folder({**self._known, seat: n}, self._players)._test(test) for n in range(self._players)]
        return py.negated(py.negated(py.all_of(tests) if every else py.any_of(tests)))


def _placed(node: ast.expr, original: ast.expr) -> ast.expr:
    notes = {
        note: getattr(original, note)
        for note in ("site", "extra_weight", "a_piece")
        if hasattr(original, note)
    }
    return py.noted(node, **notes) if notes else node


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
    return py.noted(node, values=values) if len(values) > 1 else _placed(first, node)


def _always_returns(body: py.Block) -> bool:
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return isinstance(last, ast.Return)
