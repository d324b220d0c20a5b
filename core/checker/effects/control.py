"""Effects that branch, loop, run routines and steer the flow of play."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from math import ceil

from turnout.core import limits
from turnout.core.checker.calls import plugin_call
from turnout.core.checker.conversions import as_list, literal
from turnout.core.checker.effects.uses import Use, checked_effects, effect
from turnout.core.checker.expressions import Expression, condition, item_for
from turnout.core.checker.names import check_name
from turnout.core.checker.parsing import Written, plain_name
from turnout.core.checker.scopes import AlreadyReported, Mistake, Scope
from turnout.core.errors import did_you_mean
from turnout.core.language import effects
from turnout.core.language.effects import Binding, Effect, Effects
from turnout.core.language.fuel import charge_for
from turnout.core.language.rulebook import Routine
from turnout.core.language.tree import Expr, Local, Loop, local_for
from turnout.core.language.types import INT


def _test(use: Use) -> Expr:
    """A mistake in the condition does not hide those in the effects under it."""
    with use.checker.reporting(use.scope):
        return condition(use.scope, use.node[use.keyword])
    return literal(False)


@effect("if", "then", "otherwise")
def if_(use: Use) -> Effect:
    return effects.If(_test(use), use.effects("then"), use.effects("otherwise"), **use.at)


@effect("while", "do")
def while_(use: Use) -> Effect:
    test, body = _test(use), use.effects("do", loops=True)
    return effects.While(test, body, ceil(use.checker.costs(test, *body)) + 2, **use.at)


@effect("repeat", "do")
def repeat(use: Use) -> Effect:
    try:
        times = use.value("repeat", INT)
    finally:
        body = use.effects("do", loops=True)
    turns = max(times.constant, 0) if times.is_constant else limits.FUEL
    return effects.Repeat(times, body, charge_for(turns, use.checker.costs(*body)), **use.at)


@effect("for_each", "in", "do")
def for_each(use: Use) -> Effect:
    name = use.node["for_each"]
    check_name(name, "an item")
    try:
        items = as_list(use.scope, use.value("in"))
    except AlreadyReported:
        checked_effects(
            use.scope.but(locals={**use.scope.locals, str(name): None}), use.node.get("do", ()), "do"
        )
        raise
    local = item_for(use.scope, str(name), items)
    body = use.effects("do", local, loops=True)
    return effects.ForEach(
        Loop(local, items, (), charge_for(items.size, use.checker.costs(*body))), body, **use.at
    )


@effect("run")
def run(use: Use) -> Effect:
    scope, checker, written = use.scope, use.checker, Written(use.node["run"])
    node = written.parse()
    called, arguments = (
        (node.func, node.args) if isinstance(node, ast.Call) and not node.keywords else (node, [])
    )
    name = plain_name(called.id) if isinstance(called, ast.Name) else written.text
    expression, routines = Expression(written, scope), checker.book.get("routines", {})
    if name not in routines:
        if name in checker.extensions and checker.extensions[name].gives is None:
            return effects.RunPlugin(plugin_call(expression, name, arguments), **use.at)
        advice = did_you_mean(name, [*routines, *checker.extensions]) or " Declare it under 'routines'."
        raise written.mistake(f"There is no routine called '{name}'.{advice}")
    parameters = routines[name].get("of", [])
    if len(arguments) != len(parameters):
        raise written.mistake(f"The routine '{name}' is run like this: {name}({', '.join(parameters)}).")
    if name in scope.within:
        raise written.mistake(f"'{name}' runs itself. Use 'while' or 'repeat' to do something again.")
    values = [expression.value(argument) for argument in arguments]
    bindings = tuple(
        Binding(local_for(str(p), value), value) for p, value in zip(parameters, values, strict=True)
    )
    body = routine_body(scope, name, {binding.local.name: binding.local for binding in bindings})
    return effects.Run(name, bindings, body, **use.at)


def routine_body(scope: Scope, name: str, parameters: Mapping[str, Local | None]) -> Effects:
    checker, node = scope.checker, scope.checker.book["routines"][name]
    for parameter in node.get("of", ()):
        check_name(parameter, "a parameter")
    checker.used.add(f"routines.{name}")
    site = checker.scope("routines", name, node=node).site
    inner = scope.but(site=site, locals=parameters, lets={}, within=(*scope.within, name))
    body = checked_effects(inner, node["do"], "do")
    if all(parameters.values()):
        checker.routines.setdefault(
            name, Routine((*filter(None, parameters.values()),), body, site=site, source=node)
        )
    return body


def _one_of(use: Use, key: str, section: str) -> str:
    ids = [item["id"] for item in use.checker.book.get(section, ())]
    if key not in use.node:
        raise Mistake.at(use.node, f"Say which of the {section} this is, with '{key}'.", use.keyword)
    name = use.node[key]
    if name not in ids:
        raise Mistake.at(name, f"'{name}' is not one of the {section}.{did_you_mean(name, ids)}")
    return str(name)


def _need_phases(use: Use) -> None:
    if not use.checker.phase_ids:
        raise Mistake.at(use.node, "This game has no phases.", use.keyword)


@effect("end", "ending")
def end(use: Use) -> Effect:
    what = use.node["end"]
    if what == "game":
        return effects.End("game", _one_of(use, "ending", "endings"), **use.at)
    if "ending" in use.node:
        raise Mistake.at(use.node, "'ending' goes with 'end: game'.", "ending")
    if what == "turn":
        return effects.End("turn", **use.at)
    _need_phases(use)
    return effects.End("phase", **use.at)


@effect("go_to")
def go_to(use: Use) -> Effect:
    _need_phases(use)
    return effects.GoTo(_one_of(use, "go_to", "phases"), **use.at)
