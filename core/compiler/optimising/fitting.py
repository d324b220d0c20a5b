"""Looks up which rotations of a tile fit, in place of trying each."""

from __future__ import annotations

from typing import Any, NamedTuple

from msgspec.structs import replace

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.module import burning
from turnout.core.compiler.optimising.folding import AT_HAND
from turnout.core.compiler.optimising.lowering import Optimising
from turnout.core.compiler.search import Found, Rest, Search, is_optional, rest_of
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.effects import Words
from turnout.core.language.rulebook import Action, Choice, Rule
from turnout.core.language.tree import Expr
from turnout.core.runtime import fitting
from turnout.core.runtime.cells import SIDES
from turnout.core.runtime.edges import DEAD_SHIFT, OPEN_MASK
from turnout.core.runtime.layout import FUEL
from turnout.core.runtime.sketches import WithPiece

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
    def __init__(self, plain: Optimising, action: Action, once_each: bool, fit: Fit) -> None:
        super().__init__(plain, action, once_each)
        self._fit = fit

    def tests(self, rest: Rest, level: int) -> str:
        return super().tests(
            Rest((), tuple(rule for rule in rest.rules if rule.site != self._fit.rule.site)), level
        )

    def offer(self, choice: Choice) -> str:
        fit = self._fit
        if choice.local is not fit.rotation.local:
            return super().offer(choice)
        arguments = ", ".join(map(self.plain.value, (fit.grid, fit.piece, fit.cell)))
        return f"{self.unit.ref(fitting.rotations_that_fit)}({arguments})"

    def steps(self, made: int = 0) -> int:
        """Few rotations fit, so each pays as it is tried."""
        if [choice.local for choice in self.action.choices[made : made + 1]] != [self._fit.rotation.local]:
            return super().steps(made)
        return sum(rule.steps for rule in self.rules_at(made)) + _LOOK_UP_STEPS

    def each_value(self, made: int, name: str, values: str, tests: str, body: Block) -> Block:
        if self.action.choices[made].local is not self._fit.rotation.local:
            return super().each_value(made, name, values, tests, body)
        return py.loop(name, values, burning(self.steps(made + 1)) + py.guarded(tests, body))


