"""Remembers each piece's moves, where they depend on the table only through a few plain values.

Whether a card may be played usually rests on the card and on, say, a suit and a rank. Those values become a
key, and listing a hand's moves becomes one look-up for each card, however many rules and house rules there
are.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import charged_loop
from turnout.core.compiler.optimising.hoisting import lifted
from turnout.core.compiler.search import Found, Rest, Search, rest_of
from turnout.core.language import tree
from turnout.core.language.fuel import charge_for
from turnout.core.language.reads import Reads
from turnout.core.language.rulebook import Rule
from turnout.core.language.tree import Expr, Local, Node
from turnout.core.language.types import SEAT
from turnout.core.runtime import moves

_MOST_STEPS = 4_000
_MOST_EAGER_STEPS = 48_000
_MOST_KEYS = 8
_ME = tree.Me(type=SEAT)


def _is_settled_by_me(reads: Reads) -> bool:
    return reads._replace(me=False, state=reads.state - {"@others", "@teammates"}).is_pure


def _exchanged(node: Any, old: Expr, new: Expr) -> Any:
    if isinstance(node, tree.EndOf) and tree.shape(node) == tree.shape(old):
        return new
    return tree.rebuilt(node, lambda child: _exchanged(child, old, new))


class PieceMemory:
    """For an action whose first choice is a piece. It `applies` if the rest can be remembered."""

    def __init__(self, search: Search) -> None:
        self._search, self._unit, self._action = search, search.unit, search.action
        self._choices = [choice.local for choice in self._action.choices]
        self._keys: dict[Any, tuple[Local, Expr]] = {}
        self._memory = self._known = ""
        rules = rest_of(self._action).rules
        # A test that needs the whole table is made afresh, and first. That is safe if none before can fail.
        safe = takewhile(lambda rule: not self._unit.reads(rule).fails, (r for r in rules if r.level == 1))
        self._afresh = [rule for rule in safe if self._keyed(rule) is None]
        self._keys.clear()
        self._rest: Rest | None = self._keyed(Rest(self._action.choices[1:], self._without_afresh(rules)))
        is_small = search.steps(1) <= _MOST_STEPS and not any(
            map(search.charge, range(1, len(self._choices)))
        )
        self.applies = self._rest is not None and is_small and len(self._keys) <= _MOST_KEYS

    def _without_afresh(self, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        return tuple(rule for rule in rules if rule not in self._afresh)

    def _keyed(self, node: Node) -> Any:
        """The node with a key for each value of the table that it needs, or None if it needs more."""
        reads = self._unit.reads

        def stand_in(part: Expr) -> Expr:
            is_plain = part.type.name in ("int", "bool", "text", "seat") and not (
                reads(part).fails or reads(part).loops
            )
            if reads(part).is_pure:
                return part
            if not is_plain and _is_settled_by_me(reads(part)):
                self._keys.setdefault("me", (tree.local_for("key", _ME), _ME))
                return part
            if not is_plain:
                return (
                    tree.rebuilt(part, stand_in) if isinstance(part, tree.ListOf | tree.Converted) else part
                )
            local, _ = self._keys.setdefault(tree.shape(part), (tree.local_for("key", part), part))
            return tree.name_of(local)

        keyed = lifted(node, self._choices, reads, stand_in)
        burns = any(isinstance(part, tree.Loop) and part.charge for part in tree.walk(keyed))
        is_set = any(choice.sizes for choice in self._action.choices)
        is_settled = _is_settled_by_me(reads(keyed)) if "me" in self._keys else reads(keyed).is_pure
        return keyed if is_settled and not (burns or is_set or reads(keyed).fails) else None

    def each(self, found: Found, out: str, using: Callable[[str], Block]) -> Block:
        """`found` adds a move to `out`, and `using` makes the code that gets one piece's, if it has any."""
        unit, search, first = self._unit, self._search, self._action.choices[0]
        assert self._rest
        piece, table, before = unit.name(first.local), unit.fresh(), Block()
        if not self._memory:
            later = Rest(self._rest.choices, tuple(rule for rule in self._rest.rules if rule.level > 1))
            body = py.guarded(search.tests(self._rest, 1), search.onward(later, frozenset(), found))
            keys = [unit.name(local) for local, _ in self._keys.values()]
            mover = unit.name(self._keys["me"][0]) if "me" in self._keys else None
            filling = [f"S = [{limits.FUEL}]", f"me = {mover}", f"{out} = []", *body, f"return tuple({out})"]
            unit.define(function := unit.fresh("f"), [*keys, piece], filling)
            memory = moves.MovesByPiece(lambda: unit.globals[function], len(unit.deck.kinds), self._is_eager)
            self._memory, self._known = unit.ref(memory), unit.ref(memory.known)
        values, path = (search.plain.value(part) for _, part in self._keys.values()), self._path()
        before += [
            "try:",
            f" {table} = {self._known}{''.join(f'[{key}]' for key in path)}",
            "except KeyError:",
            f" {table} = {self._memory}.learn({py.tuple_of(path)}, {py.tuple_of(values)})",
        ]
        listed = f"{table}[{piece}]"
        has_moves = f"{listed} is not None"
        if not self._is_eager:
            has_moves = f"({listed} if {has_moves} else {unit.ref(moves.learn_piece)}({table}, {piece}))"
        afresh = search.plain.hoisting(Rest((), tuple(self._afresh)), self._choices, before)
        each = py.guarded(py.all_of([search.tests(afresh, 1), has_moves]), using(listed))
        looping = charged_loop(unit, piece, search.values(first), self._charge, each)
        return py.guarded(search.gate(), before + looping)

    def _path(self) -> list[str]:
        """Code that tells the keys' values apart. All that rest on the top of one pile take a single step."""
        plain, path, by_top = self._search.plain, [], dict[Any, tuple[Expr, list[Any]]]()
        for _, part in self._keys.values():
            top = next(
                (n for n in tree.walk(part) if isinstance(n, tree.EndOf) and not n.zone.type.is_grid), None
            )
            piece = top and tree.name_of(tree.local_for("top", top))
            if top and piece and (values := plain.for_each_kind(_exchanged(part, top, piece))):
                by_top.setdefault(tree.shape(top), (top, []))[1].append(values)
            else:
                path.append(plain.value(part))
        for end, columns in by_top.values():
            numbers: dict[Any, int] = {}
            classes = tuple(numbers.setdefault(row, len(numbers)) for row in zip(*columns, strict=True))
            path.append(f"{self._unit.ref(classes)}[{plain.index_of(end)}]")
        return path or ["None"]

    @property
    def _is_eager(self) -> bool:
        return self._search.steps(1) * len(self._unit.deck.kinds) <= _MOST_EAGER_STEPS

    @property
    def _steps_each(self) -> int:
        return sum(rule.steps for rule in self._afresh) + 2 if self._is_eager else self._search.steps(1)

    @property
    def _charge(self) -> int:
        return charge_for(self._action.choices[0].offered.size, self._steps_each, self._search.unchecked)

    def steps(self) -> int:
        """Every look-up pays toward a table, so that fuel never depends on what happens to be remembered."""
        first, learning = self._action.choices[0], self._search.steps(1) * len(self._unit.deck.kinds) // 8
        return (
            first.steps
            + learning * self._is_eager
            + (0 if self._charge else first.offered.size * self._steps_each)
        )
