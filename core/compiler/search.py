"""Code that goes through an action's choices, testing each rule once the choices that it needs are made."""

from __future__ import annotations

from collections.abc import Callable

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import charged_loop
from turnout.core.compiler.optimising.growing import Growth
from turnout.core.compiler.optimising.lowering import Optimising
from turnout.core.compiler.unit import HEARER
from turnout.core.language.fuel import UNCHECKED_STEPS, charge_for
from turnout.core.language.rulebook import Action, Choice, Rule
from turnout.core.language.tree import Expr, Node, Site
from turnout.core.runtime import operations, sets

_BRANCHED_CHOICES = 2  # each optional choice that gets a branch of its own doubles the code
MOVE_STEPS = 24

Found = Callable[[frozenset[str]], Block]  # given the names of the choices that were not asked


class Rest(Node, frozen=True, eq=False):
    """The choices that are yet to be made, and the rules that wait for them."""

    choices: tuple[Choice, ...]
    rules: tuple[Rule, ...]


def rest_of(action: Action, made: int = 0) -> Rest:
    return Rest(action.choices[made:], tuple(r for r in action.rules if r.level > made and not r.if_able))


def is_optional(choice: Choice) -> bool:
    return choice.when is not None and choice.when.constant is not True


def absent(choice: Choice) -> str:
    return "()" if choice.sizes else "None"


def most_values(choice: Choice) -> int:
    return limits.LEGAL_MOVES if choice.sizes else max(choice.offered.size, 1)


class Search:
    """With `once_each`, a value that is on offer twice is tried once. `unchecked` is as for `charge_for`."""

    def __init__(
        self, plain: Optimising, action: Action, once_each: bool, unchecked: int = UNCHECKED_STEPS
    ) -> None:
        self.plain, self.unit, self.action = plain, plain.unit, action
        self.once_each, self.unchecked = once_each, unchecked
        self.branching = sum(map(is_optional, action.choices)) <= _BRANCHED_CHOICES

    def noting(self, test: str, site: Site, when: bool) -> str:
        unit = self.unit
        if unit.mode != "tracing":
            return test
        return f"{unit.ref(operations.noting)}({HEARER}, {unit.ref(site.path)}, {test}, {when})"

    def condition(self, site: Site, test: Expr | None) -> str:
        if test is None:
            return "True"
        return self.unit.sited_value(site, self.plain.test(test))

    def holds(self, rule: Rule) -> str:
        """Whether one of its ways does."""
        ways = [(way.site, self.condition(way.site, way.test)) for way in rule.ways]
        return py.any_of(test if site == rule.site else self.noting(test, site, True) for site, test in ways)

    def allows(self, rule: Rule) -> str:
        applies = self.condition(rule.site, rule.when)
        test = "True" if applies == "False" else py.any_of([py.negated(applies), self.holds(rule)])
        return test if rule.if_able else self.noting(test, rule.site, False)

    def in_phase(self) -> str:
        ids, phases = [phase.id for phase in self.unit.rulebook.phases], self.action.phases
        return (
            "True"
            if phases is None
            else py.any_of(self.unit.filled(f"{{PHASE}} == {ids.index(p)}") for p in phases)
        )

    def rules_at(self, level: int) -> list[Rule]:
        return [rule for rule in self.action.rules if rule.level == level and not rule.if_able]

    def gate(self) -> str:
        """All that can be tested before any choice is made."""
        return py.all_of([self.in_phase(), *map(self.allows, self.rules_at(0))])

    def values(self, choice: Choice) -> str:
        """Those on offer, less any sets that the rules are sure to refuse."""
        unit, code = self.unit, self._arguments(choice)
        if choice.sizes:
            growing = self._growing(choice)
            code = f"{unit.ref(sets.grown if growing else sets.subsets)}({', '.join(['S', code, *growing])})"
        return unit.sited_value(choice.site, code)

    def values_beside(self, choice: Choice) -> str:
        """Enough of those on offer to tell whether the chosen one is, and what to choose if not."""
        unit, code = self.unit, self._arguments(choice)
        if choice.sizes:
            code = f"{unit.ref(sets.offered_instead)}(S, {unit.name(choice.local)}, {code})"
        return unit.sited_value(choice.site, code)

    def _arguments(self, choice: Choice) -> str:
        return ", ".join(map(self.plain.value, (choice.offered, *(choice.sizes or ()))))

    def _growing(self, choice: Choice) -> list[str]:
        """The last arguments of `sets.grown`, if it can be used."""
        unit = self.unit
        if not unit.optimisations.growing or unit.mode == "tracing":
            return []
        rules = self.rules_at([each.local for each in self.action.choices].index(choice.local) + 1)
        if (test := Growth(self.plain, choice.local).test(rules)) is None:
            return []
        function, needed = unit.outlined([f"return {self.plain.test(test)}"], [unit.name(choice.local)])
        return [str(sum(rule.steps for rule in rules)), function, *needed]

    def steps(self, made: int = 0) -> int:
        """The fuel that whatever holds the search must pay, once so many choices are made."""
        steps = sum(rule.steps for rule in self.rules_at(made))
        if made == len(self.action.choices):
            return steps + MOVE_STEPS
        choice, each = self.action.choices[made], self.steps(made + 1)
        return steps + choice.steps + (each if self._charge(made, each) else most_values(choice) * (each + 2))

    def charge(self, made: int) -> int:
        """What the loop over the next choice burns for each value."""
        return self._charge(made, self.steps(made + 1))

    def _charge(self, made: int, each: int) -> int:
        return charge_for(
            most_values(self.action.choices[made]), each, UNCHECKED_STEPS if made else self.unchecked
        )

    def around(self, found: Found) -> Block:
        gate = self.gate()
        return (
            [] if gate == "False" else py.guarded(gate, self.onward(rest_of(self.action), frozenset(), found))
        )

    def onward(self, rest: Rest, left_out: frozenset[str], found: Found) -> Block:
        if not rest.choices:
            return found(left_out)
        choice, made = rest.choices[0], len(self.action.choices) - len(rest.choices)
        name, asked, before = self.unit.name(choice.local), self.condition(choice.site, choice.when), Block()
        later = self.plain.hoisting(
            Rest(rest.choices[1:], rest.rules), [c.local for c in rest.choices], before
        )
        if later.choices:
            later = self.plain.remembering(
                later, later.choices[0].local, [c.local for c in rest.choices], before
            )
        tests = self.tests(later, made + 1)
        later = Rest(later.choices, tuple(rule for rule in later.rules if rule.level > made + 1))
        values, body = self.offer(choice), self.onward(later, left_out, found)
        if not self.branching:
            values = py.either(asked, values, f"({absent(choice)},)")
        if self.once_each and not (choice.offered.distinct or choice.sizes):
            before.append(f"{(seen := self.unit.fresh())} = set()")
            body = py.guarded(f"{name} not in {seen}", [f"{seen}.add({name})", *body])
        asking = self.each_value(made, name, values, tests, body)
        if not (self.branching and is_optional(choice)):
            return before + asking
        without = py.guarded(tests, self.onward(later, left_out | {choice.local.name}, found))
        return before + py.guarded(asked, asking, [f"{name} = {absent(choice)}", *without])

    def tests(self, rest: Rest, level: int) -> str:
        return py.all_of(self.allows(rule) for rule in rest.rules if rule.level == level)

    def offer(self, choice: Choice) -> str:
        return self.values(choice)

    def each_value(self, made: int, name: str, values: str, tests: str, body: Block) -> Block:
        return charged_loop(self.unit, name, values, self.charge(made), py.guarded(tests, body))
