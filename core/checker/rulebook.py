"""The checker's front door: a merged rulebook in, a checked one out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import ceil
from typing import Any

from msgspec.structs import replace

from turnout.core.checker.actions import checked_actions, in_order_of_asking
from turnout.core.checker.conversions import convert, list_of_one
from turnout.core.checker.deck import Evaluator, expand_deck
from turnout.core.checker.declarations import check_derived_vars, declare_holders
from turnout.core.checker.effects import checked_effects
from turnout.core.checker.effects.control import routine_body
from turnout.core.checker.effects.pieces import when_empty
from turnout.core.checker.expressions import checked, condition
from turnout.core.checker.options import declare_options
from turnout.core.checker.parsing import Written
from turnout.core.checker.scopes import FORMAT, Checker, Mistake, PluginSignature, Scope
from turnout.core.checker.seating import checked_match, checked_seating, declare_order
from turnout.core.checker.secrecy import with_secrets_kept
from turnout.core.checker.untyped import check_names
from turnout.core.errors import Problem, RulebookError, did_you_mean
from turnout.core.language.deck import Deck
from turnout.core.language.effects import Effects
from turnout.core.language.rulebook import Ending, Phase, Rulebook, Scoring, TieBreak, Trigger
from turnout.core.language.tree import Expr
from turnout.core.language.types import INT, SEAT, list_of
from turnout.core.nodes import position_of

Source = Mapping[str, Any]


def check_rulebook(
    book: Source,
    options: Mapping[str, Any],
    extensions: Mapping[str, PluginSignature],
    evaluator: Evaluator,
    known_problems: Iterable[Problem] = (),
    format: int = FORMAT,
) -> Rulebook:
    """Raises RulebookError with every problem found, or SetupError for the options."""
    checker = Checker(book, format)
    checker.extensions = extensions
    checker.problems += known_problems
    try:
        checker.deck = _deck(checker, options, evaluator)
        checker.costs.kinds = len(checker.deck.kinds)
        rulebook = _rulebook(checker)
        _check_the_unused(checker)
        actions = in_order_of_asking(checker, rulebook.actions)
        checker.stop_on_problems()
        rulebook = with_secrets_kept(checker, rulebook, actions)
    except RecursionError:
        checker.problems.append(Problem.at(position_of(book), "These rules are nested too deeply."))
    checker.stop_on_problems()
    return rulebook


def options_and_deck(
    book: Source, options: Mapping[str, Any], evaluator: Evaluator
) -> tuple[dict[str, Any], Deck]:
    """The options' values and the deck that they give, without checking the rest."""
    checker = Checker(book)
    deck = _deck(checker, options, evaluator)
    checker.stop_on_problems()
    return {name: option.constant for name, option in checker.options.items()}, deck


def _deck(checker: Checker, options: Mapping[str, Any], evaluator: Evaluator) -> Deck:
    declare_options(checker, options)
    try:
        return expand_deck(checker.book.get("deck", {}), checker.options, evaluator, checker.format)
    except RulebookError as error:
        checker.problems += error.problems
        checker.stop_on_problems()
        raise


def _rulebook(checker: Checker) -> Rulebook:
    book, top, costs = checker.book, checker.scope(), checker.costs
    declare_holders(checker)
    declare_order(checker)
    vars_, actions = check_derived_vars(checker), checked_actions(checker)
    setup, start, turn, after_turn = (
        _effects(top, book, key) for key in ("setup", "start", "turn", "after_turn")
    )
    phases = tuple(_phase(scope, node) for scope, node in _each(checker, "phases"))
    triggers = tuple(_trigger(scope, node) for scope, node in _each(checker, "triggers"))
    endings = tuple(_ending(scope, node) for scope, node in _each(checker, "endings"))
    seating, scoring = checked_seating(checker), _scoring(checker)
    authored = tuple(checker.authored_zones)
    dearest_action = max((costs(*action.effects) for action in actions.values()), default=0)
    dearest_phase = max(map(costs, phases), default=0)
    return Rulebook(
        id=str(book["id"]),
        source=book,
        format=checker.format,
        min_players=int(book["players"]["min"]),
        max_players=checker.max_players,
        teams=book.get("teams"),
        deck=checker.deck,
        options=checker.options,
        zones={name: replace(zone, when_empty=when_empty(top, zone)) for name, zone in checker.zones.items()},
        rows=checker.rows,
        vars=vars_,
        helpers=checker.helpers,
        routines=checker.routines,
        actions=actions,
        setup=setup,
        start=start,
        turn=turn,
        after_turn=after_turn,
        seating=seating,
        match=checked_match(checker),
        phases=phases,
        triggers=triggers,
        endings=endings,
        scoring=scoring,
        tracks_pieces=checker.tracks_pieces,
        authored_zones=authored,
        move_steps=ceil(max(costs(*setup), costs(*start), dearest_action + costs(*triggers))),
        round_steps=ceil(
            2 * dearest_phase
            + costs(*turn, *after_turn, seating.next_player, *(ending.when for ending in endings))
            + costs(*(phase.when for phase in phases), *(var.start for var in vars_.values() if var.resets))
            + 20
        ),
    )


