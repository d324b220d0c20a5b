"""Code that goes through one action's choices, testing each rule as soon as the choices that it needs are
made.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from functools import cached_property
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.actions import Action, Choice, Rule
from turnout.core.compiler.memoising import can_be_remembered, remembered
from turnout.core.compiler.unit import Site, Unit
from turnout.core.runtime import layout, operations
from turnout.core.runtime.grid import FittingRotations, openings
from turnout.core.runtime.moves import Move, learn_offer, move_of

_BRANCHED_CHOICES = 2  # each optional choice that gets a branch of its own doubles the code

Found = Callable[[frozenset[str]], py.Block]  # given the ids of the choices that were not asked


def _noting(unit: Unit, test: ast.expr, site: Site, when: bool) -> ast.expr:
    return unit.call(operations.noting, py.slot(layout.LISTENER), py.const(site.path), test, py.const(when))


def _test_of(unit: Unit, rule: Rule) -> ast.expr:
    if unit.mode != "tracing":
        return rule.test
    ways = [test if site == rule.site else _noting(unit, test, site, True) for site, test in rule.ways]
    test = py.any_of([py.negated(rule.when), *ways])
    return test if rule.if_able else _noting(unit, test, rule.site, False)


def values_of(unit: Unit, choice: Choice) -> ast.expr:
    code = choice.offered.code
    if choice.sizes:
        code = unit.call(operations.subsets, py.name("S"), code, *choice.sizes)
    return py.noted(code, site=choice.site)


class _Fitting(NamedTuple):
    rule: Rule
    rotation: Choice
    rotations: ast.expr
    piece: Choice | None = None
    fits_anywhere: ast.expr | None = None


class _Search:
    """Nested loops over an action's choices."""

    def __init__(self, unit: Unit, action: Action, once_each: bool) -> None:
        self.unit, self.action, self.once_each = unit, action, once_each
        self.branching = sum(choice.optional for choice in action.choices) <= _BRANCHED_CHOICES

    def _tests(self, level: int) -> list[ast.expr]:
        fitting = self._fitting
        rules = [rule for rule in self.action.rules if rule.level == level and not rule.if_able]
        tests = [_test_of(self.unit, rule) for rule in rules if not fitting or rule is not fitting.rule]
        if fitting and fitting.fits_anywhere and level and self.action.choices[level - 1] is fitting.piece:
            tests.append(fitting.fits_anywhere)
        return tests

    def around(self, found: Found) -> py.Block:
        body = py.guarded(
            py.all_of([self.action.in_phase, *self._tests(0)]), self._from(0, frozenset(), found)
        )
        return [py.noted(statement, site=self.action.site) for statement in body]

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
        fitting = self._fitting
        values = fitting.rotations if fitting and choice is fitting.rotation else values_of(unit, choice)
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

    @cached_property
    def _fitting(self) -> _Fitting | None:
        """Where a rule asks that a chosen rotation fit, the fitting ones can be looked up in place of trying
        each.
        """
        unit, action, edges = self.unit, self.action, self.unit.deck.edges
        asked = {
            choice.local.id: choice for choice in action.choices if not (choice.optional or choice.sizes)
        }
        for rule in () if unit.mode == "tracing" else action.rules:
            if rule.if_able or not hasattr(rule.test, "fits") or edges is None:
                continue
            grid, piece, cell, rotation = rule.test.fits
            turned, laid, among = (asked.get(getattr(code, "id", "")) for code in (rotation, piece, cell))
            if (
                not turned
                or turned.offered.rotations_of is not piece
                or action.level_of(grid, cell) >= action.level_of(rotation)
            ):
                continue
            if (
                not (laid and among)
                or action.level_of(among.offered.code, grid)
                or getattr(grid, "extra_weight", 0)
            ):
                table = py.noted(unit.call(FittingRotations, grid, unit.ref(edges)), total=True)
                return _Fitting(
                    rule, turned, py.expr("TABLE[CELL][PIECE]", TABLE=table, CELL=cell, PIECE=piece)
                )
            known = unit.call(
                openings, grid, unit.ref(edges), among.offered.code, weight=40 + among.offered.size // 4
            )
            known = py.noted(known, total=not py.can_fail(among.offered.code))
            values = py.expr("KNOWN[1][CELL][PIECE]", KNOWN=known, CELL=cell, PIECE=piece)
            anywhere = py.expr("KNOWN[2] & BITS[PIECE]", KNOWN=known, BITS=unit.ref(edges.bits), PIECE=piece)
            return _Fitting(rule, turned, values, laid, anywhere)
        return None


