"""Fuel: makes generated code pay for its work, so that no rule can run for long.

A step is about one node of the syntax tree. A loop pays on entry for all its turns, a `while` for each, and a
large function for itself. Work with a small fixed bound is added to the cost of whatever holds it, and
checked there.
"""

from __future__ import annotations

import ast

from turnout.core.compiler import code as py
from turnout.core.runtime.layout import FUEL

_UNCHECKED_STEPS = 800
_UNCHECKED_ONCE = 400_000
_FEW_TURNS = 16
_CALL_STEPS = 4
_NEW_LIST_STEPS = 12  # mostly for its memory


def _charge(steps: ast.expr) -> py.Block:
    return py.block("TANK -= STEPS\nif TANK < 0:\n out_of_fuel()", TANK=py.slot(FUEL), STEPS=steps)


class Meter:
    def __init__(self) -> None:
        self._costs: dict[str, int] = {}
        self._thrifty: set[str] = set()  # functions that never touch the fuel
        self._loops = 0
        self._once = False  # the code at hand runs once for each tank of fuel

    def metered(self, name: str, body: py.Block, entry: bool) -> py.Block:
        self._once = entry
        body, cost = self._block(body)
        if cost > (_UNCHECKED_ONCE if entry else _UNCHECKED_STEPS):
            first = 1 if body and getattr(body[0], "refuels", False) else 0
            body, cost = [*body[:first], *_charge(py.const(cost)), *body[first:]], 0
        self._costs[name] = cost
        if not any(self._burns(node) for node in py.walk(*body)):
            self._thrifty.add(name)
            body = [statement for statement in body if not getattr(statement, "refuels", False)]
        return body

    def _burns(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.Call):
            return False
        function = getattr(node.func, "id", "")
        takes_state = bool(node.args) and getattr(node.args[0], "id", "") == "S"
        return function == "out_of_fuel" or (takes_state and function not in self._thrifty)

    def _block(self, statements: py.Block) -> tuple[py.Block, int]:
        metered: py.Block = []
        total = 0
        for statement in statements:
            replacement, cost = self._statement(statement)
            if site := getattr(statement, "site", None):
                replacement = [py.noted(part, site=site) for part in replacement]
            metered += replacement
            total += cost
        return metered, total

    def _statement(self, node: ast.stmt) -> tuple[py.Block, int]:
        if getattr(node, "free", False):
            return [node], 0
        if isinstance(node, ast.If):
            (body, then), (orelse, otherwise) = self._block(node.body), self._block(node.orelse)
            return [py.noted(node, body=body, orelse=orelse)], self._cost(node.test) + max(then, otherwise)
        if isinstance(node, ast.While):
            body, cost = self._repeated(node.body)
            cost += self._cost(node.test) + 2
            charge = _charge(py.const(cost))
            body = [*body, *charge] if getattr(node, "rarely_repeats", False) else [*charge, *body]
            return [py.noted(node, body=body)], cost
        if isinstance(node, ast.For):
            return self._for(node)
        return [node], self._cost(node)

    def _repeated(self, statements: py.Block) -> tuple[py.Block, int]:
        once, self._once = self._once, False
        metered = self._block(statements)
        self._once = once
        return metered

    def _for(self, node: ast.For) -> tuple[py.Block, int]:
        body, each = self._repeated(node.body)
        each += 2
        bound: int = getattr(node, "bound")  # noqa: B009
        allowed = (
            _UNCHECKED_ONCE // 4 if self._once else _UNCHECKED_STEPS * (4 if bound <= _FEW_TURNS else 0.6)
        )
        if bound * each <= allowed:
            return [py.noted(node, body=body)], self._cost(node.iter) + bound * each
        if isinstance(node.iter, ast.Name):
            items, fetch = node.iter, []
        else:
            self._loops += 1
            items = py.name(f"items{self._loops}")
            fetch = [py.assign(items, node.iter)]
        charge = _charge(py.expr("len(ITEMS) * EACH", ITEMS=items, EACH=each))
        return [*fetch, *charge, py.noted(node, iter=items, body=body)], self._cost(node.iter) + 4

    def _cost(self, root: ast.AST) -> int:
        return int(self._steps(root)) + 1

    def _steps(self, node: ast.AST) -> float:
        steps: float = getattr(node, "extra_weight", 0)
        if isinstance(node, ast.Name | ast.Constant) or getattr(node, "remembered", False):
            return steps + 0.25
        if isinstance(node, ast.Call):
            steps += getattr(node, "weight", _CALL_STEPS) + self._costs.get(getattr(node.func, "id", ""), 0)
        elif isinstance(node, ast.List):
            steps += _NEW_LIST_STEPS
        if hasattr(node, "pays_for"):  # a call that is made elsewhere, at most once, and remembered
            steps += self._steps(node.pays_for)
        return steps + 0.5 + sum(map(self._steps, py.children(node)))