def _each(checker: Checker, section: str) -> Iterator[tuple[Scope, Source]]:
    return ((checker.scope(section, node["id"], node=node), node) for node in checker.book.get(section, ()))


def _effects(scope: Scope, node: Source, key: str) -> Effects:
    return checked_effects(scope.but(laying_out=key in ("setup", "start", "finish")), node.get(key, ()), key)


def _condition(scope: Scope, node: Source, key: str) -> Expr | None:
    with scope.checker.reporting(scope):
        return condition(scope, node[key]) if key in node else None
    return None


def _phase(scope: Scope, node: Source) -> Phase:
    when, until = _condition(scope, node, "when"), _condition(scope, node, "until")
    start, turn, after_turn, finish = (
        _effects(scope, node, key) for key in ("start", "turn", "after_turn", "finish")
    )
    return Phase(
        bool(node.get("simultaneous")),
        when,
        until,
        start,
        turn,
        after_turn,
        finish,
        site=scope.site,
        source=node,
    )


def _trigger(scope: Scope, node: Source) -> Trigger:
    actions = scope.checker.book.get("actions", {})
    for name in node.get("after", ()):
        if name not in actions:
            scope.checker.report(
                scope.site, Mistake.at(name, f"'{name}' is not an action.{did_you_mean(name, actions)}")
            )
    after = tuple(map(str, node.get("after", ())))
    return Trigger(
        after, _condition(scope, node, "when"), _effects(scope, node, "do"), site=scope.site, source=node
    )


def _ending(scope: Scope, node: Source) -> Ending:
    when, after_turn = _condition(scope, node, "when"), node.get("checked") == "after_turn"
    return Ending(
        when, after_turn, _effects(scope, node, "do"), _winners(scope, node), site=scope.site, source=node
    )


def _winners(scope: Scope, node: Source) -> Expr | None:
    if "winners" in node:
        with scope.checker.reporting(scope):
            value = checked(scope, node["winners"])
            if value.type.name in ("seat", "int", "none"):
                return list_of_one(convert(scope, value, SEAT.maybe()))
            return checked(scope, node["winners"], list_of(SEAT.maybe()), "'winners'")
    return None


def _scoring(checker: Checker) -> Scoring:
    node = checker.book.get("scoring", {})
    scope, ties = checker.scope("scoring", node=node), []
    score = _rank(scope, node["score"], False) if "score" in node else None
    if "hint" in node:  # only bots read it, but a mistake in it is the author's to hear of
        _rank(scope, node["hint"], False)
    for tie in node.get("ties", ()):
        inner = scope.inside("ties", tie["id"], node=tie)
        if key := _rank(inner, tie.get("lowest", tie.get("highest")), True):
            ties.append(TieBreak(key, "lowest" in tie, site=inner.site, source=tie))
    return Scoring(
        score, node.get("wins") == "lowest", tuple(ties), _winners(scope, node), site=scope.site, source=node
    )


def _rank(scope: Scope, text: Any, may_be_a_seat: bool) -> Expr | None:
    with scope.checker.reporting(scope):
        value = checked(scope, text)
        try:
            return value if may_be_a_seat and value.type == SEAT else convert(scope, value, INT, "A score")
        except Mistake as mistake:
            raise Mistake.at(text, mistake.message) from None
    return None


def _check_the_unused(checker: Checker) -> None:
    """Only a use gives parameters their types, so without one just the names can be checked."""
    for name, helper in checker.book.get("define", {}).items():
        scope, parameters = checker.scope("define", name, node=name), helper.get("of", ())
        if name not in checker.broken and name not in checker.used:
            with checker.reporting(scope):
                if not parameters:
                    checked(scope, name)
                elif checker.is_strict:
                    written = Written(helper["is"])
                    check_names(
                        written, written.parse(), scope.but(locals=dict.fromkeys(parameters), within=(name,))
                    )
    for name, routine in checker.book.get("routines", {}).items():
        scope, parameters = checker.scope("routines", name, node=name), routine.get("of", ())
        if f"routines.{name}" not in checker.used and (checker.is_strict or not parameters):
            with checker.reporting(scope):
                routine_body(scope, name, dict.fromkeys(map(str, parameters)))
