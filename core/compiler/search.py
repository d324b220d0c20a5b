"""Code that goes through an action's choices, testing each rule once the choices that it needs are made."""

from __future__ import annotations

import ast
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.actions import Action, Choice, Rule
from turnout.core.compiler.memoising import can_be_remembered
from turnout.core.compiler.unit import Site, Unit
from turnout.core.runtime import layout, operations
from turnout.core.runtime.fitting import FittingRotations, openings

_BRANCHED_CHOICES = 2  # each optional choice that gets a branch of its own doubles the code

Found = Callable[[frozenset[str]], py.Block]  # given the ids of the choices that were not asked


def noting(unit: Unit, test: ast.expr, site: Site, when: bool) -> ast.expr:
    return unit.call(operations.noting, py.slot(layout.LISTENER), py.const(site.path), test, py.const(when))


def test_of(unit: Unit, rule: Rule) -> ast.expr:
    if unit.mode != "tracing":
        return rule.test
    ways = [test if site == rule.site else noting(unit, test, site, True) for site, test in rule.ways]
    test = py.any_of([py.negated(rule.when), *ways])
    return test if rule.if_able else noting(unit, test, rule.site, False)


def values_of(unit: Unit, choice: Choice) -> ast.expr:
    code = choice.offered.code
    if choice.sizes:
        code = unit.call(operations.subsets, py.name("S"), code, *choice.sizes)
    return py.noted(code, site=choice.site)


class Fitting(NamedTuple):
    """A rule that a chosen rotation must fit, so that the fitting ones can be looked up and not tried.

    Where the cells on offer are known before any choice is made, there are `openings` for them.
    """

    rule: Rule
    rotation: Choice
    piece: Choice | None
    cell: Choice | None
    openings: ast.expr | None

    def rotations(self, unit: Unit) -> ast.expr:
        grid, piece, cell, _ = self.rule.test.fits  # type: ignore[attr-defined]
        if self.openings:
            table = py.expr("KNOWN[1]", KNOWN=self.openings)
        else:
            table = py.noted(unit.call(FittingRotations, grid, unit.ref(unit.deck.edges)), total=True)
        return py.expr("TABLE[CELL][PIECE]", TABLE=table, CELL=cell, PIECE=piece)


def _known_beforehand(action: Action, grid: ast.expr, piece: Choice, cell: Choice) -> bool:
    """Whether the cells can be looked at once the piece is chosen, with no fault that the rules rule out."""
    cells = cell.offered.code
    if action.level_of(cells, grid) or getattr(grid, "extra_weight", 0) or py.can_fail(grid):
        return False
    return not py.can_fail(cells) or action.level_of(cell.local) <= action.level_of(piece.local) + 1


def fitting_of(unit: Unit, action: Action) -> Fitting | None:
    edges = unit.deck.edges
    asked = {choice.local.id: choice for choice in action.choices if not (choice.optional or choice.sizes)}
    for index, rule in enumerate(() if unit.mode == "tracing" or edges is None else action.rules):
        if rule.if_able or not hasattr(rule.test, "fits"):
            continue
        grid, piece, cell, rotation = rule.test.fits
        turned, laid, among = (asked.get(getattr(code, "id", "")) for code in (rotation, piece, cell))
        if (
            not (turned and turned.offered.every_rotation)
            or turned.offered.rotations_of is not piece
            or action.level_of(grid, cell) >= action.level_of(rotation)
        ):
            continue
        earlier = action.rules[:index]
        if (py.can_fail(grid) or py.can_fail(cell)) and any(r.level == rule.level for r in earlier):
            continue  # such a rule may be what keeps this one from failing
        known = None
        if laid and among and _known_beforehand(action, grid, laid, among):
            weight = 40 + among.offered.size // 4 + 2 * len(unit.deck.kinds)
            known = unit.call(openings, grid, unit.ref(edges), among.offered.code, weight=weight)
            known = py.noted(known, total=not py.can_fail(among.offered.code))
        return Fitting(rule, turned, laid, among, known)
    return None


class Search:
    """Nested loops over an action's choices."""

    def __init__(self, unit: Unit, action: Action, once_each: bool, openings: ast.Name | None = None) -> None:
        """With `openings`, they are at hand under that name, and the piece is known to fit somewhere."""
        self.unit, self.action, self.once_each = unit, action, once_each
        self.branching = sum(choice.optional for choice in action.choices) <= _BRANCHED_CHOICES
        self._at_hand, self._fitting = openings, fitting_of(unit, action)
        if openings and self._fitting:
            self._fitting = self._fitting._replace(openings=openings, piece=None)

    def _tests(self, level: int) -> list[ast.expr]:
        fitting = self._fitting
        rules = [rule for rule in self.action.rules if rule.level == level and not rule.if_able]
        tests = [test_of(self.unit, rule) for rule in rules if not fitting or rule is not fitting.rule]
        chosen = self.action.choices[level - 1] if level else None
        if fitting and fitting.openings and chosen and chosen is fitting.piece:
            tests.append(py.expr("PIECE in KNOWN[2]", PIECE=chosen.local, KNOWN=fitting.openings))
        return tests

    def around(self, found: Found) -> py.Block:
        body = py.guarded(
            py.all_of([self.action.in_phase, *self._tests(0)]), self._from(0, frozenset(), found)
        )
        return [py.noted(statement, site=self.action.site) for statement in body]

    def after_the_first(self, found: Found) -> py.Block:
        return py.guarded(py.all_of(self._tests(1)), self._from(1, frozenset(), found))

    def given_the_first(self, found: Found) -> tuple[py.Block, ast.expr]:
        """What follows from the first choice, and apart from that the tests to make afresh each time."""
        tests, first = self._tests(1), self.action.choices[0].local
        safe = takewhile(lambda test: not py.can_fail(test), tests)  # only these may be tested out of order
        afresh = [test for test in safe if not can_be_remembered(self.unit, first, test)]
        body = self._from(1, frozenset(), found)
        return py.guarded(py.all_of(test for test in tests if test not in afresh), body), py.all_of(afresh)

    def _from(self, made: int, absent: frozenset[str], found: Found) -> py.Block:
        if made == len(self.action.choices):
            return found(absent)
        unit, choice, tests = self.unit, self.action.choices[made], self._tests(made + 1)
        values = self._values(choice)
        nothing = py.const((choice.field.absent,))
        if choice.optional and not self.branching:
            values = py.either(choice.when, values, nothing)
        body, before = self._from(made + 1, absent, found), []
        if self.once_each and not (choice.offered.distinct or choice.sizes):
            seen = unit.fresh()
            before = py.block("SEEN = set()", SEEN=seen)
            body = py.block("if X not in SEEN:\n SEEN.add(X)\n BODY", X=choice.local, SEEN=seen, BODY=body)
        bound = limits.LEGAL_MOVES if choice.sizes else max(choice.offered.size, 1)
        asked = [*before, py.loop(choice.local, values, py.guarded(py.all_of(tests), body), bound)]
        if not (choice.optional and self.branching):
            return asked
        rest = py.guarded(py.all_of(tests), self._from(made + 1, absent | {choice.id}, found))
        return py.guarded(choice.when, asked, [py.assign(choice.local, py.const(choice.field.absent)), *rest])

    def _values(self, choice: Choice) -> ast.expr:
        fitting = self._fitting
        if fitting and choice is fitting.rotation:
            return fitting.rotations(self.unit)
        if fitting and self._at_hand and choice is fitting.cell:
            return py.expr("KNOWN[0]", KNOWN=self._at_hand)
        return values_of(self.unit, choice)
