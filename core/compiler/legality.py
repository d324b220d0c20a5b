"""The functions that list moves, say whether there is one, and explain a refusal.

All three walk an action's choices in order and test each rule as soon as the choices that it needs are made, so they
cannot disagree.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.actions import Action, Choice, Rule
from turnout.core.compiler.declarations import refuel
from turnout.core.compiler.unit import Site, Unit
from turnout.core.runtime import layout, operations
from turnout.core.runtime.grid import FittingRotations
from turnout.core.runtime.moves import Move, MovesByOffer

_BRANCHED_CHOICES = 2  # each optional choice that gets a branch of its own doubles the code

Found = Callable[[frozenset[str]], py.Block]  # given the ids of the choices that were not asked


def define_legality(unit: Unit) -> None:
    actions = list(unit.actions.values())
    for action in actions:
        search = _Search(unit, action, once_each=False).around(lambda _: py.block("return True"))
        unit.define(f"can{action.index}", ["S", "me"], [*search, *py.block("return False")], query=True)
        unit.define(f"refuse{action.index}", ["S", "me", "move"], [refuel(), *_refusal(unit, action)])
    _define_listing(unit, "legal", [action for action in actions if action.by != "others"])
    _define_listing(unit, "legal_out_of_turn", [action for action in actions if action.by != "current"])
    out = unit.fresh()
    noting = py.block("OUT.append(me)", OUT=out)
    each: py.Block = []
    for action in actions:
        can = py.call(py.name(f"can{action.index}"), py.name("S"), py.name("me"))
        if action.by == "current":
            each += py.guarded(py.all_of([action.in_phase, can]), [*noting, ast.Continue()])
    seats = py.loop(py.name("me"), py.name("PLAYERS"), each, unit.max_players)
    awaited = py.block("OUT = []\nEACH\nreturn tuple(OUT)", OUT=out, EACH=[seats])
    unit.define("awaited", ["S"], [refuel(), *awaited], query=True)


def _noting(unit: Unit, test: ast.expr, site: Site, when: bool) -> ast.expr:
    return unit.call(operations.noting, py.slot(layout.LISTENER), py.const(site.path), test, py.const(when))


def _test_of(unit: Unit, rule: Rule) -> ast.expr:
    if unit.mode != "tracing":
        return rule.test
    ways = [test if site == rule.site else _noting(unit, test, site, True) for site, test in rule.ways]
    test = py.any_of([py.negated(rule.when), *ways])
    return test if rule.if_able else _noting(unit, test, rule.site, False)


def _values_of(unit: Unit, choice: Choice) -> ast.expr:
    code = choice.offered.code
    if choice.sizes:
        code = unit.call(operations.subsets, py.name("S"), code, *choice.sizes)
    return py.noted(code, site=choice.site)


class _Search:
    """Nested loops over an action's choices."""

    def __init__(self, unit: Unit, action: Action, once_each: bool) -> None:
        self.unit, self.action, self.once_each = unit, action, once_each
        self.branching = sum(choice.optional for choice in action.choices) <= _BRANCHED_CHOICES

    def _tests(self, level: int) -> list[ast.expr]:
        rules = [rule for rule in self.action.rules if rule.level == level and not rule.if_able]
        return [_test_of(self.unit, rule) for rule in rules]

    def around(self, found: Found) -> py.Block:
        body = py.guarded(
            py.all_of([self.action.in_phase, *self._tests(0)]), self._from(0, frozenset(), found)
        )
        return [py.noted(statement, site=self.action.site) for statement in body]

    def _from(self, made: int, absent: frozenset[str], found: Found) -> py.Block:
        if made == len(self.action.choices):
            return found(absent)
        unit, choice, tests = self.unit, self.action.choices[made], self._tests(made + 1)
        values, remaining = self._narrowed(choice, tests)
        nothing = py.const((choice.field.absent,))
        if choice.optional and not self.branching:
            values, remaining = py.either(choice.when, _values_of(unit, choice), nothing), tests
        body, before = self._from(made + 1, absent, found), []
        if self.once_each and not (choice.offered.distinct or choice.sizes):
            seen = unit.fresh()
            before = (
                py.block("SEEN = []", SEEN=seen)
                if choice.offered.size <= 200
                else py.block("SEEN = set()", SEEN=seen)
            )
            adding = "SEEN.append(X)" if choice.offered.size <= 200 else "SEEN.add(X)"
            body = py.block(f"if X not in SEEN:\n {adding}\n BODY", X=choice.local, SEEN=seen, BODY=body)
        bound = limits.LEGAL_MOVES if choice.sizes else max(choice.offered.size, 1)
        asked = [*before, py.loop(choice.local, values, py.guarded(py.all_of(remaining), body), bound)]
        if not (choice.optional and self.branching):
            return asked
        rest = py.guarded(py.all_of(tests), self._from(made + 1, absent | {choice.id}, found))
        return py.guarded(choice.when, asked, [py.assign(choice.local, py.const(choice.field.absent)), *rest])

    def _narrowed(self, choice: Choice, tests: list[ast.expr]) -> tuple[ast.expr, list[ast.expr]]:
        """Where a rule asks that a chosen rotation fit, looks the fitting ones up in place of trying each."""
        turned, unit = choice.offered.rotations_of, self.unit
        for test in tests if turned is not None and not choice.sizes else ():
            grid, piece, cell, rotation = getattr(test, "fits", (None,) * 4)
            if (
                rotation is choice.local
                and piece is turned
                and choice.local.id not in py.names_in(grid, cell)
            ):  # type: ignore[arg-type]
                table = py.noted(unit.call(FittingRotations, grid, unit.ref(unit.deck.edges)), total=True)
                values = py.noted(
                    py.expr("TABLE[CELL][PIECE]", TABLE=table, CELL=cell, PIECE=piece), site=test.site
                )  # type: ignore[attr-defined]
                return values, [other for other in tests if other is not test]
        return _values_of(unit, choice), tests


