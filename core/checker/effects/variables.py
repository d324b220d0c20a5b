"""Effects that change vars, or name values."""

from __future__ import annotations

import ast

from turnout.core.checker.conversions import convert
from turnout.core.checker.effects.uses import Use, effect
from turnout.core.checker.expressions import Expression
from turnout.core.checker.names import check_name, holder_named
from turnout.core.checker.parsing import Written, plain_name
from turnout.core.checker.scopes import Mistake
from turnout.core.errors import did_you_mean
from turnout.core.language import effects
from turnout.core.language.effects import Effect, Target
from turnout.core.language.rulebook import DeclaredVar
from turnout.core.language.tree import local_for
from turnout.core.language.types import INT, SEAT, Type, list_of


def _target(use: Use, key: str) -> tuple[Target, Type]:
    """The var that an effect changes, or an item of it, and what that holds."""
    written = Written(use.written(key))
    node = written.parse()
    if not isinstance(node, ast.Subscript) or key == "into":
        return _whole_var(use, written, node)
    whole, type = _whole_var(use, written, node.value)
    if type.name != "list":
        raise written.mistake(f"'{whole.name}' is {type}, so it has no items.")
    index = Expression(written, use.scope).value(node.slice)
    index = convert(use.scope, index, SEAT if index.type.name == "seat" else INT, "A place in a list")
    return Target(whole.name, whole.owner, index), type.element


def _whole_var(use: Use, written: Written, node: ast.expr) -> tuple[Target, Type]:
    """A choice of the same name does not hide a var."""
    checker = use.checker
    owner = (
        node.value if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "table" else None
    )
    name = plain_name(getattr(node, "attr", None) or getattr(node, "id", None) or written.text)
    var = holder_named(checker, name)
    if not isinstance(var, DeclaredVar):
        advice = did_you_mean(name, checker.vars) or " Declare it under 'vars'."
        raise written.mistake(f"'{name}' is not a var of {checker.book['id']}.{advice}")
    if "is" in var.source:
        raise written.mistake(f"'{name}' is always worked out by its 'is', so it cannot be changed.")
    if bool(var.per) != (owner is not None):
        advice = f"Say whose, as in 'me.{name}'" if var.per else f"It is shared: write just '{name}'"
        raise written.mistake(f"That is not how to name '{name}'. {advice}.")
    return Target(
        name, Expression(written, use.scope).typed(owner, SEAT, "An owner") if owner else None
    ), var.type


@effect("set", "to")
def set_(use: Use) -> Effect:
    target, type = _target(use, "set")
    return effects.Set(target, use.value("to", type), **use.at)


@effect("increase", "by")
@effect("decrease", "by")
def change(use: Use) -> Effect:
    target, type = _target(use, use.keyword)
    if type.name != "int":
        message = (
            f"'{use.keyword}' is for numbers, but '{target.name}' is {use.checker.vars[target.name].type}."
        )
        raise Mistake.at(use.node[use.keyword], message)
    return effects.Change(
        target, "+" if use.keyword == "increase" else "-", use.value("by", INT, "1"), **use.at
    )


@effect("roll", "count", "into")
def roll(use: Use) -> Effect:
    dice, die = use.checker.deck.dice, use.node["roll"].strip()
    if die not in dice:
        advice = did_you_mean(die, dice) or " Add one under the deck's 'dice'."
        raise Mistake.at(use.node["roll"], f"The deck has no die called '{die}'.{advice}")
    target, type = _target(use, "into")
    if type != list_of(INT):
        raise Mistake.at(
            use.node["into"], f"The faces go into a 'list of int', but '{target.name}' is {type}."
        )
    return effects.Roll(target, str(die), use.value("count", INT, "1"), **use.at)


@effect("let", "be")
def let(use: Use) -> Effect:
    name = use.node["let"]
    check_name(name, "a value")
    if "when" in use.node:
        raise Mistake.at(
            use.node, "'let' cannot have a 'when'. Write: be: this if condition else that.", "when"
        )
    value = use.value("be")
    return effects.Let(effects.Binding(local_for(str(name), value), value), **use.at)
