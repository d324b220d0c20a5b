"""Effects that change vars, or name values."""

from __future__ import annotations

import ast

from turnout.core.compiler import code as py
from turnout.core.compiler.effects.registry import Step, effect
from turnout.core.compiler.expressions import Expression
from turnout.core.compiler.names import check_name, holder_named, stored
from turnout.core.compiler.parsing import Written, plain_name
from turnout.core.compiler.unit import Mistake, Value
from turnout.core.compiler.values import bind, convert, linear, secrets_of, surely
from turnout.core.compiler.words import tell
from turnout.core.errors import did_you_mean
from turnout.core.language.types import INT, SEAT, list_of
from turnout.core.runtime import chance, operations
from turnout.core.runtime.layout import Var

_SAFE_STEP = 1_000  # no game lasts long enough to overflow in steps this small


def _assigned(step: Step, target: Value, code: ast.expr) -> ast.stmt:
    if held := getattr(target.code, "item_of", None):
        items, index = held
        changed = step.unit.call(operations.with_item, linear(step.scope, items), index, code)
        return py.assign(items.code, changed)
    return py.assign(target.code, code)


def _target(step: Step, key: str) -> tuple[py.Block, Var, Value]:
    """The var that an effect changes, or an item of it."""
    scope, unit = step.scope, step.unit
    if key not in step.node:
        raise Mistake.at(step.node, f"'{step.keyword}' also needs '{key}'.", step.keyword)
    written = Written(step.node[key])
    node = written.parse()
    if not isinstance(node, ast.Subscript) or key == "into":
        return _whole_var(step, written, node)
    before, var, items = _whole_var(step, written, node.value)
    if var.type.name != "list":
        raise written.mistake(f"'{var.name}' is {var.type}, so it has no items.")
    index = Expression(written, scope).value(node.slice)
    index = convert(scope, index, SEAT if index.type.name == "seat" else INT, "A place in a list")
    _keep_secret(step, var, index)
    fixing, index = bind(scope, index)
    item = py.noted(unit.call(operations.item_at, items.code, index.code), item_of=(items, index.code))
    return before + fixing, var, Value(item, var.type.element.maybe(), written=written.text)


def _whole_var(step: Step, written: Written, node: ast.expr) -> tuple[py.Block, Var, Value]:
    """A choice of the same name does not hide a var."""
    scope, unit = step.scope, step.unit
    owner = (
        node.value if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "table" else None
    )
    name = plain_name(getattr(node, "attr", None) or getattr(node, "id", None) or written.text)
    var = holder_named(unit, name)
    if not isinstance(var, Var):
        advice = did_you_mean(name, unit.layout.vars) or " Declare it under 'vars'."
        raise written.mistake(f"'{name}' is not a var of {unit.book['id']}.{advice}")
    if var.derived:
        raise written.mistake(f"'{name}' is always worked out by its 'is', so it cannot be changed.")
    if bool(var.per) != (owner is not None):
        advice = f"Say whose, as in 'me.{name}'" if var.per else f"It is shared: write just '{name}'"
        raise written.mistake(f"That is not how to name '{name}'. {advice}.")
    if owner is None:
        return [], var, stored(scope, var, None)
    before, seat = bind(scope, Expression(written, scope).typed(owner, SEAT, "An owner"))
    return before, var, stored(scope, var, seat.code)


def _keep_secret(step: Step, var: Var, value: Value) -> None:
    """A choice that is stored out of sight is not announced either."""
    if step.scope.action and var.seen_by != "all":
        step.scope.action.secret_choices.update(
            s.choice for s in secrets_of(step.unit, value.code) if s.choice
        )


@effect("set", "to")
def set_(step: Step) -> py.Block:
    before, var, target = _target(step, "set")
    type = var.type.element if hasattr(target.code, "item_of") else var.type
    value = step.value("to", type)
    _keep_secret(step, var, value)
    code = value.code
    if type.name == "list":
        code = py.expr("[*X]", X=linear(step.scope, value))  # never the pile itself
    elif type.name == "int" and not py.is_simple(code):
        code = step.unit.call(operations.whole, code)
    return [*before, _assigned(step, target, code)]


def _change(step: Step, template: str) -> py.Block:
    before, var, target = _target(step, step.keyword)
    if target.type.name != "int":
        raise Mistake.at(
            step.node[step.keyword], f"'{step.keyword}' is for numbers, but '{var.name}' is {var.type}."
        )
    amount = step.value("by", INT, "1")
    _keep_secret(step, var, amount)
    code = py.expr(
        template, A=surely(step.scope, target.but(written=target.written or var.name)).code, B=amount.code
    )
    if not (amount.is_constant and abs(amount.constant) <= _SAFE_STEP):
        code = step.unit.call(operations.whole, code)
    return [*before, _assigned(step, target, code)]


@effect("increase", "by")
def increase(step: Step) -> py.Block:
    return _change(step, "A + B")


@effect("decrease", "by")
def decrease(step: Step) -> py.Block:
    return _change(step, "A - B")


@effect("roll", "count", "into")
def roll(step: Step) -> py.Block:
    unit, die = step.unit, step.node["roll"].strip()
    if die not in unit.deck.dice:
        advice = did_you_mean(die, unit.deck.dice) or " Add one under the deck's 'dice'."
        raise Mistake.at(step.node["roll"], f"The deck has no die called '{die}'.{advice}")
    before, var, target = _target(step, "into")
    if var.type != list_of(INT):
        raise Mistake.at(
            step.node["into"], f"The faces go into a 'list of int', but '{var.name}' is {var.type}."
        )
    dice = unit.call(operations.numbers, py.name("S"), py.const(1), step.value("count", INT, "1").code)
    count = py.expr("len(X)", X=linear(step.scope, Value(dice, list_of(INT)), 4))
    rolled = unit.call(chance.roll, py.name("S"), unit.ref(unit.deck.dice[die]), count, weight=100)
    owner = getattr(getattr(target.code, "secret", None), "owner", None) or py.const(None)
    told = tell(
        step.scope,
        "rolled",
        py.name("me"),
        py.const(str(die)),
        target.code,
        unit.ref(var),
        owner,
        step.words(),
    )
    return [*before, py.assign(target.code, rolled), *told]


@effect("let", "be")
def let(step: Step) -> py.Block:
    name = step.node["let"]
    known = name in step.unit.broken
    step.unit.broken.add(name)
    check_name(name, "a value")
    if "when" in step.node:
        raise Mistake.at(
            step.node, "'let' cannot have a 'when'. Write: be: this if condition else that.", "when"
        )
    fixing, step.names[str(name)] = bind(step.scope, step.value("be"))
    step.scope = step.scope.binding(step.names)
    if not known:
        step.unit.broken.discard(name)
    return fixing