class _Listing:
    """Code that adds one action's legal moves to a list."""

    def __init__(self, unit: Unit, action: Action) -> None:
        self.unit, self.action = unit, action
        self._ready: dict[frozenset[str], ast.expr] = {}
        self._size = math.prod(limits.LEGAL_MOVES if c.sizes else c.offered.size for c in action.choices)
        self._if_able = [rule for rule in action.rules if rule.if_able]
        # With a single choice, 'if able' rules sift its values, and only the survivors are made into moves.
        self.only = action.choices[0] if len(action.choices) == 1 and not action.choices[0].optional else None
        self._unruled = all(rule.if_able or rule.level == 0 for rule in action.rules)

    def _move(self, absent: frozenset[str] = frozenset()) -> ast.expr:
        """Moves with no choice, or only a piece, are made once and for all."""
        unit, action = self.unit, self.action
        asked = [choice for choice in action.choices if choice.id not in absent]

        def made(piece: int) -> Move:
            return Move(action.form, tuple(piece if c in asked else c.field.absent for c in action.choices))

        if not asked:
            return unit.ref(made(0))
        if len(asked) == 1 and asked[0].field.type.name == "piece" and not asked[0].optional:
            if absent not in self._ready:
                self._ready[absent] = unit.ref(tuple(map(made, range(len(unit.deck.kinds)))))
            return py.expr("MOVES[X]", MOVES=self._ready[absent], X=asked[0].local)
        values = py.tuple_of(choice.local for choice in action.choices)
        return unit.call(Move, unit.ref(action.form), values, weight=20)

    def _gate(self) -> ast.expr:
        rules = [rule for rule in self.action.rules if rule.level == 0 and not rule.if_able]
        return py.all_of([self.action.in_phase, *(_test_of(self.unit, rule) for rule in rules)])

    def all_at_once(self) -> ast.expr | None:
        """The moves as one look-up, where every value on offer is a move and the same offers keep coming back."""
        only = self.only
        if not (only and self._unruled and not self._if_able and not only.sizes and only.offered.recurs):
            return None
        moves = py.expr("MOVES[X]", MOVES=self.unit.ref(MovesByOffer(self.action.form)), X=_values_of(self.unit, only))
        return py.either(self._gate(), moves, py.const(()))

    def into(self, out: ast.expr) -> py.Block:
        if (moves := self.all_at_once()) is not None:
            body = py.block("OUT += MOVES", OUT=out, MOVES=moves)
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
            body += py.block("if len(OUT) > MOST:\n REFUSE()", OUT=out, MOST=limits.LEGAL_MOVES, REFUSE=refuse)
        return [py.noted(statement, site=self.action.site) for statement in body]

    def sifted(self, found: ast.expr, after_rule: Callable[[Rule], py.Block], finally_: py.Block) -> py.Block:
        """Leaves in `found` what the other rules allow, narrowed by each 'if able' rule that anything satisfies."""
        unit, action, only = self.unit, self.action, self.only
        if only and self._unruled and (only.offered.distinct or only.sizes):
            gate, body = self._gate(), [py.assign(found, _values_of(unit, only))]
        else:
            search = _Search(unit, action, once_each=True).around(
                lambda absent: py.block("OUT.append(X)", OUT=found, X=only.local if only else self._move(absent))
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


def _reusing(node: Any, listed: dict[str, ast.expr]) -> Any:
    """Answers `can(action)` from the moves already listed."""
    if getattr(node, "can", None) in listed and getattr(node.args[1], "id", "") == "me":
        return listed[node.can]
    return py.with_children(node, lambda child: _reusing(child, listed))


def _define_listing(unit: Unit, name: str, actions: list[Action]) -> None:
    listings, out = [_Listing(unit, action) for action in actions], unit.fresh()
    if len(listings) == 1 and (moves := listings[0].all_at_once()) is not None:
        return unit.define(name, ["S", "me"], [refuel(), *py.block("return X", X=moves)], query=True)
    blocks = [listing.into(out) for listing in listings]
    asked = [{getattr(node, "can", None) for node in py.walk(*block)} for block in blocks]
    body = [refuel(), py.assign(out, py.expr("[]"))]
    listed: dict[str, ast.expr] = {}
    for index, (action, block) in enumerate(zip(actions, blocks, strict=True)):
        if asked[index] & listed.keys():
            block = [_reusing(statement, listed) for statement in block]
        if any(action.name in later for later in asked[index + 1 :]):
            listed[action.name] = flag = unit.fresh()
            block = py.block("HAS = len(OUT)\nBLOCK\nHAS = len(OUT) > HAS", HAS=flag, OUT=out, BLOCK=block)
        body += block
    unit.define(name, ["S", "me"], body + py.block("return tuple(X)", X=out), query=True)


def _refusal(unit: Unit, action: Action) -> py.Block:
    """Returns (site, words, the choice at fault, its values) for the first thing wrong with a move, or None."""

    def refuse(
        site: Site, words: ast.expr, choice: int | None = None, offered: ast.expr | None = None
    ) -> py.Block:
        return py.block(
            "return SITE, WORDS, CHOICE, OFFERED",
            SITE=unit.ref(site),
            WORDS=words,
            CHOICE=choice,
            OFFERED=offered,
        )

    def rules_at(level: int) -> py.Block:
        rules = [rule for rule in action.rules if rule.level == level and not rule.if_able]
        return [s for rule in rules for s in py.guarded(py.negated(rule.test), refuse(rule.site, rule.words))]

    unpacking = action.unpacking(py.expr("move.values"))
    wrong_phase = refuse(action.site._replace(id="wrong-phase"), py.const(None))
    body = [*unpacking, *py.guarded(py.negated(action.in_phase), wrong_phase), *rules_at(0)]
    for index, choice in enumerate(action.choices):
        offered = unit.fresh()
        refusal = refuse(choice.site, choice.words, index, offered)
        template = "OFFERED = VALUES\nif X not in OFFERED:\n REFUSAL"
        asked = py.block(
            template, OFFERED=offered, VALUES=_values_of(unit, choice), X=choice.local, REFUSAL=refusal
        )
        given = py.expr("X != ABSENT", X=choice.local, ABSENT=py.const(choice.field.absent))
        body += py.guarded(choice.when, asked, py.guarded(given, refuse(choice.site, py.const(None), index)))
        body += rules_at(index + 1)
    if any(rule.if_able for rule in action.rules):
        listing, found = _Listing(unit, action), unit.fresh()
        dropped = py.expr("move.values[0] not in X" if listing.only else "move not in X", X=found)
        body += listing.sifted(found, lambda rule: py.guarded(dropped, unpacking + refuse(rule.site, rule.words)), [])
    return body
