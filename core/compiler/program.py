"""The compiler's front door: a merged rulebook in, a checked unit of functions out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from turnout.core.compiler.actions import compile_actions
from turnout.core.compiler.deck import expand_deck
from turnout.core.compiler.declarations import declare_holders, declare_options, define_derived_vars
from turnout.core.compiler.effects import compile_effects
from turnout.core.compiler.expressions import evaluate
from turnout.core.compiler.flow import Flow
from turnout.core.compiler.legality import define_legality
from turnout.core.compiler.seating import declare_seating
from turnout.core.compiler.unit import Mistake, Mode, Unit
from turnout.core.errors import Problem, RulebookError
from turnout.core.language.deck import Deck
from turnout.core.nodes import position_of

if TYPE_CHECKING:
    from turnout.core.plugins import Extension

_CALL_DEPTH = 60


def compile_rulebook(
    book: dict[str, Any],
    options: Mapping[str, Any],
    extensions: Mapping[str, Extension],
    mode: Mode = "plain",
    deck: Deck | None = None,
    known_problems: Iterable[Problem] = (),
    written_by: Callable[[str], str | None] | None = None,
) -> Unit:
    """Raises RulebookError with every problem found, or SetupError for the options."""
    unit = Unit(book, mode)
    unit.extensions = dict(extensions)
    unit.written_by = written_by or unit.written_by
    unit.problems += known_problems
    try:
        declare_options(unit, options)
        try:
            unit.deck = deck or expand_deck(book.get("deck", {}), unit.options)
        except RulebookError as error:
            unit.problems += error.problems
            unit.stop_on_problems()
        declare_holders(unit)
        declare_seating(unit)
        define_derived_vars(unit)
        compile_actions(unit)
        define_legality(unit)
        Flow(unit).define()
        if mode == "plain":
            watched = [*unit.layout.watched]
            _check_the_unused(unit)
            unit.layout.watched[:] = watched
            _check_calls(unit)
    except RecursionError:
        unit.problems.append(Problem.at(position_of(book), "These rules are nested too deeply."))
    unit.stop_on_problems()
    return unit


def _check_the_unused(unit: Unit) -> None:
    """A helper or routine with parameters is checked where it is used, since that decides their types."""
    for name, helper in unit.book.get("define", {}).items():
        scope = unit.scope("define", name, node=name)
        if not helper.get("of") and name not in unit.broken and name not in unit.expanded:
            with unit.reporting(scope):
                evaluate(scope, name)
    for name, routine in unit.book.get("routines", {}).items():
        if not routine.get("of") and name not in unit.expanded:
            compile_effects(unit.scope("routines", name, node=name).but(within=(name,)), routine["do"], "do")
    for name, zone in unit.book.get("zones", {}).items():
        if name not in unit.expanded:
            compile_effects(
                unit.scope("zones", name, node=name).but(within=(name,)),
                zone.get("when_empty", ()),
                "when_empty",
            )


def _check_calls(unit: Unit) -> None:
    """Refuses an action whose rules ask whether it is open, and calls nested past all reason."""
    heights: dict[str, int] = {}

    def height(name: str, callers: tuple[str, ...]) -> int:
        if name in callers:
            raise Mistake("Its choices or rules use can() in a way that comes back to this same action.")
        if name not in heights and len(callers) <= _CALL_DEPTH:
            used = unit.functions[name].names & unit.functions.keys()
            heights[name] = 1 + max((height(callee, (*callers, name)) for callee in sorted(used)), default=0)
        if len(callers) + heights.get(name, 0) > _CALL_DEPTH:
            raise Mistake(f"Helpers may use one another {_CALL_DEPTH} deep at most.")
        return heights[name]

    for action in unit.actions.values():
        with unit.reporting(unit.scope().but(site=action.site)):
            height(f"can{action.index}", ())
    if not unit.problems and len(unit.functions) > _CALL_DEPTH:
        with unit.reporting(unit.scope()):
            for name in unit.functions:
                height(name, ())