class Listing:
    """Code that adds one action's legal moves to a list."""

    def __init__(self, unit: Unit, action: Action) -> None:
        self.unit, self.action = unit, action
        self._ready: dict[frozenset[str], ast.expr] = {}
        self._size = math.prod(limits.LEGAL_MOVES if c.sizes else c.offered.size for c in action.choices)
        self._if_able = [rule for rule in action.rules if rule.if_able]
        # With a single choice, 'if able' rules sift its values, and only the survivors are made into moves.
        self.only = action.choices[0] if len(action.choices) == 1 and not action.choices[0].optional else None
        self._unruled = all(rule.if_able or rule.level == 0 for rule in action.rules)

    def _made(self, absent: frozenset[str], piece: int) -> Move:
        choices = self.action.choices
        return move_of(self.action.form, tuple(c.field.absent if c.id in absent else piece for c in choices))

    def _moves_by_piece(self, absent: frozenset[str]) -> ast.expr:
        if absent not in self._ready:
            kinds = range(len(self.unit.deck.kinds))
            self._ready[absent] = self.unit.ref(tuple(self._made(absent, piece) for piece in kinds))
        return self._ready[absent]

    def _move(self, absent: frozenset[str] = frozenset()) -> ast.expr:
        """Moves with no choice, or only a piece, are made once and for all."""
        unit, action = self.unit, self.action
        asked = [choice for choice in action.choices if choice.id not in absent]
        if not asked:
            return unit.ref(self._made(absent, 0))
        if len(asked) == 1 and asked[0].field.type.name == "piece" and not asked[0].optional:
            return py.expr("MOVES[X]", MOVES=self._moves_by_piece(absent), X=asked[0].local)
        values = py.tuple_of(choice.local for choice in action.choices)
        return unit.call(Move, action.choices[0].local, unit.ref(action.form), values, weight=20)

    def _gate(self) -> ast.expr:
        rules = [rule for rule in self.action.rules if rule.level == 0 and not rule.if_able]
        return py.all_of([self.action.in_phase, *(_test_of(self.unit, rule) for rule in rules)])

    def all_at_once(self) -> ast.expr | None:
        """The moves as one look-up, where every value on offer is a move and the same offers keep coming
        back.
        """
        only = self.only
        if not (only and self._unruled and not self._if_able and not only.sizes and only.offered.recurs):
            return None
        unit, offer = self.unit, values_of(self.unit, only)
        known = py.name(f"memo_{unit.fresh().id}")
        learn = unit.call(
            learn_offer, known, unit.ref(self.action.form), offer, weight=20 * only.offered.size
        )
        moves = py.expr("KNOWN.get(OFFER) or LEARN", KNOWN=known, OFFER=offer, LEARN=learn)
        return py.either(self._gate(), moves, py.const(()))

    @cached_property
    def _by_piece(self) -> tuple[ast.expr, int, ast.expr] | None:
        unit, action = self.unit, self.action
        first = action.choices[0] if action.choices else None
        if not first or first.field.type.name != "piece" or first.optional or unit.mode == "tracing":
            return None
        if self._if_able or (self._unruled and self.only):
            return None
        out = unit.fresh()
        body, afresh = _Search(unit, action, once_each=True).given_the_first(
            lambda absent: py.block("OUT.append(X)", OUT=out, X=self._move(absent))
        )
        memory = remembered(unit, first.local, out, body)
        return memory and (*memory, afresh)

    def _over_pieces(self, template: str, **holes: ast.expr) -> py.Block:
        """Runs the template for each piece on offer, with its MOVES."""
        assert self._by_piece
        (table, steps, afresh), first, local = self._by_piece, self.action.choices[0], self.unit.fresh()
        moves = py.noted(py.expr("TABLE[X]", TABLE=local, X=first.local), extra_weight=steps)
        each = py.guarded(afresh, py.block(template, MOVES=moves, X=first.local, **holes))
        loop = py.loop(first.local, values_of(self.unit, first), each, first.offered.size)
        return py.guarded(self._gate(), [py.assign(local, table), loop])

    def has_a_move(self) -> ast.expr:
        """An expression, where no loop is needed to tell."""
        if not self.action.choices:
            return self._gate()
        if self.only and self._unruled and not self.only.sizes:
            return py.all_of([self._gate(), values_of(self.unit, self.only)])
        return py.all_of(
            [self.action.in_phase, py.call(py.name(f"can{self.action.index}"), py.name("S"), py.name("me"))]
        )

    def any_move(self) -> py.Block:
        if self._by_piece:
            return [py.noted(s, site=self.action.site) for s in self._over_pieces("if MOVES:\n return True")]
        return _Search(self.unit, self.action, once_each=False).around(lambda _: py.block("return True"))

    def into(self, out: ast.expr, alone: bool) -> py.Block:
        """`alone` says that no other action is ever open beside this one, so its moves can be returned at
        once.
        """
        if (moves := self.all_at_once()) is not None:
            body = py.block("OUT += MOVES", OUT=out, MOVES=moves)
        elif (
            alone and self.only and self.only.field.type.name == "piece" and (self._if_able or self._unruled)
        ):
            found, table = self.unit.fresh(), self._moves_by_piece(frozenset())
            gather = py.noted(self.unit.call(itemgetter, ast.Starred(found, ast.Load())), weight=self._size)
            template = "return GATHER(MOVES) if len(X) > 1 else (MOVES[X[0]],)"
            body = self.sifted(found, lambda _: [], py.block(template, GATHER=gather, MOVES=table, X=found))
        elif self._by_piece and self.action.choices[0].offered.distinct:
            body = self._over_pieces("OUT += MOVES", OUT=out)
        elif self._by_piece:
            seen, found = self.unit.fresh(), self.unit.fresh()
            template = "FOUND = MOVES\nif FOUND and X not in SEEN:\n SEEN.add(X)\n OUT += FOUND"
            body = py.block("SEEN = set()", SEEN=seen) + self._over_pieces(
                template, OUT=out, SEEN=seen, FOUND=found
            )
        elif self._if_able:
            found = self.unit.fresh()
            each = self.only.local if self.only else self.unit.fresh()
            adding = py.block("OUT.append(X)", OUT=out, X=self._move() if self.only else each)
            body = self.sifted(found, lambda _: [], [py.loop(each, found, adding, self._size)])
        else:
            body = _Search(self.unit, self.action, once_each=True).around(
                lambda absent: py.block("OUT.append(X)", OUT=out, X=self._move(absent))
            )
        if self._size * len(self.unit.actions) >= limits.LEGAL_MOVES:
            refuse = self.unit.ref(operations.too_many_moves)
            body += py.block(
                "if len(OUT) > MOST:\n REFUSE()", OUT=out, MOST=limits.LEGAL_MOVES, REFUSE=refuse
            )
        return [py.noted(statement, site=self.action.site) for statement in body]

    def sifted(self, found: ast.expr, after_rule: Callable[[Rule], py.Block], finally_: py.Block) -> py.Block:
        """Leaves in `found` what the other rules allow, narrowed by each 'if able' rule that anything
        satisfies.
        """
        unit, action, only = self.unit, self.action, self.only
        if only and self._unruled and (only.offered.distinct or only.sizes):
            gate, body = self._gate(), [py.assign(found, values_of(unit, only))]
        else:
            search = _Search(unit, action, once_each=True).around(
                lambda absent: py.block(
                    "OUT.append(X)", OUT=found, X=only.local if only else self._move(absent)
                )
            )
            gate, body = action.in_phase, [py.assign(found, py.expr("[]")), *search]
        narrowing: py.Block = []
        for rule in self._if_able:
            kept, each = unit.fresh(), only.local if only else unit.fresh()
            whole = action.level_of(rule.when) == 0 and unit.mode != "tracing"
            test = py.any_of(test for _, test in rule.ways) if whole else _test_of(unit, rule)
            keeping = [] if only else action.unpacking(py.expr("M.values", M=each))
            keeping += py.block("if TEST:\n KEPT.append(X)", TEST=test, KEPT=kept, X=each)
            fewer = py.expr("len(A) < len(B)", A=kept, B=found)
            sift = py.block(
                "KEPT = []\nEACH\nif KEPT:\n NOTING\n FOUND = KEPT",
                KEPT=kept,
                EACH=[py.loop(each, found, keeping, self._size)],
                NOTING=[ast.Expr(_noting(unit, fewer, rule.site, True))] if unit.mode == "tracing" else [],
                FOUND=found,
            )
            narrowing += py.guarded(rule.when if whole else py.const(True), sift) + after_rule(rule)
        return py.guarded(gate, body + py.guarded(found, narrowing + finally_))
