"""Takes work out of the loops of a function that changes nothing.

What does not vary in a loop is worked out before it. Code without calls cannot fail, so that is always safe;
a call is made at its first use and remembered. What depends only on one piece is worked out for every kind,
into a table.
"""

from __future__ import annotations

import ast
from typing import Any

from turnout.core.compiler import code as py
from turnout.core.compiler.unit import Unit

_TABULATED = (ast.IfExp, ast.BoolOp, ast.Compare, ast.BinOp)
_NOT_VALUES = (ast.Name, ast.Constant, ast.Starred, ast.Slice)
_TABULATED_STEPS = 200_000  # for all the tables of one function


def hoisted(unit: Unit, body: py.Block) -> py.Block:
    return _Hoister(unit).block(body)


def _varying_in(loop: ast.For) -> set[str]:
    grown = {
        node.value.id
        for node in py.walk(*loop.body)
        if isinstance(node, ast.Attribute)
        and node.attr in ("append", "add")
        and isinstance(node.value, ast.Name)
    }
    return py.names_set_in(loop) | grown


class _Hoister:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._names = 0
        self._steps = 0

    def block(self, statements: py.Block) -> py.Block:
        done: py.Block = []
        for node in statements:
            if isinstance(node, ast.For):
                done += self._loop(node)
            elif isinstance(node, ast.If):
                done.append(py.noted(node, body=self.block(node.body), orelse=self.block(node.orelse)))
            else:
                done.append(node)
        return done

    def _loop(self, loop: ast.For) -> py.Block:
        varying = _varying_in(loop)
        before: py.Block = []
        made: dict[str, ast.expr] = {}

        def lifted(node: Any) -> Any:
            if (
                isinstance(node, _NOT_VALUES)
                or getattr(node, "remembered", False)
                or getattr(node, "free", False)
            ):
                return (
                    node if not isinstance(node, ast.Starred | ast.Slice) else py.with_children(node, lifted)
                )
            if isinstance(node, ast.Call):  # its function may be a method, which stays with its object
                if not self._is_fixed(node, varying):
                    function = (
                        py.with_children(node.func, lifted)
                        if isinstance(node.func, ast.Attribute)
                        else node.func
                    )
                    return py.noted(node, func=function, args=[lifted(argument) for argument in node.args])
            elif not isinstance(node, ast.expr) or not self._is_fixed(node, varying):
                return self._tabulated(node) or py.with_children(node, lifted)
            key = ast.dump(node)
            if key not in made:
                made[key] = self._before(node, before)
            return py.noted(made[key], extra_weight=getattr(node, "extra_weight", 0))

        body = [lifted(statement) for statement in loop.body]
        return [*before, py.noted(loop, body=self.block(body))]

    @staticmethod
    def _is_fixed(node: ast.expr, varying: set[str]) -> bool:
        fresh_list = isinstance(node, ast.List) and all(isinstance(item, ast.Constant) for item in node.elts)
        # A payment belongs with the work that it pays for, and a new set must be new each time.
        pinned = getattr(node, "pays", False) or getattr(getattr(node, "func", None), "id", "") == "set"
        return not (fresh_list or pinned or py.names_in(node) & varying)

    def _before(self, node: ast.expr, before: py.Block) -> ast.expr:
        self._names += 1
        local = py.name(f"fixed{self._names}")
        if not py.can_fail(node):
            before.append(py.assign(local, node))
            return local
        before.append(py.noted(py.assign(local, py.const(...)), pays_for=node))
        first_use = ast.NamedExpr(py.as_target(local), node)  # type: ignore[arg-type]
        return py.noted(py.expr("X if X is not ... else FIRST", X=local, FIRST=first_use), remembered=True)

    def _tabulated(self, node: ast.AST) -> ast.expr | None:
        if not isinstance(node, _TABULATED):
            return None
        unit, parts = self._unit, list(py.walk(node))
        lookups = [part for part in parts if isinstance(part, ast.Subscript)]
        free = {part.id for part in parts if isinstance(part, ast.Name)} - unit.constants.keys()
        plain = all(getattr(lookup, "attribute", False) for lookup in lookups)
        if (
            len(free) != 1
            or not lookups
            or not plain
            or any(isinstance(part, ast.Call | ast.Starred) for part in parts)
        ):
            return None
        piece = py.name(free.pop())
        indexes = [lookup.slice for lookup in lookups if piece.id in py.names_in(lookup.slice)]
        surely = [index for index in indexes if isinstance(index, ast.Name)]
        maybe = [
            index
            for index in indexes
            if isinstance(index, ast.BoolOp) and isinstance(index.values[0], ast.Name)
        ]
        self._steps += len(parts) * len(unit.deck.kinds)
        if not indexes or len(surely + maybe) < len(indexes) or self._steps > _TABULATED_STEPS:
            return None
        key = ast.dump(node).replace(repr(piece.id), "")
        if key not in unit.tables:
            value_for = unit.evaluator(node, piece.id)
            unit.tables[key] = (
                None if surely else value_for(None),
                *map(value_for, range(1, len(unit.deck.kinds))),
            )
        return py.expr("TABLE[X]" if surely else "TABLE[X or 0]", TABLE=unit.ref(unit.tables[key]), X=piece)
