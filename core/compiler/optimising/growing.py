"""Finds a test that every beginning of an allowed set must pass, so that hopeless sets are never built.

A set is in order, and grows at its end. Once it has two ranks it always will, so
`count(unique(c.rank for c in cards)) == 1` gives the test `<= 1`. Where that test fails, the rules would have
refused the set without a fault.
"""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from turnout.core.compiler.optimising.folding import is_simple, substituted
from turnout.core.compiler.optimising.lowering import Optimising
from turnout.core.language import tree
from turnout.core.language.reads import can_fault
from turnout.core.language.rulebook import Rule
from turnout.core.language.tree import Expr, Local
from turnout.core.language.types import BOOL

_MOST_HELPERS = 16


class Growth:
    def __init__(self, plain: Optimising, chosen: Local) -> None:
        self._plain, self._reads, self._chosen, self._helpers = plain, plain.unit.reads, chosen, 0

    def test(self, rules: Iterable[Rule]) -> Expr | None:
        """For the rules that wait for the set, in their order."""
        tests: list[Expr] = []
        for rule in rules:
            excused = [tree.Not(rule.when, type=BOOL)] if rule.when else []
            tests.append(tree.Or((*excused, *(way.test for way in rule.ways)), type=BOOL))
        return self._all_of(tests)

    def _all_of(self, operands: Iterable[Expr]) -> Expr | None:
        tests = []
        for operand in operands:
            if (test := self._needed_for(operand)) is not None:
                tests.append(test)
            if can_fault(operand):  # a later test must not spare that fault
                break
        return tree.And(tuple(tests), type=BOOL) if any(map(self._rests_on_it, tests)) else None

    def _needed_for(self, node: Expr) -> Expr | None:
        match node:
            case tree.And() if self._rests_on_it(node):
                return self._all_of(node.operands)
            case tree.Or() if self._rests_on_it(node):
                ways = [test for each in node.operands if (test := self._needed_for(each)) is not None]
                return tree.Or(tuple(ways), type=BOOL) if len(ways) == len(node.operands) else None
            case tree.HelperCall(helper, arguments) if self._rests_on_it(node):
                self._helpers += 1
                if self._helpers > _MOST_HELPERS or not all(map(is_simple, arguments)):
                    return None
                return self._needed_for(
                    substituted(helper.body, dict(zip(helper.parameters, arguments, strict=True)))
                )
            case _ if can_fault(node):
                return None
            case _ if not self._rests_on_it(node):
                return node
            case tree.Call(function, (items,)) if function.name == "all" and self._lengthens(items):
                return node
            case tree.Not(tree.Call(function, (items,))) if function.name == "any" and self._lengthens(items):
                return node
            case tree.Compare("==" | "<=" | "<" as sign, left, right):
                if self._never_falls(left) and right.type.name == "int" and not self._rests_on_it(right):
                    return replace(node, operator="<=" if sign == "==" else sign)
                if sign == "==" and (
                    self._are_all_different(left, right) or self._are_all_different(right, left)
                ):
                    return node
        return None

    def _rests_on_it(self, node: tree.Node) -> bool:
        return self._chosen in self._reads(node).locals

    def _is_it(self, node: Expr) -> bool:
        return tree.is_name_of(node, self._chosen)

    def _lengthens(self, items: Expr) -> bool:
        """Whether a list keeps all its items as the set grows."""
        match items:
            case tree.Call(function, (inner,)) if function.name == "unique":
                return self._lengthens(inner)
            case tree.Comprehension(loops, result):
                ranges = (loop.items for loop in loops if not self._is_it(loop.items))
                return all(
                    map(self._stays, (result, *ranges, *(test for loop in loops for test in loop.tests)))
                )
        return self._is_it(items)

    def _stays(self, node: tree.Node) -> bool:
        """Whether a value rests on nothing of the set but its first item."""
        match node:
            case tree.Call(function, (items,)) if function.name == "first" and self._is_it(items):
                return True
            case tree.Item(items, index) if self._is_it(items):
                return bool(index.constant == 0)
        return not tree.is_name_of(node, self._chosen) and all(map(self._stays, tree.children(node)))

    def _never_falls(self, number: Expr) -> bool:
        match number:
            case tree.Call(function, (items,)) if function.name == "count":
                return self._lengthens(items)
            case tree.Call(function, (tree.Comprehension() as items,)) if function.name == "sum":
                terms = self._plain.for_each_kind(self._plain.simplified(items.result))
                return (
                    self._lengthens(items) and terms is not None and all((term or 0) >= 0 for term in terms)
                )
        return False

    def _are_all_different(self, different: Expr, every: Expr) -> bool:
        match different, every:
            case tree.Call(outer, (tree.Call(inner, (items,)),)), tree.Call(other, (whole,)):
                names = outer.name, inner.name, other.name
                is_one_each = self._is_it(items) or (
                    isinstance(items, tree.Comprehension)
                    and len(items.loops) == 1
                    and self._is_it(items.loops[0].items)
                )
                return (
                    names == ("count", "unique", "count")
                    and self._is_it(whole)
                    and is_one_each
                    and self._lengthens(items)
                )
        return False
