"""Expressions as text: reading their names, and making new ones from them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from turnout.core import limits
from turnout.core.checker.parsing import Written
from turnout.core.checker.scopes import Mistake
from turnout.core.table_rules.unfit import Unfit

# Gives the text to put in a node's place, or None to go on into it. It is told the names bound by a `for`.
Visit = Callable[[ast.expr, Mapping[str, str]], str | None]

_ATOMS = (ast.Name, ast.Constant, ast.Attribute, ast.Call, ast.Subscript, ast.List, ast.ListComp)
_LOOPS = (ast.ListComp, ast.GeneratorExp)


@lru_cache(maxsize=2048)
def _parsed(text: str) -> ast.expr:
    if len(text) > limits.EXPRESSION_CHARACTERS:
        limit = f"{limits.EXPRESSION_CHARACTERS:,} characters"
        raise Unfit(f"Spelt out for this game, this rule is longer than an expression may be: {limit}.")
    try:
        return Written(text).parse()
    except Mistake as mistake:
        raise Unfit(mistake.message, text) from None


def parse(text: object) -> ast.expr:
    """The tree is shared, and must not be changed."""
    return _parsed(str(text))


def group(text: object) -> str:
    """The expression in a form that can stand inside any other."""
    return str(text) if isinstance(parse(text), _ATOMS) else f"({text})"


def all_of(tests: Iterable[object]) -> str:
    return _joined(" and ", tests, "true")


def any_of(tests: Iterable[object]) -> str:
    tests = list(tests)
    return "true" if "true" in tests else _joined(" or ", tests, "false")


def _joined(word: str, tests: Iterable[object], neutral: str) -> str:
    kept = list(dict.fromkeys(str(test) for test in tests if test not in (None, neutral)))
    if len(kept) < 2:
        return kept[0] if kept else neutral
    return word.join(f"({t})" if isinstance(parse(t), ast.BoolOp | ast.IfExp) else t for t in kept)


def negated(test: str) -> str:
    node = parse(test)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return ast.unparse(node.operand)
    return {"true": "false", "false": "true"}.get(test) or f"not {group(test)}"


def as_flag(test: str) -> str:
    """A condition that gives true or false, and not the zone or number that it may be."""

    def is_flag(node: ast.expr) -> bool:
        if isinstance(node, ast.BoolOp):
            return all(map(is_flag, node.values))
        negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        return negation or isinstance(node, ast.Compare) or called(node) in ("can", "any", "all")

    return test if is_flag(parse(test)) else f"true if {group(test)} else false"


def called(node: ast.AST) -> str | None:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None


def mentions(text: object) -> set[str]:
    """Every name in it, those of functions and attributes too."""
    nodes = list(ast.walk(parse(text)))
    return {n.id for n in nodes if isinstance(n, ast.Name)} | {
        n.attr for n in nodes if isinstance(n, ast.Attribute)
    }


def rewrite(
    source: object, visit: Visit, avoid: Collection[str] = (), bound: Mapping[str, str] | None = None
) -> str:
    """A `for` whose name is among `avoid` gets another, so that it cannot capture what is put in."""

    def copied(node: Any, bound: Mapping[str, str]) -> Any:
        if isinstance(node, list):
            return [copied(item, bound) for item in node]
        if not isinstance(node, ast.AST):
            return node
        if isinstance(node, ast.Name) and node.id in bound:
            return ast.Name(bound[node.id], ast.Load())
        if isinstance(node, ast.expr) and (text := visit(node, bound)) is not None:
            return parse(text)
        if isinstance(node, _LOOPS):
            return loop(node, dict(bound))
        if isinstance(node, ast.Call):
            kept = node.args[:1] if called(node) == "can" else []
            return ast.Call(node.func, kept + copied(node.args[len(kept) :], bound), node.keywords)
        return type(node)(**{name: copied(value, bound) for name, value in ast.iter_fields(node)})

    def loop(node: ast.ListComp | ast.GeneratorExp, bound: dict[str, str]) -> ast.expr:
        clauses = []
        for clause in node.generators:
            items = copied(clause.iter, bound)
            if isinstance(clause.target, ast.Name):
                bound[clause.target.id] = unused(clause.target.id, avoid)
            clauses.append(
                ast.comprehension(copied(clause.target, bound), items, copied(clause.ifs, bound), 0)
            )
        return type(node)(copied(node.elt, bound), clauses)

    tree = source if isinstance(source, ast.expr) else parse(source)
    return ast.unparse(copied(tree, bound or {}))


def unused(name: str, taken: Collection[str], joint: str = "_") -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}{joint}{number}"
    return candidate


def substitute(source: object, names: Mapping[str, str]) -> str:
    names = {name: text for name, text in names.items() if name != text}
    avoid = set().union(*map(mentions, names.values()))
    if avoid:
        avoid |= mentions(ast.unparse(source) if isinstance(source, ast.expr) else source) - {
            *_bound_in(source)
        }
    return rewrite(source, lambda node, _: names.get(node.id) if isinstance(node, ast.Name) else None, avoid)


def _bound_in(source: object) -> Iterable[str]:
    tree = source if isinstance(source, ast.expr) else parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.comprehension) and isinstance(node.target, ast.Name):
            yield node.target.id


def inlined(text: object, helpers: Mapping[str, Any], hidden: Collection[str] = ()) -> str:
    """With each helper's body in its place. `hidden` are names that mean something else here."""
    bodies = tuple(
        (str(name), tuple(map(str, each["of"])), str(each["is"])) for name, each in helpers.items()
    )
    return _inlined(str(text), bodies, frozenset(hidden))


@lru_cache(maxsize=512)
def _inlined(text: str, bodies: tuple[tuple[str, tuple[str, ...], str], ...], hidden: frozenset[str]) -> str:
    helpers = {name: (parameters, body) for name, parameters, body in bodies}
    budget = [200]

    def expand(source: object, within: tuple[str, ...], bound: Mapping[str, str] | None) -> str:
        def visit(node: ast.expr, bound: Mapping[str, str]) -> str | None:
            name = called(node) or (node.id if isinstance(node, ast.Name) else "")
            arguments = node.args if isinstance(node, ast.Call) else []
            if name not in helpers or name in within or len(helpers[name][0]) != len(arguments):
                return None
            budget[0] -= 1
            if budget[0] < 0:
                raise Unfit("This rule rests on too many of the game's helpers to be spelt out.")
            parameters, body = helpers[name]
            body = expand(body, (*within, name), {each: each for each in parameters})
            given = [expand(argument, within, bound) for argument in arguments]
            return substitute(body, dict(zip(parameters, given, strict=True)))

        return rewrite(source, visit, (), bound)

    return expand(text, (), {name: name for name in hidden})
