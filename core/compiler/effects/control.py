"""Effects that branch, loop, run routines and steer the flow of play."""

from __future__ import annotations

import ast
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.effects.registry import Step, compile_effects, effect
from turnout.core.compiler.expressions import Expression, condition, item_of
from turnout.core.compiler.functions.registry import Call, call_extension
from turnout.core.compiler.names import check_name
from turnout.core.compiler.parsing import Written, plain_name
from turnout.core.compiler.unit import Mistake, Value
from turnout.core.compiler.values import as_list, at_most, bind, linear, secrets_of
from turnout.core.errors import did_you_mean
from turnout.core.language.types import INT, SEAT
from turnout.core.runtime import layout, order


def _test(step: Step) -> ast.expr:
    """A mistake in the condition does not hide those in the effects under it."""
    with step.unit.reporting(step.scope):
        return condition(step.scope, step.node[step.keyword])
    return py.const(False)


@effect("if", "then", "otherwise")
def if_(step: Step) -> py.Block:
    return py.guarded(_test(step), step.effects("then"), step.effects("otherwise"))


@effect("while", "do")
def while_(step: Step) -> py.Block:
    return [ast.While(_test(step), step.effects("do"), [])]


@effect("repeat", "do")
def repeat(step: Step) -> py.Block:
    times = step.value("repeat", INT)
    turns = at_most(times, limits.FUEL)
    return [
        py.loop(
            step.unit.fresh(),
            turns,
            step.effects("do"),
            max(times.constant, 0) if times.is_constant else limits.FUEL,
        )
    ]


@effect("for_each", "in", "do")
def for_each(step: Step) -> py.Block:
    name, local = step.node["for_each"], step.unit.fresh()
    check_name(name, "an item")
    items = as_list(step.scope, step.value("in"))
    step.unit.local_secrets[local.id] = secrets_of(step.unit, items.code)
    item = item_of(step.scope, items, local, maybe=False)
    body = step.effects("do", {str(name): item})
    # The effects may change the pile that is being gone through.
    code = py.expr("[*X]", X=linear(step.scope, items)) if items.type.element.name == "piece" else items.code
    return [py.loop(local, code, body, items.size)]


@effect("run")
def run(step: Step) -> py.Block:
    scope, unit = step.scope, step.unit
    written = Written(step.node["run"])
    node = written.parse()
    called, arguments = (
        (node.func, node.args) if isinstance(node, ast.Call) and not node.keywords else (node, [])
    )
    name = plain_name(called.id) if isinstance(called, ast.Name) else written.text
    expression = Expression(written, scope)
    routines = unit.book.get("routines", {})
    if name not in routines:
        if name in unit.extensions and unit.extensions[name].gives is None:
            return [ast.Expr(call_extension(Call(expression, name, arguments)))]
        advice = did_you_mean(name, [*routines, *unit.extensions]) or " Declare it under 'routines'."
        raise written.mistake(f"There is no routine called '{name}'.{advice}")
    parameters = routines[name].get("of", [])
    if len(arguments) != len(parameters):
        raise written.mistake(f"The routine '{name}' is run like this: {name}({', '.join(parameters)}).")
    if name in scope.within:
        raise written.mistake(f"'{name}' runs itself. Use 'while' or 'repeat' to do something again.")
    before: py.Block = []
    named: dict[str, Value] = {}
    for parameter, argument in zip(parameters, arguments, strict=True):
        check_name(parameter, "a parameter")
        fixing, named[str(parameter)] = bind(scope, expression.value(argument))
        before += fixing
    unit.expanded.add(name)
    home = unit.scope("routines", name, node=routines[name])
    inner = scope.but(site=home.site, locals=named, within=(*scope.within, name))
    return before + compile_effects(inner, routines[name]["do"], "do")


def _index_of(step: Step, key: str, section: str) -> int:
    ids: list[Any] = [item["id"] for item in step.unit.book.get(section, ())]
    if key not in step.node:
        raise Mistake.at(step.node, f"Say which of the {section} this is, with '{key}'.", step.keyword)
    name = step.node[key]
    if name not in ids:
        raise Mistake.at(name, f"'{name}' is not one of the {section}.{did_you_mean(name, ids)}")
    return ids.index(name)


def _ask_to_end(step: Step, what: int) -> py.Block:
    if what == layout.ENDS_PHASE and not step.unit.book.get("phases"):
        raise Mistake.at(step.node, "This game has no phases.", step.keyword)
    return py.block("ENDS |= WHAT", ENDS=py.slot(layout.ENDS), WHAT=what)


@effect("end", "ending")
def end(step: Step) -> py.Block:
    what = step.node["end"]
    if what != "game":
        if "ending" in step.node:
            raise Mistake.at(step.node, "'ending' goes with 'end: game'.", "ending")
        return _ask_to_end(step, layout.ENDS_TURN if what == "turn" else layout.ENDS_PHASE)
    ending = _index_of(step, "ending", "endings") + 1
    return py.block("ENDING = ENDING or WHICH", ENDING=py.slot(layout.ENDING), WHICH=ending)


@effect("go_to")
def go_to(step: Step) -> py.Block:
    return [
        *_ask_to_end(step, layout.ENDS_PHASE),
        py.assign(py.slot(layout.GO_TO), py.const(_index_of(step, "go_to", "phases"))),
    ]


@effect("next")
def next_(step: Step) -> py.Block:
    step.unit.names_next_seat = True
    naming = [py.assign(py.slot(layout.NEXT), step.value("next", SEAT).code)]
    if step.unit.layout.ordered and step.node["next"].strip() in ("me", "current"):
        naming.append(ast.Expr(step.unit.call(order.stay, py.name("S"), weight=40)))
    return naming
