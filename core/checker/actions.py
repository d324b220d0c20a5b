"""Actions, with their choices and rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from msgspec.structs import replace

from turnout.core import limits
from turnout.core.checker.conversions import as_list, converted
from turnout.core.checker.effects import checked_effects
from turnout.core.checker.expressions import checked, condition
from turnout.core.checker.names import check_name
from turnout.core.checker.scopes import Checker, Mistake, Scope
from turnout.core.checker.whereabouts import resolved, whole_zone
from turnout.core.checker.words import words_of
from turnout.core.errors import did_you_mean
from turnout.core.language import effects, tree
from turnout.core.language.effects import Effects, Words
from turnout.core.language.functions.order import IS_IN
from turnout.core.language.rulebook import Action, Choice, Rule, Way
from turnout.core.language.tree import Expr, Local
from turnout.core.language.types import BOOL, INT, SCALARS, list_of

_RESERVED_CHOICES = ("action", "seat")
_CALL_DEPTH = 60


def checked_actions(checker: Checker) -> dict[str, Action]:
    nodes = checker.book.get("actions", {})
    return {
        str(name): _action(checker.scope("actions", name, node=name), name, node)
        for name, node in nodes.items()
    }


def _action(scope: Scope, name: str, node: Mapping[str, Any]) -> Action:
    checker, choosing = scope.checker, node.get("choose", ())
    checker.count_steps(20 + 20 * len(choosing), scope)
    with checker.reporting(scope):
        check_name(name, "an action")
        for phase in node.get("phase", ()):
            if phase not in checker.phase_ids:
                raise Mistake.at(
                    phase, f"'{phase}' is not one of the phases.{did_you_mean(phase, checker.phase_ids)}"
                )
    rules = _engine_rules(scope, node)
    scope = scope.but(choice_ids=tuple(choice["id"] for choice in choosing))
    for written in choosing:
        inner = scope.inside("choose", written["id"], node=written)
        scope = scope.but(locals={**scope.locals, str(written["id"]): None})
        with checker.reporting(inner):
            choice = _choice(inner, written)
            scope = scope.binding(choice.local).but(choices=(*scope.choices, choice))
    for written in node.get("rules", ()):
        inner = scope.inside("rules", written["id"], node=written)
        with checker.reporting(inner):
            rules.append(_rule(inner, written))
    body, say = checked_effects(scope, node.get("do", ()), "do"), None
    with checker.reporting(scope):
        say = words_of(scope, node, "say")
    return Action(
        str(name),
        str(node.get("by", "current")),
        tuple(map(str, node["phase"])) if "phase" in node else None,
        tuple(_shown_where_placed(choice, body) for choice in scope.choices),
        tuple(rules),
        body,
        say,
        "asked" in node,
        site=scope.site,
        source=node,
    )


def _engine_rules(scope: Scope, node: Mapping[str, Any]) -> list[Rule]:
    def rule(id: str, test: Expr, words: str) -> Rule:
        site, steps = scope.site._replace(id=id), ceil(scope.checker.costs(test))
        return Rule(None, (Way(site, test),), False, 0, Words((words,)), steps, site=site, source={})

    rules = []
    if scope.checker.drops_out:
        rules.append(rule("out-of-the-game", tree.Call(IS_IN, type=BOOL), "You are out of the game."))
    if "asked" in node:
        with scope.checker.reporting(scope):
            if node.get("by", "current") != "current":
                raise Mistake.at(
                    node, "An action with 'asked' is for whoever is asked, so it has no 'by'.", "by"
                )
            rules.append(
                rule("not-asked", condition(scope, node["asked"]), "You have not been asked to do that.")
            )
    return rules


def _shown_where_placed(choice: Choice, body: Effects) -> Choice:
    for node in tree.walk(*body) if choice.local.type.name == "cell" else ():
        if isinstance(node, effects.Place) and tree.is_name_of(tree.unconverted(node.at), choice.local):
            choice = replace(choice, shown_in=_only_zone(node.to) or choice.shown_in)
    return choice


def _only_zone(value: Expr) -> str | None:
    zones = (value.type.item or value.type).zones or ()
    return next(iter(zones)) if len(zones) == 1 else None


def _choice(scope: Scope, node: Mapping[str, Any]) -> Choice:
    name = node["id"]
    check_name(name, "a choice")
    if name in _RESERVED_CHOICES:
        raise Mistake.at(name, f"A move uses '{name}' itself, so a choice needs another name.")
    if len(scope.choices) == limits.CHOICES:
        raise Mistake.at(name, f"An action may have {limits.CHOICES} choices at most.")
    offered, sizes = _offered(scope, node), None
    local = Local(str(name), type=offered.type.element.maybe("when" in node))
    if "at_least" in node or "at_most" in node:
        fewest = checked(scope, node.get("at_least", "1"), INT, "'at_least'")
        most = checked(scope, node.get("at_most", str(limits.LIST_ITEMS)), INT, "'at_most'")
        # A set is usually far smaller than what it is chosen from, so unless told, its loops pay as they go.
        size = (
            min(offered.size, max(most.constant, 0))
            if "at_most" in node and most.is_constant
            else limits.LIST_ITEMS
        )
        sizes, local = (fewest, most), Local(str(name), type=offered.type, size=size)
    when = condition(scope, node["when"]) if "when" in node else None
    inner, part_of = resolved(offered)
    asked_of = part_of(inner.arguments[0]) if isinstance(inner, tree.Call) and inner.arguments else None
    is_turning = isinstance(inner, tree.Call) and inner.function.name == "rotations" and not sizes
    is_a_place = asked_of is not None and offered.type.element.name in ("cell", "int") and not is_turning
    return Choice(
        local,
        offered,
        sizes,
        when,
        words_of(scope, node, "else"),
        bool(node.get("secret")),
        whole_zone(offered),
        asked_of if is_turning else None,
        _only_zone(asked_of if asked_of and is_a_place and _is_a_zone(asked_of) else offered),
        ceil(scope.checker.costs(offered, when, *(sizes or ()))),
        site=scope.site._replace(id=f"choose-{name}"),
        source=node,
    )


def _is_a_zone(value: Expr) -> bool:
    return tree.unconverted(value).type.is_zone


def _offered(scope: Scope, node: Mapping[str, Any]) -> Expr:
    try:
        offered = as_list(scope, checked(scope, node["from"]))
    except Mistake as mistake:
        raise (
            mistake if mistake.position or not mistake.message else Mistake.at(node["from"], mistake.message)
        ) from None
    element = offered.type.element
    if element.name not in SCALARS:
        message = f"A choice is of pieces, cells, seats, numbers, words or flags; this is {offered.type}."
        raise Mistake.at(node["from"], message)
    return converted("present", offered, list_of(element.surely())) if element.optional else offered


def _rule(scope: Scope, node: Mapping[str, Any]) -> Rule:
    checker, if_able = scope.checker, "if_able" in node
    checker.count_steps(10, scope)
    if if_able and "require" in node:
        raise Mistake.at(node, "A rule has 'require' or 'if_able', not both.", "if_able")
    written = [(scope, node[key]) for key in ("require", "if_able") if key in node]
    written += [
        (scope.inside("any_of", way["id"], node=way), way["require"]) for way in node.get("any_of", ())
    ]
    if not written and "any_of" not in node:
        raise Mistake("A rule needs 'require', 'any_of' or 'if_able'.")
    ways: list[Way] = []
    for inner, text in written:
        with checker.reporting(inner):
            ways.append(Way(inner.site, condition(inner, text)))
    when = condition(scope, node["when"]) if "when" in node else None
    if "per" in node and not if_able:
        raise Mistake.at(node, "'per' goes with 'if_able'.", "per")
    if "per" in node and node["per"] not in scope.choice_ids:
        advice = did_you_mean(node["per"], scope.choice_ids)
        raise Mistake.at(node["per"], f"'{node['per']}' is not a choice of this action.{advice}")
    used = checker.reads(when, *ways).locals
    return Rule(
        when,
        tuple(ways),
        if_able,
        max((made for made, choice in enumerate(scope.choices, 1) if choice.local in used), default=0),
        words_of(scope, node, "else"),
        ceil(checker.costs(when, *ways)),
        scope.locals[node["per"]] if "per" in node else None,
        site=scope.site,
        source=node,
    )


def in_order_of_asking(checker: Checker, actions: Mapping[str, Action]) -> list[Action]:
    """Each action after those that its choices and rules ask about. None may come back to itself."""
    asks = {name: checker.reads(*conditions_of(action)).actions for name, action in actions.items()}
    order: dict[str, Action] = {}
    for _ in range(_CALL_DEPTH):
        order |= {name: action for name, action in actions.items() if asks[name] <= order.keys()}
    stuck = [action for name, action in actions.items() if name not in order]
    for action in stuck:
        reached = set(asks[action.name])
        for _ in stuck[:_CALL_DEPTH]:
            reached = reached.union(*(asks[name] for name in reached))
        if action.name in reached:
            message = "Its choices or rules use can() in a way that comes back to this same action."
            checker.report(action.site, Mistake(message))
    if stuck and not checker.problems:
        checker.report(
            stuck[0].site, Mistake(f"Actions may ask about one another {_CALL_DEPTH} deep at most.")
        )
    return list(order.values())


def conditions_of(action: Action) -> Sequence[Expr]:
    """All that settles which of its moves are legal."""
    offers = [part for c in action.choices for part in (c.offered, c.when, *(c.sizes or ()))]
    tests = [part for rule in action.rules for part in (rule.when, *(way.test for way in rule.ways))]
    return [part for part in (*offers, *tests) if part is not None]
