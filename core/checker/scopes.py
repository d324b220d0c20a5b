"""One run of the checker: what has been declared, where a rule stands, and the problems found."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from turnout.core import limits
from turnout.core.checker.costs import Costs
from turnout.core.errors import Problem, RulebookError
from turnout.core.language.deck import Deck
from turnout.core.language.reads import Reader
from turnout.core.language.rulebook import Choice, DeclaredVar, DeclaredZone, Routine
from turnout.core.language.tree import Helper, Local, Option, Site
from turnout.core.language.types import Type
from turnout.core.nodes import Position, position_of

FORMAT = 2  # of stored rules
NO_DECK = Deck(("",), ("",), (0,), ("",), {}, {}, "piece")


class Mistake(Exception):
    """Something wrong in a rule. Without a position, it belongs to whatever is being checked."""

    def __init__(self, message: str, position: Position | None = None, width: int = 1) -> None:
        self.message, self.position, self.width = message, position, width

    @classmethod
    def at(cls, node: object, message: str, key: str | None = None) -> Mistake:
        return cls(message, position_of(node, key), len(node) if isinstance(node, str) else 1)


class AlreadyReported(Mistake):
    """A use of something whose own problem has been reported, or whose type is not known."""


class PluginSignature(Protocol):
    takes: tuple[Type, ...]
    gives: Type | None


class Scope(Struct, frozen=True):
    """Where an expression or effect stands. A local that is None has no type to check against."""

    checker: Checker
    site: Site
    locals: Mapping[str, Local | None] = {}
    has_table: bool = True  # false before there is a game to look at
    may_use_chance: bool = False
    depth: int = 0
    within: tuple[str, ...] = ()  # the helpers, routines and refills being checked
    choice_ids: tuple[str, ...] = ()  # all of the action's
    choices: tuple[Choice, ...] = ()  # those made so far
    lets: Mapping[str, bool] = {}  # those of outer lists, each with whether a loop has begun since
    laying_out: bool = False  # the effects at hand belong to nobody's turn

    def but(self, **changes: Any) -> Scope:
        return replace(self, **changes)

    def binding(self, *locals_: Local) -> Scope:
        return self.but(locals={**self.locals, **{local.name: local for local in locals_}})

    def inside(self, *steps: str, node: object) -> Scope:
        """The scope of a named thing, `steps` further down the path."""
        path = ".".join(filter(None, (self.site.path, *steps)))
        return self.but(site=Site(str(steps[-1]), path, position_of(node)))


class Checker:
    def __init__(self, book: Mapping[str, Any], format: int = FORMAT) -> None:
        self.book, self.format = book, format
        self.deck = NO_DECK
        self.options: dict[str, Option] = {}
        self.zones: dict[str, DeclaredZone] = {}
        self.rows: dict[str, tuple[str, ...]] = {}
        self.vars: dict[str, DeclaredVar] = {}
        self.words: set[str] = set()  # what may be written without quotes
        self.broken: set[str] = set()  # names whose declarations failed
        self.extensions: Mapping[str, PluginSignature] = {}
        self.checked_helpers: dict[tuple[Any, ...], tuple[Helper, int]] = {}  # each with its depth
        self.helpers: dict[str, Helper] = {}
        self.routines: dict[str, Routine] = {}
        self.used: set[str] = set()  # helpers and routines that have been checked in use
        self.tracks_pieces = False
        self.authored_zones: dict[str, None] = {}
        self.ordered = self.drops_out = (
            False  # whether any effect changes the order of play, or puts a seat out
        )
        self.direction: str | None = None
        self.reads, self.costs = Reader(), Costs()
        self.problems: list[Problem] = []
        self._steps = 0

    @property
    def is_strict(self) -> bool:
        """Stored games open under the rules that they were played by, even if those are now refused."""
        return self.format >= 2

    @property
    def max_players(self) -> int:
        return int(self.book["players"]["max"]) if "players" in self.book else limits.PLAYERS

    @property
    def phase_ids(self) -> list[str]:
        return [str(phase["id"]) for phase in self.book.get("phases", ())]

    def scope(self, *steps: str, node: object = None) -> Scope:
        top = Scope(self, Site("", "", position_of(self.book)))
        return top.inside(*steps, node=node) if steps else top

    def count_steps(self, steps: int, scope: Scope) -> None:
        self._steps += steps
        if self._steps > limits.COMPILED_STEPS:
            size = f"more than {limits.COMPILED_STEPS:,} steps, counting each use of a routine"
            message = f"These rules are too large: {size}."
            raise RulebookError([*self.problems, Problem.at(scope.site.position, message)])

    def report(self, site: Site, mistake: Mistake) -> None:
        if not isinstance(mistake, AlreadyReported):
            self.problems.append(problem_at(site, mistake))
        if len(self.problems) >= limits.PROBLEMS:
            self.stop_on_problems()

    @contextmanager
    def reporting(self, scope: Scope) -> Iterator[None]:
        """Notes a mistake and carries on, so that one run finds them all."""
        try:
            yield
        except Mistake as mistake:
            self.report(scope.site, mistake)

    def stop_on_problems(self) -> None:
        if self.problems:
            raise RulebookError(sorted(self.problems, key=lambda p: (p.source, p.line, p.column)))


def problem_at(site: Site, mistake: Mistake) -> Problem:
    position = mistake.position if mistake.position and mistake.position.source.text else None
    lead = "" if position or site.position.source.text else f"{site.path}: "
    return Problem.at(position or site.position, lead + mistake.message, mistake.width)
