"""Remembers what a helper gives, where its arguments alone settle that."""

from __future__ import annotations

from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import Lowering
from turnout.core.compiler.module import burning
from turnout.core.compiler.optimising.folding import written_out
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.tree import Expr
from turnout.core.language.types import SCALARS, Type
from turnout.core.runtime import recalling
from turnout.core.runtime.layout import FUEL

_FREE_STEPS = 80


def can_be_remembered(unit: Unit, helper: tree.Helper) -> bool:
    reads = unit.reads(helper.body)
    lists = [each for each in helper.parameters if not each.is_constant and each.type.name not in SCALARS]
    is_flat = len(lists) <= 1 and all(_can_be_a_key(each.type) for each in lists)
    return reads.is_pure and reads.loops and is_flat and helper.body.type.name in SCALARS


def remembering(unit: Unit, helper: tree.Helper, function: str, parameters: list[str]) -> str:
    """A function to call in place of that one."""
    given = [parameter for parameter in helper.parameters if not parameter.is_constant]
    lists = [parameter for parameter in given if parameter.type.name not in SCALARS]
    key, found, known = unit.fresh(), unit.fresh("t"), unit.ref({})
    parts, too_long = [unit.name(each) for each in given if each not in lists], []
    for each in lists:
        name, nests = unit.name(each), each.type.depth > 1
        parts.append(f"*map(tuple, {name})" if nests else f"*{name}")
        too_long += [
            f"len({name}) > {recalling.LONGEST_KEY}",
            *[f"sum(map(len, {name})) > {3 * recalling.LONGEST_KEY}"] * nests,
        ]
    # Allowances within allowances would multiply.
    is_last = not any(isinstance(node, tree.HelperCall | tree.Derived) for node in tree.walk(helper.body))
    arguments = ", ".join(["S", known, str(_FREE_STEPS * is_last), key, function, *parameters[1:]])
    learning = f"return {unit.ref(recalling.learn_call)}({arguments})"
    body = [
        *py.guarded(py.any_of(too_long), [f"return {function}({', '.join(parameters)})"]),
        f"{key} = {py.tuple_of(parts)}",
        *py.guarded(f"({found} := {known}.get({key})) is None", [learning]),
    ]
    return unit.outlined([*body, *burning(f"{found}[1]"), f"return {found}[0]"], parameters)[0]


def by_last_piece(plain: Lowering, call: tree.HelperCall, start: Expr, last: Expr) -> Expr:
    """For `helper(line + [piece])`: the line's results are found first, once in a loop over pieces."""
    unit = plain.unit
    found, line, piece = unit.fresh("t"), unit.fresh("t"), "{1}"
    finding = f"{unit.ref(recalling.endings_of)}(S, {unit.ref({})}, {{0}})"
    whole = f"{line}.ended(S, {piece})"
    learning = f"{line}.learn(S, {piece}, S[{FUEL}], {plain.helper_call(call.helper, [whole], 'me')})"
    looking = f"({found} if ({found} := ({line} := {{0}}).get({piece})) is not None else {learning})"
    endings = written_out(finding, Type("endings"), start, fails=True)
    return written_out(looking, call.type, endings, last, fails=True)


def _can_be_a_key(type: Type) -> bool:
    """A list of plain values, or of such lists."""
    item = type.item
    if item and item.item and not item.optional:
        item = item.item
    return type.name == "list" and item is not None and item.name in SCALARS
