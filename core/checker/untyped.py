"""What can be checked of an expression whose types are not known: that all its names exist."""

from __future__ import annotations

import ast

from turnout.core.checker import names
from turnout.core.checker.parsing import Written, plain_name
from turnout.core.checker.scopes import Mistake, Scope
from turnout.core.errors import did_you_mean
from turnout.core.language.functions import FUNCTIONS


def check_names(written: Written, root: ast.expr, scope: Scope) -> None:
    checker = scope.checker
    functions = [*FUNCTIONS, *checker.book.get("define", ()), *checker.extensions]
    attributes = [*checker.deck.attributes, *checker.zones, *checker.rows, *checker.vars, *checker.broken]
    attributes += ["kind", "x", "y", *names.SEAT_ATTRIBUTES]
    loops = [node.target for node in ast.walk(root) if isinstance(node, ast.comprehension)]
    bound = {plain_name(target.id): None for target in loops if isinstance(target, ast.Name)}
    scope = scope.but(locals={**scope.locals, **bound})
    waiting: list[ast.AST] = [root]
    while waiting:
        node, mistake = waiting.pop(), None
        below = list(ast.iter_child_nodes(node))
        match node:
            case ast.BinOp() if names.is_a_word(scope, written.quote(node)):
                below = []
            case ast.Call(ast.Name(identifier)):
                name = plain_name(identifier)
                below = list(node.args[name.lower() == "can" :])
                if name not in functions and name.lower() not in FUNCTIONS:
                    mistake = Mistake(
                        f"There is no function or helper called '{name}'.{did_you_mean(name, functions)}"
                    )
                    node = node.func
            case ast.Name() if not names.is_known(scope, plain_name(node.id)):
                mistake = names.unknown_name(scope, plain_name(node.id))
            case ast.Attribute() if (name := plain_name(node.attr)) not in attributes:
                if getattr(node.value, "id", "") != "table":
                    mistake = Mistake(f"Nothing in this game has a '{name}'.{did_you_mean(name, attributes)}")
        if mistake and isinstance(node, ast.expr):
            raise written.mistake(mistake.message, *written.bounds(node))
        waiting += reversed(below)
