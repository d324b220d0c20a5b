"""Fuel, counted on the checked tree so that no rule can run for long.

A step is about one operation. Work with a small fixed bound is added to the cost of whatever holds it. A loop
that could cost more pays as it begins for all its turns, a `while` for each, and a large helper for itself.
"""

from __future__ import annotations

from math import ceil

from turnout.core.language import effects, tree
from turnout.core.language.fuel import PAID_UP_FRONT, UNCHECKED_STEPS
from turnout.core.language.signatures import Takes
from turnout.core.language.tree import Expr, Loop, Node

_NEW_LIST_STEPS = 12  # mostly for its memory
_CALL_STEPS = 6


def _through(items: Expr, steps_each: float = 1) -> float:
    """Going through a list at the speed of C."""
    return items.size * steps_each / 3 if items.size <= PAID_UP_FRONT else _CALL_STEPS


class Costs:
    def __init__(self) -> None:
        self.kinds = 0
        self._known: dict[Node, float] = {}

    def __call__(self, *nodes: Node | None) -> float:
        total = 0.0
        for node in nodes:
            if node is not None:
                if node not in self._known:
                    self._known[node] = self._of(node)
                total += self._known[node]
        return total

    def helper_charge(self, body: Expr) -> int:
        return ceil(self(body)) if self(body) > UNCHECKED_STEPS else 0

    def looping(self, loop: Loop, inner: float) -> float:
        """A loop, with `inner` steps in each turn that passes its tests."""
        turns = _CALL_STEPS if loop.charge else loop.items.size * (inner + self(*loop.tests) + 2)
        return self(loop.items) + turns

    def _of(self, node: Node) -> float:
        match node:
            case tree.Value() if node.is_constant:
                return 0.25
            case tree.Name() | tree.Me() | effects.Words():  # words have a tank of their own
                return 0.25
            case tree.Comprehension():
                steps = self(node.result) + 2
                for loop in reversed(node.loops):
                    steps = self.looping(loop, steps)
                return steps + _NEW_LIST_STEPS
            case effects.If():
                return self(node.when, node.test) + max(self(*node.then), self(*node.otherwise))
            case effects.While():
                return self(node.when) + node.charge
            case effects.Repeat():
                turns = 0 if node.charge else max(node.times.constant, 0)
                return self(node.when, node.times) + _CALL_STEPS + turns * (self(*node.body) + 2)
            case effects.ForEach():
                return self(node.when) + self.looping(node.loop, self(*node.body)) + node.loop.items.size / 3
        return self._own(node) + self(*tree.children(node))

    def _own(self, node: Node) -> float:
        match node:
            case tree.HelperCall() | tree.Derived():
                return _CALL_STEPS + (0 if node.helper.charge else self(node.helper.body))
            case tree.Call():
                return self._call(node)
            case tree.Can():
                return 2 * _CALL_STEPS
            case tree.PluginCall():
                return 200
            case tree.ListOf() | tree.Piles():
                return _NEW_LIST_STEPS + node.size
            case tree.Joined():
                return _NEW_LIST_STEPS + _through(node.left) + _through(node.right)
            case tree.Stretch():
                return _NEW_LIST_STEPS + _through(node.items)
            case tree.Compare():
                return 1 + sum(_through(side) for side in (node.left, node.right) if side.type.name == "list")
            case tree.Converted() if node.how == "pieces":
                return _NEW_LIST_STEPS + _through(node) if node.operand.type.is_grid else node.size / 100
            case tree.Converted() if node.how in ("all_some", "present", "seats", "whole") and node.type.item:
                return _NEW_LIST_STEPS + _through(node, 6)
            case tree.Item() | tree.PieceAt():
                return _CALL_STEPS
        return 1 + self._effect(node)

    def _call(self, node: tree.Call) -> float:
        function = node.function
        steps: float = function.steps
        if function.steps_each:
            steps += _through(node.arguments[0], function.steps_each)
        if Takes.ITEMS in function.takes:
            steps += _through(node.arguments[1], function.steps_each)
        if Takes.GRID in function.takes and (function.needs == "edges" or node.type.is_grid):
            steps += self.kinds / 4  # the first look at what fits
        return steps + (50 + node.size if node.type.is_grid else 0)  # it may have to be built

    def _effect(self, node: Node) -> float:
        match node:
            case effects.TakeCount() if node.count.constant == 1:
                return 80 if node.source.type.is_grid else 4 + node.bottom * node.source.size / 30
            case effects.TakeCount() | effects.TakeAll():
                return 20 + node.source.size * (60 if node.source.type.is_grid else 1)
            case effects.TakeAt():
                return 80 + node.source.size / 30
            case effects.TakeNamed():
                return 80 + (node.source.size if node.source else PAID_UP_FRONT)
            case effects.Move():
                return 4 + node.under * node.to.size / 30
            case effects.Place():
                return 60 + self.kinds / 2
            case effects.Deal() | effects.Roll():
                return 100
            case effects.Set():
                return _through(node.value) if node.value.type.name == "list" else 0
            case effects.Command():
                return node.verb.steps + sum(node.verb.steps_each * each.size for each in node.arguments[:1])
        return 0