class Tiles(FittingSearch):
    """Goes through only the tiles on offer that fit somewhere, and only the cells where each does. What a
    tile would do to the ends of the grid comes from the same look-up.
    """

    def __init__(self, plain: Optimising, action: Action, once_each: bool, fit: Fit) -> None:
        fresh = plain.unit.fresh
        self._spots, self._placings, self._kinds, self._sketch = fresh(), fresh(), fresh(), fresh()
        self._ends, self._ends_after, self._need_of = fresh(), fresh(), fresh()
        self._placing = tree.shape((fit.grid, fit.piece, fit.cell, tree.name_of(fit.rotation.local)))
        self._unit, self._looks_ahead = plain.unit, False
        rules = tuple(plain.simplified(self._looked_up(rule)) for rule in action.rules)
        first, cells, turned, *later = action.choices
        any_way = tree.Constant(type=turned.offered.type, constant=(0, 1, 2, 3), size=4, distinct=True)
        choices = first, cells, replace(turned, offered=any_way), *later
        super().__init__(plain, replace(action, choices=choices, rules=rules), once_each, fit)

    def _looked_up(self, node: Any) -> Any:
        match node:
            case Words():
                return node
            case tree.Call(function) if (
                function.name == "with_piece" and tree.shape(node.arguments) == self._placing
            ):
                self._looks_ahead = True
                opens, deads = f"({self._ends_after} & {OPEN_MASK})", f"({self._ends_after} >> {DEAD_SHIFT})"
                making = f"{self._unit.ref(WithPiece)}({{0}}, {{2}}, None, {{1}}, {{3}}, {opens}, {deads})"
                python = f"({self._sketch} if {self._sketch} is not None else ({self._sketch} := {making}))"
                at_hand = replace(function, usage=AT_HAND, python=python, count=(opens, deads), fails=False)
                return replace(node, function=at_hand)
        return tree.rebuilt(node, self._looked_up)

    def around(self, found: Found) -> Block:
        unit, fit, (first, cells, *_) = self.unit, self._fit, self.action.choices
        piece, offered, gate = unit.name(first.local), unit.fresh(), self.gate()
        if gate == "False":
            return []
        arguments = self.plain.value(fit.grid), unit.ref(unit.program.edges), self.values(cells)
        opening = f"{unit.ref(fitting.openings)}({', '.join(arguments)})"
        tests = self.tests(rest_of(self.action), 1)
        listings, hopeless, fuel = unit.fresh(), unit.fresh(), unit.fresh()
        remembers, rest = self._rests_on_the_grid_alone, rest_of(self.action, 1)
        each = py.guarded(
            tests, self.onward(rest, frozenset(), lambda out: [f"{fuel} = None"] * remembers + found(out))
        )
        if remembers:  # so that a turn after a pass tries no hopeless tile again
            noting = py.guarded(f"{fuel} is not None", [f"{hopeless}[{piece}] = {fuel} - S[{FUEL}]"])
            trying_it = [f"{fuel} = S[{FUEL}]", *each, *noting]
            each = py.guarded(f"{piece} in {hopeless}", burning(f"{hopeless}[{piece}]"), trying_it)
        kinds = f"sorted({self._kinds}.intersection({offered}))"
        if not self._is_by_kind:
            kinds = f"[*{unit.ref(filter)}({self._kinds}.__contains__, dict.fromkeys({offered}))]"
        steps = f"{self.steps(1)} + len({self._spots}) * {self.charge(1)}"
        trying = [
            f"{offered} = {kinds}",
            *burning(f"len({offered}) * ({steps})"),
            *py.loop(piece, offered, each),
        ]
        body = [f"{self._spots}, {self._kinds}, {self._ends}, {listings} = {opening}"]
        body += [f"{hopeless} = {listings}.setdefault({hopeless[1:]}, {{}})"] * remembers
        body += [f"{self._need_of} = {arguments[0]}.needs.get"] * self._looks_ahead + trying
        return py.guarded(gate, [f"{offered} = {self.values(first)}", *py.guarded(offered, body)])

    @property
    def _rests_on_the_grid_alone(self) -> bool:
        action, grid = self.action, self._fit.grid
        reads = self.unit.reads(Rest(action.choices[2:], rest_of(action).rules))
        is_shared = isinstance(grid, tree.Stored) and grid.owner is None and reads.state <= {grid.name}
        return is_shared and not (reads.me or reads.actions or reads.opaque)

    @property
    def _is_by_kind(self) -> bool:
        """Seeded players pick moves by their place in the list, so each kind of action keeps its order."""
        calls = (node for node in tree.walk(self.action.choices[1].offered) if isinstance(node, tree.Call))
        are_ends = all(call.function.name in ("open_cells", "dead_ends") for call in calls)
        return are_ends and self._rests_on_the_grid_alone

    def offer(self, choice: Choice) -> str:
        first, cells, turned, *_ = (each.local for each in self.action.choices)
        if choice.local is turned:
            return f"{self._placings}[{self.unit.name(first)}]"
        return self._spots if choice.local is cells else super().offer(choice)

    def each_value(self, made: int, name: str, values: str, tests: str, body: Block) -> Block:
        if made == 1:
            fits = f"{self.unit.name(self.action.choices[0].local)} in {self._placings}"
            return py.loop(f"{name}, {self._placings}", values, py.guarded(py.all_of([fits, tests]), body))
        if made == 2:
            cell, (own, *sides) = (
                self.unit.name(self.action.choices[1].local),
                (self.unit.fresh() for _ in range(5)),
            )
            gains = (
                f"{side}[{self._need_of}({cell} + {step})]" for side, step in zip(sides, SIDES, strict=True)
            )
            looking = [
                f"{self._ends_after} = {' + '.join([self._ends, own, *gains])}",
                f"{self._sketch} = None",
            ]
            each = burning(self.steps(3)) + looking * self._looks_ahead + py.guarded(tests, body)
            return py.loop(", ".join([name, own, *sides]), values, each)
        return super().each_value(made, name, values, tests, body)

    def steps(self, made: int = 0) -> int:
        if made:
            return super().steps(made)
        first, cells = self.action.choices[:2]
        kinds = min(first.offered.size, len(self.unit.deck.kinds))
        gate = sum(rule.steps for rule in self.rules_at(0))
        return gate + first.steps + cells.steps + 40 + 10 * kinds + cells.offered.size // 4
