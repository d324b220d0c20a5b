"""How a function is registered and called. Its usage and docstring are its entry in the manual."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import Expression, Iteration
from turnout.core.compiler.names import need_table
from turnout.core.compiler.unit import Mistake, Secret, Value
from turnout.core.compiler.values import described
from turnout.core.errors import nearest
from turnout.core.language.types import Type

_PYTHON_HABITS = {"len": "count", "range": "numbers", "set": "unique", "index": "position"}


class Call:
    """A use of a function, whose arguments are compiled as they are asked for."""

    def __init__(self, expression: Expression, name: str, nodes: list[ast.expr]) -> None:
        self.expression, self.name, self.nodes = expression, name, nodes
        self.scope, self.unit = expression.scope, expression.unit

    def value(self, index: int) -> Value:
        return self.expression.value(self.nodes[index])

    def typed(self, index: int, wanted: Type) -> ast.expr:
        return self.expression.typed(self.nodes[index], wanted, f"Here {self.name}").code

    def items(self, index: int = 0) -> Value:
        return self.expression.typed_list(self.nodes[index])

    def each(self) -> Iteration:
        return self.expression.iteration(self.nodes[0])

    @property
    def has_for(self) -> bool:
        return isinstance(self.nodes[0], ast.GeneratorExp | ast.ListComp)

    def grid(self) -> Value:
        grid = self.value(0)
        if not grid.type.is_grid:
            raise self.expression.placed(
                Mistake(f"{self.name} takes a grid, but {described(grid)}."), self.nodes[0]
            )
        return grid

    def search(self, each: Iteration, template: str, step: str, **holes: Any) -> ast.expr:
        """A function of `template`, where EACH runs `step` on every RESULT, and A and B are free locals."""
        holes |= {"A": self.unit.fresh(), "B": self.unit.fresh(), "C": self.unit.fresh()}
        holes |= {"ITEM": each.item.code, "RESULT": each.result.code}
        return self.unit.outline(py.block(template, EACH=each.around(py.block(step, **holes)), **holes))


class Function(NamedTuple):
    usages: tuple[str, ...]
    about: str
    compile: Callable[[Call], Value]

    @property
    def arities(self) -> set[int]:
        return {usage.count(",") + 1 for usage in self.usages}


FUNCTIONS: dict[str, Function] = {}


def function(*usages: str) -> Callable[[Callable[[Call], Value]], Callable[[Call], Value]]:
    def register(compile: Callable[[Call], Value]) -> Callable[[Call], Value]:
        FUNCTIONS[usages[0].partition("(")[0]] = Function(
            usages, " ".join((compile.__doc__ or "").split()), compile
        )
        return compile

    return register


def call_function(expression: Expression, name: str, node: ast.Call) -> Value:
    call = Call(expression, name, node.args)
    if (extension := call.unit.extensions.get(name)) and extension.gives is not None:
        return Value(call_extension(call), extension.gives)
    known = FUNCTIONS.get(name.lower())
    if known is None:
        names = [*FUNCTIONS, *call.unit.book.get("define", ()), *call.unit.extensions]
        close = [_PYTHON_HABITS[name]] if name in _PYTHON_HABITS else nearest(name, names)
        advice = f" Did you mean '{close[0]}'?" if close else ""
        raise expression.placed(
            Mistake(f"There is no function or helper called '{name}'.{advice}"), node.func
        )
    if len(node.args) not in known.arities:
        raise Mistake(f"{name} is used like this: {' or '.join(known.usages)}.")
    return known.compile(call)


def call_extension(call: Call) -> ast.expr:
    """A plugin's function or effect. It may look at anything, so what it gives is a secret."""
    extension = call.unit.extensions[call.name]
    need_table(call.scope, call.name)
    if len(call.nodes) != len(extension.takes):
        raise Mistake(
            f"{call.name} is used like this: {call.name}({', '.join(t.spelling for t in extension.takes)})."
        )
    arguments = [call.typed(index, type) for index, type in enumerate(extension.takes)]
    code = call.unit.call(extension.invoke, py.expr("TABLE(S)"), *arguments, weight=200)
    return py.noted(code, secret=Secret())
