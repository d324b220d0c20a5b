"""Code that lists one action's legal moves, in the quickest way that its choices and rules allow."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from operator import itemgetter

from msgspec.structs import replace

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import charged_loop
from turnout.core.compiler.optimising.fitting import FittingSearch, Tiles, fit_of
from turnout.core.compiler.optimising.lowering import Optimising
from turnout.core.compiler.optimising.pieces import PieceMemory
from turnout.core.compiler.search import MOVE_STEPS, Found, Search, is_optional, most_values
from turnout.core.language import tree
from turnout.core.language.fuel import PAID_UP_FRONT, UNCHECKED_STEPS, charge_for
from turnout.core.language.rulebook import Action, Rule
from turnout.core.runtime import operations
from turnout.core.runtime.moves import Move, learn_offer, move_of

_FEW_CELLS = 16  # so few that the same ones are often empty


class Listing:
    """`unchecked` is as for `charge_for`."""

    def __init__(self, plain: Optimising, action: Action, unchecked: int = UNCHECKED_STEPS) -> None:
        self.plain, self.unit, self.unchecked = plain, plain.unit, unchecked
        self.action = action = plain.simplified(action)
        self.form = self.unit.program.forms[action.name]
        self.search = Search(plain, action, True, unchecked)
        self._fit = fit_of(self.unit, action)
        self._ready: dict[frozenset[str], str] = {}
        self._size = math.prod(map(most_values, action.choices))
        self._if_able = [rule for rule in action.rules if rule.if_able]
        # With a single choice, 'if able' rules sift its values, and only the survivors are made into moves.
        self.only = (
            action.choices[0] if len(action.choices) == 1 and not is_optional(action.choices[0]) else None
        )
        self._unruled = all(rule.if_able or rule.level == 0 for rule in action.rules)
        self._shortcuts = self.unit.optimisations.shortcuts

    def _searching(self, once_each: bool) -> Search:
        if fit := self._fit:
            searching = Tiles if fit.cells and not self._if_able else FittingSearch
            return searching(self.plain, self.action, once_each, fit)
        return Search(self.plain, self.action, once_each, self.unchecked)

    def unpacking(self, move: str) -> Block:
        names = [self.unit.name(choice.local) for choice in self.action.choices]
        if len(names) == 1:
            return [f"{names[0]} = {move}.lead"]
        return [f"{', '.join(names)} = {move}.values"] if names else []

    def _made(self, left_out: frozenset[str], piece: int) -> Move:
        return move_of(
            self.form, tuple(field.absent if field.id in left_out else piece for field in self.form.fields)
        )

    def _moves_by_piece(self, left_out: frozenset[str]) -> str:
        if left_out not in self._ready:
            kinds = range(len(self.unit.deck.kinds))
            self._ready[left_out] = self.unit.ref(tuple(self._made(left_out, piece) for piece in kinds))
        return self._ready[left_out]

    def _move(self, left_out: frozenset[str] = frozenset()) -> str:
        """Moves with no choice, or only a piece, are made once and for all."""
        unit, choices = self.unit, self.action.choices
        asked = [choice for choice in choices if choice.local.name not in left_out]
        if not asked:
            return unit.ref(self._made(left_out, 0))
        if len(asked) == 1 and asked[0].local.type.name == "piece" and not is_optional(asked[0]):
            return f"{self._moves_by_piece(left_out)}[{unit.name(asked[0].local)}]"
        names = [unit.name(choice.local) for choice in choices]
        return f"{unit.ref(Move)}({names[0]}, {unit.ref(self.form)}, {py.tuple_of(names)})"

    def _adding(self, out: str) -> Found:
        return lambda left_out: [f"{out}.append({self._move(left_out)})"]

    def all_at_once(self) -> str | None:
        """The moves as one look-up, where every empty cell of a small board is a move."""
        unit, only = self.unit, self.only
        if not (
            unit.optimisations.offer_memo and only and self._unruled and not self._if_able and not only.sizes
        ):
            return None
        offered = only.offered
        if not (
            isinstance(offered, tree.Call)
            and offered.function.name == "empty_cells"
            and offered.size <= _FEW_CELLS
        ):
            return None
        frame, grid = unit.bit_frame(offered.arguments[0].type.zones), self.plain.value(offered.arguments[0])
        if frame is None or not py.is_simple(grid):
            return None
        known, key = unit.ref({}), f"{grid}.marks & {frame.filled}"
        learn = f"{unit.ref(learn_offer)}({known}, {key}, {unit.ref(self.form)}, {self.search.values(only)})"
        return py.either(self.search.gate(), f"({known}.get({key}) or {learn})", "()")

    @cached_property
    def _by_piece(self) -> PieceMemory | None:
        """A way to get each piece's moves without trying them."""
        unit, first = self.unit, self.action.choices[0] if self.action.choices else None
        if not first or first.local.type.name != "piece" or is_optional(first) or self._if_able:
            return None
        if self._fit and self._fit.cells:
            return None
        if not unit.optimisations.piece_memo or unit.mode == "tracing" or (self._unruled and self.only):
            return None
        return memory if (memory := PieceMemory(self.search)).applies else None

    def _each_piece(self, using: Callable[[str], Block]) -> Block:
        assert self._by_piece
        out = self.unit.fresh()
        return self._by_piece.each(self._adding(out), out, using)

    def steps(self) -> int:
        """The fuel for finding a move, where no loop pays."""
        if self._by_piece:
            return self._by_piece.steps() + sum(rule.steps for rule in self.search.rules_at(0))
        return self._searching(False).steps()

    def has_a_move(self) -> str:
        search = self.search
        if not self.action.choices:
            return search.gate()
        if self._shortcuts and self.only and self._unruled and not self.only.sizes:
            return py.all_of([search.gate(), search.values(self.only)])
        return py.all_of([search.in_phase(), f"{self.unit.can(self.action.name)}(S, me)"])

    def any_move(self) -> Block:
        if self._by_piece:
            body = self._each_piece(lambda _: ["return True"])
        else:
            body = self._searching(False).around(lambda _: ["return True"])
        return self.unit.sited(self.action.site, body)

    @property
    def is_short(self) -> bool:
        """Whether its moves come in a few ready-made runs, which a tuple gathers faster than a list."""
        choices = self.action.choices
        is_few = self._by_piece is not None and choices[0].offered.size <= PAID_UP_FRONT
        return self._shortcuts and not self._if_able and (is_few or not choices)

    def into(self, out: str, alone: bool, as_tuple: bool = False) -> Block:
        """`alone` says that no other action is ever open beside this one, so its moves can be returned at
        once.
        """
        unit, only, found = self.unit, self.only, self.unit.fresh()
        if (moves := self.all_at_once()) is not None:
            body = [f"{out} += {moves}"]
        elif (
            self._shortcuts
            and alone
            and only
            and only.local.type.name == "piece"
            and (self._if_able or self._unruled)
        ):
            table = self._moves_by_piece(frozenset())
            several = f"{unit.ref(itemgetter)}(*{found})({table})"
            gathering = f"return {several} if len({found}) > 1 else ({table}[{found}[0]],)"
            body = self.sifted(found, lambda _: [], [gathering])
        elif self._by_piece and self.action.choices[0].offered.distinct:
            body = self._each_piece(lambda moves: [f"{out} += {moves}"])
        elif self._by_piece:
            seen, piece = unit.fresh(), unit.name(self.action.choices[0].local)

            def adding_once(moves: str) -> Block:
                return py.guarded(f"{piece} not in {seen}", [f"{seen}.add({piece})", f"{out} += {moves}"])

            body = [f"{seen} = set()", *self._each_piece(adding_once)]
        elif as_tuple:
            body = py.guarded(self.search.gate(), [f"{out} += {unit.ref((self._made(frozenset(), 0),))}"])
        elif self._if_able and only:
            adding = py.loop(unit.name(only.local), found, self._adding(out)(frozenset()))
            body = self.sifted(found, lambda _: [], adding)
        elif self._if_able:
            body = self.sifted(found, lambda _: [], [f"{out} += {found}"])
        else:
            body = self._searching(True).around(self._adding(out))
        if self._size * len(unit.rulebook.actions) >= limits.LEGAL_MOVES:
            body += py.guarded(
                f"len({out}) > {limits.LEGAL_MOVES}", [f"{unit.ref(operations.too_many_moves)}()"]
            )
        return unit.sited(self.action.site, body)

    def sifted(self, found: str, after_rule: Callable[[Rule], Block], finally_: Block) -> Block:
        """Leaves in `found` what the other rules allow, narrowed by each 'if able' rule that anything
        satisfies.
        """
        search, only = self.search, self.only
        if only and self._unruled and (only.offered.distinct or only.sizes):
            gate, body = search.gate(), [f"{found} = {search.values(only)}"]
        else:
            keeping = (
                (lambda _: [f"{found}.append({self.unit.name(only.local)})"]) if only else self._adding(found)
            )
            gate, body = search.in_phase(), [f"{found} = []", *self._searching(True).around(keeping)]
        narrowing = [line for rule in self._if_able for line in (*self._sift(found, rule), *after_rule(rule))]
        return py.guarded(gate, body + py.optional(found, narrowing + finally_))

    def _sift(self, found: str, rule: Rule) -> Block:
        unit, search, choices = self.unit, self.search, [choice.local for choice in self.action.choices]
        kept, each, before = unit.fresh(), unit.name(self.only.local) if self.only else unit.fresh(), Block()
        by_move = not unit.reads(rule.when).locals.isdisjoint(choices)
        applies = "True" if by_move else search.condition(rule.site, rule.when)
        if applies == "False":
            return []
        inner = self.plain.hoisting(rule if by_move else replace(rule, when=None), choices, before)
        keeping, judging = [] if self.only else self.unpacking(each), []
        # Under the first release, a move that a rule left alone counted as able to meet it.
        if rule.per or (by_move and unit.rulebook.format > 1):
            group, when = unit.name(rule.per) if rule.per else "None", search.condition(rule.site, inner.when)
            keeping.append(f"{kept}.append(({group}, {when}, {search.allows(inner)}))")
            judging = [f"{kept} = {unit.ref(operations.narrowed)}({found}, {kept})"]
        else:
            keeping += py.guarded(search.allows(inner), [f"{kept}.append({each})"])
        charge = charge_for(self._size, rule.steps + MOVE_STEPS // 2, self.unchecked)
        noting = [search.noting(f"len({kept}) < len({found})", rule.site, True)] * (unit.mode == "tracing")
        sift = [*before, f"{kept} = []", *charged_loop(unit, each, found, charge, keeping), *judging]
        return py.guarded(applies, sift + py.guarded(kept, [*noting, f"{found} = {kept}"]))
