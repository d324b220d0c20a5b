"""Words with `{placeholders}`: refusals, the log, and the names of a deck's kinds."""

from __future__ import annotations

import ast
import re

from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import Expression
from turnout.core.compiler.parsing import Written
from turnout.core.compiler.unit import Scope, Value
from turnout.core.compiler.values import secrets_of
from turnout.core.runtime.layout import LISTENER, Holder
from turnout.core.runtime.sentences import Blank, Sentence

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


def parts_of(scope: Scope, text: str) -> list[str | Value]:
    """`{{` and `}}` stand for the braces themselves."""
    scope = scope.but(may_use_chance=False)
    parts: list[str | Value] = []
    done = 0
    for match in _PLACEHOLDER.finditer(text):
        if len(match[0]) == 1:
            advice = f"This brace has no partner. For the sign itself, write {match[0] * 2}."
            raise Written(text, *match.span()).mistake(advice)
        parts.append(str(text[done : match.start()]))
        done = match.end()
        parts.append(
            match[0][0] if match[1] is None else Expression(Written(text, *match.span(1)), scope).whole()
        )
    return [part for part in (*parts, str(text[done:])) if part != ""]


def sentence(scope: Scope, text: str | None) -> ast.expr:
    """Code for a `Spoken`, or None.

    Its blanks are a function of their own, which cannot upset the game by failing.
    """
    if text is None:
        return py.const(None)
    unit = scope.unit
    parts: list[str | Blank] = []
    pairs: list[ast.expr] = []
    for part in parts_of(scope, text):
        if isinstance(part, str):
            parts.append(part)
            continue
        blank, owners = blank_for(scope, part)
        parts.append(blank)
        pairs.append(py.tuple_of([part.code, py.tuple_of(owners)]))
    filling = unit.outline(py.block("return X", X=py.tuple_of(pairs)))
    spoken = unit.ref(Sentence(tuple(parts)))
    return py.tuple_of([spoken, filling.func, py.tuple_of(filling.args[1:])])


def blank_for(scope: Scope, value: Value) -> tuple[Blank, list[ast.expr]]:
    in_reach = {"me", "S", "N", *py.names_in(*(local.code for local in scope.locals.values()))}
    holders: list[Holder | None] = []
    owners: list[ast.expr] = []
    choices: list[str] = []
    for secret in secrets_of(scope.unit, value.code):
        if secret.choice is not None:
            choices.append(secret.choice)
            continue
        # An owner that is only known inside some loop could be anybody.
        known = secret.owner is None or all(n in in_reach or n[0] == "k" for n in py.names_in(secret.owner))
        holders.append(secret.holder if known else None)
        owners.append(secret.owner if known and secret.owner else py.const(None))
    moved = value.written == "moved" and "moved" in scope.locals
    countable = moved or value.type.is_zone or (value.choice is not None and value.choice == value.written)
    return Blank(value.type, tuple(holders), tuple(choices), countable, moved), owners


def tell(scope: Scope, event: str, *arguments: ast.expr) -> py.Block:
    """Tells the narrator, if this compilation has one.

    That costs no fuel, so all compilations agree on faults.
    """
    if scope.unit.mode != "narrating":
        return []
    method = ast.Attribute(py.slot(LISTENER), event, ast.Load())
    telling = ast.Expr(py.call(method, py.name("S"), *arguments))
    return [py.noted(ast.If(py.expr("L.listening", L=py.slot(LISTENER)), [telling], []), free=True)]


def trace(scope: Scope) -> py.Block:
    """Notes that the rule at this site came into play, if this compilation is for that."""
    if scope.unit.mode != "tracing":
        return []
    (statement,) = py.block("SEEN.add(PATH)", SEEN=py.slot(LISTENER), PATH=py.const(scope.site.path))
    return [py.noted(statement, free=True)]
