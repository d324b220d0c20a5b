"""Running Python for a program: each function is made when it is first needed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from types import SimpleNamespace, TracebackType
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import Lowering
from turnout.core.compiler.flow import Flow
from turnout.core.compiler.legality import Legality
from turnout.core.compiler.module import Mode, Module, burning
from turnout.core.compiler.program import Program
from turnout.core.compiler.speech import Lowerings
from turnout.core.compiler.states import States
from turnout.core.compiler.switches import ALL, NONE, Optimisations
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.tree import Expr, Local, Site
from turnout.core.runtime.faults import Fault


class Linked:
    """A program's functions for one number of players. `table` makes what a plugin gets, from a state."""

    def __init__(
        self,
        program: Program,
        players: int,
        mode: Mode,
        table: Callable[..., Any],
        optimisations: Optimisations = ALL,
    ) -> None:
        self._unit = unit = Unit(program, players, mode, optimisations)
        unit.globals["TABLE"] = table
        lowerings = Lowerings(unit)
        Legality(lowerings)
        Flow(lowerings)
        States(lowerings.plain)
        self._ready: dict[str, Callable[..., Any]] = {}
        self._lock = threading.RLock()

    def function(self, name: str) -> Callable[..., Any]:
        if name not in self._ready:
            with self._lock:
                unit = self._unit
                unit.wanted.append(name)
                while unit.wanted:
                    if build := unit.builders.pop(unit.wanted.pop(), None):
                        build()
                unit.link()
                self._ready[name] = unit.globals[name]
        return self._ready[name]

    def body(self, name: str) -> Block:
        self.function(name)
        return self._unit.bodies[name]

    def ref(self, value: object) -> str:
        with self._lock:
            return self._unit.ref(value)

    def define(self, name: str, parameters: Sequence[str], before: Block, body: Block) -> Callable[..., Any]:
        """Adds a function, in which `before` finds the state."""
        with self._lock:
            self._unit.define(name, parameters, before + self._unit.with_zones_fetched(body), False)
            self._unit.link()
            return self._unit.globals[name]  # type: ignore[no-any-return]

    def site_of(self, traceback: TracebackType | None) -> Site | None:
        return self._unit.site_of(traceback)

    @property
    def source(self) -> str:
        """All the Python that has been made so far."""
        return "".join(self._unit.sources)


class Evaluator:
    """For expressions that need no game, as a deck's do. All that it works out shares one tank of fuel."""

    def __init__(self) -> None:
        self._state = [limits.FUEL]

    def __call__(
        self, locals_: Sequence[Local], test: Expr, values: Sequence[Expr]
    ) -> Callable[..., Sequence[Any] | None]:
        unit: Any = Module(1, NONE)
        unit.helpers, unit.rulebook = {}, SimpleNamespace(teams=None)
        plain = Lowering(unit)
        body = py.guarded(plain.test(test), [f"return {py.tuple_of(map(plain.value, values))}"])
        steps = sum(
            node.size / 3 if node.type.name == "list" else 1
            for node in tree.walk(test, *values)
            if isinstance(node, tree.Value)
        )
        unit.define("work_out", ["S", *map(unit.name, locals_)], burning(min(int(steps), 4_000) + 1) + body)
        unit.link()

        def work_out(*row: Any) -> Sequence[Any] | None:
            try:
                return unit.globals["work_out"](self._state, *row)  # type: ignore[no-any-return]
            except Fault as fault:
                raise ValueError(str(fault)) from None

        return work_out
