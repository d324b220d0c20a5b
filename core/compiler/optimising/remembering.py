"""Remembers what a helper gives, where its arguments alone settle that."""

from __future__ import annotations

from turnout.core.compiler import code as py
from turnout.core.compiler.module import burning
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.types import SCALARS, Type
from turnout.core.runtime import operations

_LONGEST_KEY = 16  # items of a list
_FREE_STEPS = 80


def can_be_remembered(unit: Unit, helper: tree.Helper) -> bool:
    reads = unit.reads(helper.body)
    lists = [each for each in helper.parameters if not each.is_constant and each.type.name not in SCALARS]
    is_flat = len(lists) <= 1 and all(_can_be_a_key(each.type) for each in lists)
    return reads.is_pure and reads.loops and is_flat and helper.body.type.name in SCALARS


def remembering(unit: Unit, helper: tree.Helper, function: str, parameters: list[str]) -> tuple[str, str]:
    """A function to call in place of that one; and by their arguments, the results that take no fuel."""
    given = [parameter for parameter in helper.parameters if not parameter.is_constant]
    lists = [parameter for parameter in given if parameter.type.name not in SCALARS]
    key, found, dear, free = unit.fresh(), unit.fresh("t"), unit.ref({}), unit.ref({})
    parts, too_long = [unit.name(each) for each in given if each not in lists], []
    for each in lists:
        name, nests = unit.name(each), each.type.depth > 1
        parts.append(f"*map(tuple, {name})" if nests else f"*{name}")
        too_long += [
            f"len({name}) > {_LONGEST_KEY}",
            *[f"sum(map(len, {name})) > {3 * _LONGEST_KEY}"] * nests,
        ]
    # Allowances within allowances would multiply.
    is_last = not any(isinstance(node, tree.HelperCall | tree.Derived) for node in tree.walk(helper.body))
    arguments = ", ".join(["S", dear, free, str(_FREE_STEPS * is_last), key, function, *parameters[1:]])
    body = [
        *py.guarded(py.any_of(too_long), [f"return {function}({', '.join(parameters)})"]),
        f"{key} = {py.tuple_of(parts)}",
        *py.guarded(f"({found} := {free}.get({key})) is not None", [f"return {found}"]),
        *py.guarded(
            f"({found} := {dear}.get({key})) is None",
            [f"return {unit.ref(operations.learn_call)}({arguments})"],
        ),
    ]
    return unit.outlined([*body, *burning(f"{found}[1]"), f"return {found}[0]"], parameters)[0], free


def _can_be_a_key(type: Type) -> bool:
    """A list of plain values, or of such lists."""
    item = type.item
    if item and item.item and not item.optional:
        item = item.item
    return type.name == "list" and item is not None and item.name in SCALARS
