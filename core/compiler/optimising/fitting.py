"""Looks up which rotations of a tile fit, in place of trying each, and remembers a tile's moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.module import burning
from turnout.core.compiler.optimising.lowering import Optimising
from turnout.core.compiler.search import Found, Rest, Search, is_optional, rest_of
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.rulebook import Action, Choice, Rule
from turnout.core.language.tree import Expr
from turnout.core.runtime import fitting

_LOOK_UP_STEPS = 6


class Fit(NamedTuple):
    """A rule that the chosen rotation must fit. With `cells`, those on offer are known before any choice."""

    rule: Rule
    grid: Expr
    piece: Expr
    cell: Expr
    rotation: Choice
    cells: Choice | None


def fit_of(unit: Unit, action: Action) -> Fit | None:
    if not unit.optimisations.fitting or unit.mode == "tracing" or unit.program.edges is None:
        return None
    asked = {choice.local: choice for choice in action.choices if not (is_optional(choice) or choice.sizes)}
    order = [choice.local for choice in action.choices]

    def chosen(node: Expr) -> Choice | None:
        return asked.get(node.local) if isinstance(node, tree.Name) else None

    def level(*nodes: Expr) -> int:
        return max(
            (order.index(local) + 1 for local in unit.reads(*nodes).locals if local in order), default=0
        )

    for index, rule in enumerate(action.rules):
        test = rule.ways[0].test if len(rule.ways) == 1 and not rule.if_able else None
        if not (isinstance(test, tree.Call) and test.function.name == "fits") or (
            rule.when and rule.when.constant is not True
        ):
            continue
        grid, piece, cell, rotation = test.arguments
        turned, cells = chosen(rotation), chosen(cell)
        if (
            turned is None
            or turned.rotations_of is None
            or tree.shape(turned.rotations_of) != tree.shape(piece)
        ):
            continue
        if level(grid, cell) >= level(rotation) or unit.reads(grid, piece, cell).fails:
            continue
        if any(unit.reads(each).fails for each in action.rules[:index] if each.level == rule.level):
            continue  # it would no longer be reached, for a rotation that does not fit
        is_first = chosen(piece) is action.choices[0] and action.choices[1:3] == (cells, turned)
        known = is_first and cells and not level(cells.offered, grid) and grid.type.name == "grid"
        skipped = [each for each in action.rules if each.level in (1, 2)]
        if known and cells and any(unit.reads(each, cells.offered).fails for each in skipped):
            known = False
        return Fit(rule, grid, piece, cell, turned, cells if known else None)
    return None


class FittingSearch(Search):
    """With `openings`, those are at hand under that name, and the piece is known to fit somewhere."""

    def __init__(
        self, plain: Optimising, action: Action, once_each: bool, fit: Fit, openings: str = ""
    ) -> None:
        super().__init__(plain, action, once_each)
        self._fit, self._openings = fit, openings

    def tests(self, rest: Rest, level: int) -> str:
        return super().tests(
            Rest((), tuple(rule for rule in rest.rules if rule.site != self._fit.rule.site)), level
        )

    def offer(self, choice: Choice) -> str:
        unit, fit, value = self.unit, self._fit, self.plain.value
        if choice.local is fit.rotation.local:
            if not self._openings:
                arguments = ", ".join(map(value, (fit.grid, fit.piece, fit.cell)))
                return f"{unit.ref(fitting.rotations_that_fit)}({arguments})"
            return f"{self._openings}[1][{value(fit.cell)}][{value(fit.piece)}]"
        if self._openings and fit.cells and choice.local is fit.cells.local:
            return f"{self._openings}[0]"
        return super().offer(choice)

    def steps(self, made: int = 0) -> int:
        """Few rotations fit, so each pays as it is tried."""
        if self.action.choices[made : made + 1] != (self._fit.rotation,):
            return super().steps(made)
        return sum(rule.steps for rule in self.rules_at(made)) + _LOOK_UP_STEPS

    def each_value(self, made: int, name: str, values: str, tests: str, body: Block) -> Block:
        if self.action.choices[made] is not self._fit.rotation:
            return super().each_value(made, name, values, tests, body)
        return py.loop(name, values, burning(self.steps(made + 1)) + py.guarded(tests, body))


class Tiles:
    """The moves of each tile on offer that fits somewhere. Where they rest on one shared grid alone, that
    remembers them until it changes, so a turn after a pass tests nothing again.
    """

    def __init__(self, plain: Optimising, action: Action, fit: Fit) -> None:
        self._plain, self._unit, self._action, self._fit = plain, plain.unit, action, fit
        reads = self._unit.reads(Rest(action.choices[2:], rest_of(action).rules))
        on_one_grid = (
            isinstance(fit.grid, tree.Stored) and fit.grid.owner is None and reads.state <= {fit.grid.name}
        )
        self._is_remembered = on_one_grid and not (reads.me or reads.actions or reads.opaque)
        # Seeded players pick moves by their place in the list, so each kind of action keeps its order.
        calls = {
            node.function.name for node in tree.walk(action.choices[1].offered) if isinstance(node, tree.Call)
        }
        self._is_by_kind = self._is_remembered and calls <= {"open_cells", "dead_ends"}
        self._function: tuple[str, list[str]] | None = None

    def each(self, found: Found, out: str, using: Callable[[str], Block]) -> Block:
        """`found` adds a move to `out`, and `using` makes the code that gets one tile's, if it has any."""
        unit, action, fit, plain = self._unit, self._action, self._fit, self._plain
        assert fit.cells
        known, piece = unit.fresh(), unit.name(action.choices[0].local)
        search = FittingSearch(plain, action, True, fit, known)
        if self._function is None:
            body = py.guarded(
                search.tests(rest_of(action), 1), search.onward(rest_of(action, 1), frozenset(), found)
            )
            body = unit.sited(action.site, [*burning(search.steps(1)), f"{out} = []", *body, f"return {out}"])
            self._function = unit.outlined(body, ["S", known, piece])
        function, needed = self._function
        moves = f"{function}({', '.join(['S', known, piece, *needed])})"
        if self._is_remembered and not needed:
            moves = f"{unit.ref(fitting.placements)}(S, {known}, {function}, {piece})"
        offered, cells, listed = unit.fresh(), search.values(fit.cells), unit.fresh()
        getting = py.guarded(f"{listed} := {moves}", using(listed))
        grid, edges = plain.value(fit.grid), unit.ref(unit.program.edges)
        opening = f"{known} = {unit.ref(fitting.openings)}({grid}, {edges}, {cells})"
        kinds = f"{known}[2].intersection({offered})"
        if self._is_by_kind:
            each = py.loop(piece, f"sorted({kinds})", getting)
        else:
            fits = py.guarded(f"{piece} in {known}[2]", getting)
            each = py.loop(piece, f"dict.fromkeys({offered})", fits)
        body = [opening, *each]
        return py.guarded(
            search.gate(), [f"{offered} = {search.values(action.choices[0])}", *py.guarded(offered, body)]
        )

    def steps(self) -> int:
        first, cells = self._action.choices[:2]
        return (
            first.steps
            + cells.steps
            + 40
            + 10 * min(first.offered.size, len(self._unit.deck.kinds))
            + cells.offered.size // 4
        )
