"""One compilation: the names in reach, the functions made so far and the problems found."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.errors import Problem, RulebookError
from turnout.core.language.deck import Deck
from turnout.core.language.types import Type
from turnout.core.nodes import Position, position_of
from turnout.core.runtime.layout import Holder, Layout, Zone
from turnout.core.runtime.routes import Lanes

if TYPE_CHECKING:
    from turnout.core.compiler.actions import Action
    from turnout.core.plugins import Extension

Mode = Literal["plain", "narrating", "tracing"]
NO_DECK = Deck(("",), ("",), (0,), ("",), {}, {}, "piece")


class Mistake(Exception):
    """Something wrong in a rule. Without a position, it belongs to whatever is being compiled."""

    def __init__(self, message: str, position: Position | None = None, width: int = 1) -> None:
        self.message, self.position, self.width = message, position, width

    @classmethod
    def at(cls, node: object, message: str, key: str | None = None) -> Mistake:
        return cls(message, position_of(node, key), len(node) if isinstance(node, str) else 1)


class AlreadyReported(Mistake):
    """A use of something whose own problem has been reported."""


class Site(NamedTuple):
    """The rule that a piece of code came from."""

    id: str
    path: str
    position: Position


class Secret(NamedTuple):
    """Hidden state that some code reads: a zone or var and its owner, or a choice of the move."""

    holder: Holder | None = None
    owner: ast.expr | None = None
    choice: str | None = None


class Origin(NamedTuple):
    """Where a piece lies, so that an effect need not be told. `place` is an index or a cell."""

    zone: Value
    place: ast.expr | None = None
    by_end: bool = False  # it is whichever piece is on top (-1) or at the bottom (0)


@dataclass(frozen=True)
class Value:
    """A compiled expression, and what is known about it."""

    code: ast.expr
    type: Type
    size: int = limits.LIST_ITEMS  # the most items that a list can have
    distinct: bool = False  # no item of the list comes twice
    key: ast.expr | None = None  # a number that settles the list, where there are few different ones
    zone: Zone | None = None  # the zone that it is, or whose places it lists
    owner: ast.expr | None = None
    origin: Origin | None = None
    choice: str | None = None
    rotations_of: ast.expr | None = None  # the piece, if this is one or more of its rotations
    every_rotation: bool = False  # it is all of them, in order
    written: str = ""

    @property
    def is_constant(self) -> bool:
        return isinstance(self.code, ast.Constant)

    @property
    def constant(self) -> Any:
        return self.code.value if isinstance(self.code, ast.Constant) else None

    def but(self, **changes: Any) -> Value:
        twin = Value.__new__(Value)
        twin.__dict__.update(self.__dict__, **changes)
        if "code" in changes:
            twin.__dict__.update(key=None, every_rotation=False)
        return twin


@dataclass(frozen=True)
class Scope:
    """Where an expression or effect stands."""

    unit: Unit
    site: Site
    locals: dict[str, Value] = field(default_factory=dict)
    has_table: bool = True  # false before there is a game to look at
    may_use_chance: bool = False
    depth: int = 0
    within: tuple[str, ...] = ()  # the helpers and routines being expanded
    action: Action | None = None

    def but(self, **changes: Any) -> Scope:
        return replace(self, **changes)

    def binding(self, values: dict[str, Value]) -> Scope:
        return self.but(locals={**self.locals, **values})

    def inside(self, *steps: str, node: object) -> Scope:
        """The scope of a named thing, `steps` further down the path."""
        path = ".".join(filter(None, (self.site.path, *steps)))
        return self.but(site=Site(str(steps[-1]), path, position_of(node)))


@dataclass
class Function:
    parameters: list[str]
    body: py.Block
    query: bool  # changes nothing, so work may be moved out of its loops
    known: dict[str, Any] = field(default_factory=dict)  # locals that are constants in this function
    in_locals: dict[int, str] = field(default_factory=dict)  # slots that it alone uses, and sets first

    @cached_property
    def names(self) -> set[str]:
        return py.names_in(*self.body)


class Unit:
    def __init__(self, book: dict[str, Any], mode: Mode = "plain") -> None:
        self.book = book
        self.mode = mode
        self.deck = NO_DECK
        self.layout = Layout()
        self.options: dict[str, Value] = {}
        self.words: set[str] = set()  # what may be written without quotes
        self.broken: set[str] = set()  # names whose declarations failed
        self.actions: dict[str, Action] = {}
        self.extensions: dict[str, Extension] = {}
        self.functions: dict[str, Function] = {}
        self.helpers: dict[tuple[Any, ...], Value] = {}
        self.tables: dict[str, tuple[Any, ...]] = {}
        self.names_next_seat = self.drops_out = False  # whether any effect does
        self.asks_who_played = False
        self.laying_out = False  # the effects at hand belong to nobody's turn
        self.lanes: Lanes | None = None
        self.written_by: Callable[[str], str | None] = lambda _: (
            None
        )  # the house rule behind an effect's path
        self.constants: dict[str, Any] = {}
        self.local_secrets: dict[str, list[Secret]] = {}
        self.problems: list[Problem] = []
        self.expanded: set[str] = set()  # helpers, routines and refills that have been checked in use
        self._constant_names: dict[int, str] = {}
        self._names = itertools.count(1)
        self._steps = 0

    @property
    def max_players(self) -> int:
        return int(self.book["players"]["max"]) if "players" in self.book else limits.PLAYERS

    def scope(self, *steps: str, node: object = None) -> Scope:
        top = Scope(self, Site("", "", position_of(self.book)))
        return top.inside(*steps, node=node) if steps else top

    def fresh(self, prefix: str = "v") -> ast.Name:
        """Locals start with v, functions with f and constants with k."""
        return py.name(f"{prefix}{next(self._names)}")

    def ref(self, value: Any) -> ast.Name:
        """A name by which generated code reaches one of the compiler's objects."""
        if id(value) not in self._constant_names:
            identifier = self.fresh("k").id
            self.constants[identifier] = value
            self._constant_names[id(value)] = identifier
        return py.name(self._constant_names[id(value)])

    def call(self, function: Any, *arguments: ast.expr, weight: int = 4) -> ast.expr:
        return py.noted(py.call(self.ref(function), *arguments), weight=weight)

    def define(self, name: str, parameters: list[str], body: py.Block, query: bool = False) -> None:
        self.functions[name] = Function(parameters, body, query)

    def outline(self, body: py.Block) -> ast.Call:
        """Makes statements that change nothing into a function, and returns a call of it."""
        used = py.names_in(*body)
        outer = sorted(name for name in used - py.names_set_in(*body) if name[0] == "v" or name == "me")
        function = self.fresh("f")
        self.define(function.id, ["S", *outer], body, query=True)
        return py.noted(py.call(function, py.name("S"), *map(py.name, outer)), inner=body)

    def evaluator(self, code: ast.expr, parameter: str) -> Callable[[Any], Any]:
        """For working out now, for many values of one name, code that needs only constants besides."""
        compiled = compile(ast.fix_missing_locations(ast.Expression(py.unplaced(code))), "<table>", "eval")
        constants = {"__builtins__": {}, **{n: self.constants[n] for n in py.names_in(code) - {parameter}}}
        return lambda value: eval(compiled, constants, {parameter: value})

    def slots_read(self, *roots: ast.AST) -> set[int] | None:
        """The slots that some code may look at, with all that it calls. None if there is no telling."""
        slots: set[int] = set()
        waiting, seen = list(roots), set()
        while waiting:
            for node in py.walk(waiting.pop()):
                name = getattr(node, "id", "")
                if name == "TABLE" or (hasattr(node, "can") and node.func.id not in self.functions):  # type: ignore[attr-defined]
                    return None
                if (slot := py.slot_of(node)) is not None:
                    slots.add(slot)
                elif name in self.functions and name not in seen:
                    seen.add(name)
                    waiting += self.functions[name].body
        return slots

    def count_steps(self, steps: int, scope: Scope) -> None:
        self._steps += steps
        if self._steps > limits.COMPILED_STEPS:
            size = f"more than {limits.COMPILED_STEPS:,} steps, counting each use of a helper or routine"
            message = f"These rules are too large: {size}."
            raise RulebookError([*self.problems, Problem.at(scope.site.position, message)])

    @contextmanager
    def reporting(self, scope: Scope) -> Iterator[None]:
        """Notes a mistake and carries on, so that one run finds them all."""
        try:
            yield
        except AlreadyReported:
            pass
        except Mistake as mistake:
            position = mistake.position if mistake.position and mistake.position.source.text else None
            if position is None and not scope.site.position.source.text:
                mistake.message = f"{scope.site.path}: {mistake.message}"
            self.problems.append(Problem.at(position or scope.site.position, mistake.message, mistake.width))
            if len(self.problems) >= limits.PROBLEMS:
                self.stop_on_problems()

    def stop_on_problems(self) -> None:
        if self.problems:
            raise RulebookError(sorted(self.problems, key=lambda p: (p.source, p.line, p.column)))
