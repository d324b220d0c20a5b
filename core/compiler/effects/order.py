"""Effects that change the order of play."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.effects.registry import Step, effect
from turnout.core.compiler.expressions import condition
from turnout.core.compiler.seating import ring
from turnout.core.compiler.unit import Mistake, Value
from turnout.core.compiler.values import convert, described
from turnout.core.language.types import INT, SEAT, list_of
from turnout.core.runtime import order


def _run(step: Step, function: Callable[..., Any], *arguments: ast.expr) -> py.Block:
    return [ast.Expr(step.unit.call(function, py.name("S"), *arguments, weight=limits.TURNS_OWED))]


def _seats(step: Step, whom: Value) -> ast.expr:
    if whom.type.name in ("seat", "none"):
        return py.tuple_of([whom.code])
    if whom.type.element.name not in ("seat", "none") or whom.type.name != "list":
        message = (
            f"'{step.keyword}' takes a seat, such as me or seat(0), or a list of them; {described(whom)}."
        )
        raise Mistake.at(step.node[step.keyword], message)
    return convert(step.scope, whom, list_of(SEAT.maybe())).code


@effect("skip", "turns")
def skip(step: Step) -> py.Block:
    whom, told = step.value("skip"), "turns" in step.node
    if whom.type.name == "int" and told:
        raise Mistake.at(step.node, "A number skips so many players, so it takes no 'turns'.", "turns")
    if whom.type.name == "int" or (step.node["skip"].strip() == "next_player" and not told):
        count = step.value("skip", INT).code if whom.type.name == "int" else py.const(1)
        return _run(step, order.skip_next, py.name("me"), count, py.name("N"), ring(step.scope))
    return _run(step, order.skip, _seats(step, whom), step.value("turns", INT, "1").code)


@effect("go_again", "turns")
def go_again(step: Step) -> py.Block:
    return _run(
        step, order.go_again, _seats(step, step.value("go_again")), step.value("turns", INT, "1").code
    )


@effect("reverse")
def reverse(step: Step) -> py.Block:
    own = step.unit.layout.direction
    return py.guarded(
        condition(step.scope, step.node["reverse"]), _run(step, order.reverse, py.const(own and own.slot))
    )


@effect("drop_out")
def drop_out(step: Step) -> py.Block:
    return _run(step, order.drop_out, _seats(step, step.value("drop_out")))


@effect("rejoin")
def rejoin(step: Step) -> py.Block:
    return _run(step, order.rejoin, _seats(step, step.value("rejoin")))
