"""Code that lists one action's legal moves, in the quickest way that its choices and rules allow."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from functools import cached_property
from operator import itemgetter

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.actions import Action, Rule
from turnout.core.compiler.memoising import Memory, remembered
from turnout.core.compiler.search import Search, fitting_of, noting, test_of, values_of
from turnout.core.compiler.unit import Unit
from turnout.core.runtime import operations
from turnout.core.runtime.fitting import placements
from turnout.core.runtime.moves import Move, learn_offer, move_of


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
        return py.all_of([self.action.in_phase, *(test_of(self.unit, rule) for rule in rules)])

    def all_at_once(self) -> ast.expr | None:
        """The moves as one look-up, where every value on offer is a move and the same offers keep coming
        back.
        """
        only = self.only
        if not (only and self._unruled and not self._if_able and not only.sizes and only.offered.key):
            return None
        unit, key, offer = self.unit, only.offered.key, values_of(self.unit, only)
        known = py.name(f"memo_{unit.fresh().id}")
        learn = unit.call(
            learn_offer, known, key, unit.ref(self.action.form), offer, weight=20 * only.offered.size
        )
        moves = py.expr("KNOWN.get(KEY) or LEARN", KNOWN=known, KEY=key, LEARN=learn)
        return py.either(self._gate(), moves, py.const(()))

    @cached_property
    def _by_piece(self) -> tuple[Memory, ast.expr] | None:
        unit, action = self.unit, self.action
        first = action.choices[0] if action.choices else None
        if not first or first.field.type.name != "piece" or first.optional or unit.mode == "tracing":
            return None
        if self._if_able or (self._unruled and self.only):
            return None
        out = unit.fresh()
        body, afresh = Search(unit, action, once_each=True).given_the_first(
            lambda absent: py.block("OUT.append(X)", OUT=out, X=self._move(absent))
        )
        memory = remembered(unit, first.local, out, body)
        return memory and (memory, afresh)

    def _over_pieces(self, template: str, **holes: ast.expr) -> py.Block:
        """Runs the template for each piece on offer, with its MOVES."""
        assert self._by_piece
        (memory, afresh), first, local = self._by_piece, self.action.choices[0], self.unit.fresh()
        moves = memory.moves(self.unit, local, first.local)
        each = py.guarded(afresh, py.block(template, MOVES=moves, X=first.local, **holes))
        loop = py.loop(first.local, values_of(self.unit, first), each, first.offered.size)
        return py.guarded(self._gate(), [py.assign(local, memory.table), loop])

    @cached_property
    def _by_tile(self) -> tuple[ast.expr, ast.Name] | None:
        """The openings, and a function for one tile's moves, where those rest on one shared grid alone.

        The grid remembers them until it changes, so a turn after a pass tests nothing again.
        """
        unit, action, fitting = self.unit, self.action, fitting_of(self.unit, self.action)
        if not (fitting and fitting.openings) or fitting.piece is not action.choices[0] or self._if_able:
            return None
        known, out, function = unit.fresh(), unit.fresh(), unit.fresh("f")
        body = Search(unit, action, once_each=True, openings=known).after_the_first(
            lambda absent: py.block("OUT.append(X)", OUT=out, X=self._move(absent))
        )
        grid, read = py.slot_of(fitting.rule.test.fits[0]), unit.slots_read(*body)  # type: ignore[attr-defined]
        if grid is None or read is None or read - {grid} or "me" in py.names_in(*body):
            return None
        if py.can_fail(fitting.openings):
            return None
        body = py.block("OUT = []\nBODY\nreturn OUT", OUT=out, BODY=body)
        parameters = ["S", known.id, action.choices[0].local.id]
        unit.define(function.id, parameters, [py.noted(s, site=action.site) for s in body], query=True)
        return fitting.openings, function

    def _over_tiles(self, template: str, **holes: ast.expr) -> py.Block:
        """Runs the template for each kind on offer that fits somewhere, with its MOVES."""
        assert self._by_tile
        (openings, function), unit, first = self._by_tile, self.unit, self.action.choices[0]
        known, state = unit.fresh(), py.name("S")
        moves = unit.call(placements, state, known, function, first.local)
        each = py.block(template, MOVES=py.noted(moves, pays_for=py.call(function, state)), **holes)
        fitting = py.expr("sorted(KNOWN[2].intersection(X))", KNOWN=known, X=values_of(unit, first))
        fitting = py.noted(fitting, extra_weight=first.offered.size // 4)
        loop = py.loop(first.local, fitting, each, min(first.offered.size, len(unit.deck.kinds)))
        return py.guarded(self._gate(), [py.assign(known, openings), loop])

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
        if self._by_tile or self._by_piece:
            over = self._over_tiles if self._by_tile else self._over_pieces
            return [py.noted(s, site=self.action.site) for s in over("if MOVES:\n return True")]
        return Search(self.unit, self.action, once_each=False).around(lambda _: py.block("return True"))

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
        elif self._by_tile:
            body = self._over_tiles("OUT += MOVES", OUT=out)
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
            body = Search(self.unit, self.action, once_each=True).around(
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
            search = Search(unit, action, once_each=True).around(
                lambda absent: py.block(
                    "OUT.append(X)", OUT=found, X=only.local if only else self._move(absent)
                )
            )
            gate, body = action.in_phase, [py.assign(found, py.expr("[]")), *search]
        narrowing: py.Block = []
        for rule in self._if_able:
            kept, each = unit.fresh(), only.local if only else unit.fresh()
            whole = action.level_of(rule.when) == 0 and unit.mode != "tracing"
            by_verdict = rule.per is not None or action.level_of(rule.when) > 0
            test = py.any_of(test for _, test in rule.ways) if whole else test_of(unit, rule)
            keeping = [] if only else action.unpacking(each)
            if by_verdict:
                verdict = py.tuple_of(
                    [rule.per or py.const(None), py.const(True) if whole else rule.when, test]
                )
                keeping += py.block("KEPT.append(X)", KEPT=kept, X=verdict)
            else:
                keeping += py.block("if TEST:\n KEPT.append(X)", TEST=test, KEPT=kept, X=each)
            judging = [py.assign(kept, unit.call(operations.narrowed, found, kept))] * by_verdict
            fewer = py.expr("len(A) < len(B)", A=kept, B=found)
            sift = py.block(
                "KEPT = []\nEACH\nif KEPT:\n NOTING\n FOUND = KEPT",
                KEPT=kept,
                EACH=[py.loop(each, found, keeping, self._size), *judging],
                NOTING=[ast.Expr(noting(unit, fewer, rule.site, True))] if unit.mode == "tracing" else [],
                FOUND=found,
            )
            narrowing += py.guarded(rule.when if whole else py.const(True), sift) + after_rule(rule)
        return py.guarded(gate, body + py.guarded(found, narrowing + finally_))
