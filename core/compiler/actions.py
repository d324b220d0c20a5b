"""Checks an action and compiles its parts. `legality` puts them together."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.effects import compile_effects
from turnout.core.compiler.expressions import condition, evaluate
from turnout.core.compiler.names import check_name
from turnout.core.compiler.unit import Mistake, Scope, Secret, Site, Unit, Value
from turnout.core.compiler.values import as_list, linear
from turnout.core.compiler.words import blank_for, sentence, tell, trace
from turnout.core.errors import did_you_mean
from turnout.core.language.types import INT, SCALARS, Type, list_of
from turnout.core.runtime import layout, operations
from turnout.core.runtime.moves import Field, Form, form_of
from turnout.core.runtime.sentences import Blank

_RESERVED_CHOICES = ("action", "seat")


@dataclass
class Choice:
    id: str
    site: Site
    local: ast.Name
    field: Field
    offered: Value  # for a set, its items
    sizes: tuple[ast.expr, ast.expr] | None
    when: ast.expr
    words: ast.expr
    secret: bool

    @property
    def optional(self) -> bool:
        return not (isinstance(self.when, ast.Constant) and self.when.value)


@dataclass
class Rule:
    """`level` counts the choices that must be made before it can be tested."""

    site: Site
    when: ast.expr
    ways: list[tuple[Site, ast.expr]]
    if_able: bool
    level: int
    words: ast.expr
    per: ast.expr | None = None  # the choice for each value of which 'if able' is applied

    @property
    def test(self) -> ast.expr:
        return py.any_of([py.negated(self.when), *(test for _, test in self.ways)])


@dataclass
class Action:
    name: str
    index: int
    node: dict[str, Any]
    site: Site
    in_phase: ast.expr = field(default_factory=lambda: py.const(True))
    choices: list[Choice] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    effects: py.Block = field(default_factory=list)
    secret_choices: set[str] = field(default_factory=set)
    zone_of_choice: dict[str, str] = field(default_factory=dict)
    form: Form = field(init=False)

    @property
    def by(self) -> str:
        return str(self.node.get("by", "current"))

    @property
    def is_asked(self) -> bool:
        return "asked" in self.node

    @property
    def choice_ids(self) -> list[str]:
        return [choice["id"] for choice in self.node.get("choose", ())]

    def level_of(self, *codes: ast.expr) -> int:
        used = py.names_in(*codes)
        return max((n for n, choice in enumerate(self.choices, 1) if choice.local.id in used), default=0)

    def unpacking(self, move: ast.expr) -> py.Block:
        locals_ = [choice.local for choice in self.choices]
        if len(locals_) == 1:
            return [py.assign(locals_[0], py.expr("M.lead", M=move))]
        return [py.assign(py.tuple_of(locals_), py.expr("M.values", M=move))] if locals_ else []


def phase_test(unit: Unit, names: list[str]) -> ast.expr:
    ids = [phase["id"] for phase in unit.book.get("phases", ())]
    for name in names:
        if name not in ids:
            raise Mistake.at(name, f"'{name}' is not one of the phases.{did_you_mean(name, ids)}")
    return py.any_of(py.expr("P == I", P=py.slot(layout.PHASE), I=ids.index(name)) for name in names)


def compile_actions(unit: Unit) -> None:
    for index, (name, node) in enumerate(unit.book.get("actions", {}).items()):
        unit.actions[str(name)] = Action(str(name), index, node, unit.scope("actions", name, node=name).site)
    for name, node in unit.book.get("actions", {}).items():
        action = unit.actions[name]
        scope = unit.scope().but(site=action.site, action=action)
        with unit.reporting(scope):
            check_name(name, "an action")
            if "phase" in node:
                action.in_phase = phase_test(unit, node["phase"])
        broken = set(unit.broken)
        _compile_action(scope, action)
        unit.broken = broken


def _compile_action(scope: Scope, action: Action) -> None:
    unit, node = scope.unit, action.node
    unit.count_steps(20 + 20 * len(node.get("choose", ())), scope)
    if unit.drops_out:
        is_in = py.expr("not (O and me in O.out)", O=py.slot(layout.ORDER))
        action.rules.append(_engine_rule(scope, "out-of-the-game", is_in, "You are out of the game."))
    if action.is_asked:
        with unit.reporting(scope):
            if action.by != "current":
                raise Mistake.at(
                    node, "An action with 'asked' is for whoever is asked, so it has no 'by'.", "by"
                )
            is_asked = condition(scope, node["asked"])
            action.rules.append(
                _engine_rule(scope, "not-asked", is_asked, "You have not been asked to do that.")
            )
    for written in node.get("choose", ()):
        inner = scope.inside("choose", written["id"], node=written)
        try:
            with unit.reporting(inner):
                scope = scope.binding({str(written["id"]): _add_choice(inner, action, written)})
        finally:
            if written["id"] not in scope.locals:
                unit.broken.add(written["id"])
    for written in node.get("rules", ()):
        inner = scope.inside("rules", written["id"], node=written)
        with unit.reporting(inner):
            action.rules.append(_rule(inner, action, written))
    action.form = form_of(action.name, tuple(choice.field for choice in action.choices), unit.deck.kinds)
    effects = compile_effects(scope, node.get("do", ()), "do")
    with unit.reporting(scope):
        action.effects = [*_announcement(scope, action), *trace(scope), *effects]


def _engine_rule(scope: Scope, id: str, test: ast.expr, words: str) -> Rule:
    site = scope.site._replace(id=id)
    return Rule(site, py.const(True), [(site, test)], False, 0, sentence(scope, words))


def _announcement(scope: Scope, action: Action) -> py.Block:
    """Tells the narrator of the move, and who may know each choice until the effects show it to more."""
    words = sentence(scope, action.node.get("say"))
    if scope.unit.mode != "narrating":
        return []
    blanks: list[Blank | None] = []
    owners: list[ast.expr] = []
    for choice in action.choices:
        told_by = [choice.when, *filter(None, [choice.offered.rotations_of])]
        tells_of = choice.field.type.name == "piece" or choice.field.type.element.name == "piece"
        code = py.tuple_of([choice.offered.code, *told_by] if tells_of else told_by)
        blank, known_to = blank_for(scope, Value(code, choice.field.type))
        if (
            not tells_of
        ):  # that it was asked at all may tell of an earlier choice, but not of the rest of the hand
            blank, known_to = blank._replace(holders=()), []
        blanks.append(None if choice.secret or choice.id in action.secret_choices else blank)
        owners.append(py.tuple_of(known_to))
    return tell(
        scope,
        "played",
        py.name("me"),
        py.name("move"),
        scope.unit.ref(tuple(blanks)),
        py.tuple_of(owners),
        words,
    )


def _add_choice(scope: Scope, action: Action, node: dict[str, Any]) -> Value:
    unit, name = scope.unit, node["id"]
    check_name(name, "a choice")
    if name in _RESERVED_CHOICES:
        raise Mistake.at(name, f"A move uses '{name}' itself, so a choice needs another name.")
    if len(action.choices) == limits.CHOICES:
        raise Mistake.at(name, f"An action may have {limits.CHOICES} choices at most.")
    offered = _offered(scope, node)
    type, sizes = Type(offered.type.element.name), None
    if "at_least" in node or "at_most" in node:
        fewest = evaluate(scope, node.get("at_least", "1"), INT, "'at_least'")
        most = evaluate(scope, node.get("at_most", str(limits.LIST_ITEMS)), INT, "'at_most'")
        sizes = fewest.code, most.code
    when = condition(scope, node["when"]) if "when" in node else py.const(True)
    choice = Choice(
        id=str(name),
        site=scope.site._replace(id=f"choose-{name}"),
        local=unit.fresh(),
        field=Field(str(name), list_of(type) if sizes else type),
        offered=offered,
        sizes=sizes,
        when=when,
        words=sentence(scope, node.get("else")),
        secret=bool(node.get("secret")),
    )
    action.choices.append(choice)
    unit.local_secrets[choice.local.id] = [Secret(choice=choice.id)]
    zone = offered.origin.zone.zone if offered.origin else offered.zone
    if zone is not None:
        action.zone_of_choice[choice.id] = zone.name
    element = offered.type.element.surely()
    return Value(
        choice.local,
        list_of(element) if sizes else element.maybe("when" in node),
        # A set is usually far smaller than what it is chosen from, so unless told, its loops pay as they go.
        size=min(offered.size, _constant(sizes[1], limits.LIST_ITEMS))
        if "at_most" in node and sizes
        else limits.LIST_ITEMS,
        origin=offered.origin if element.name == "piece" else None,
        choice=choice.id,
        rotations_of=None if sizes else offered.rotations_of,
    )


def _constant(code: ast.expr, otherwise: int) -> int:
    return max(code.value, 0) if isinstance(code, ast.Constant) and isinstance(code.value, int) else otherwise


def _offered(scope: Scope, node: dict[str, Any]) -> Value:
    try:
        offered = as_list(scope, evaluate(scope, node["from"]))
    except Mistake as mistake:
        raise (
            mistake if mistake.position or not mistake.message else Mistake.at(node["from"], mistake.message)
        ) from None
    element = offered.type.element
    if element.name not in SCALARS:
        raise Mistake.at(
            node["from"],
            f"A choice is of pieces, cells, seats, numbers, words or flags; this is {offered.type}.",
        )
    if element.name == "piece" and offered.origin and _hidden_from_mover(offered.origin.zone):
        zone = offered.origin.zone.written
        message = f"The mover cannot see into '{zone}', and a list of moves would show it."
        raise Mistake.at(node["from"], f"{message} To pick a piece blind, choose from places({zone}).")
    if element.optional:
        offered = offered.but(code=scope.unit.call(operations.present, linear(scope, offered, 3)))
    return offered


def _hidden_from_mover(zone: Value) -> bool:
    seen_by = zone.zone.seen_by if zone.zone else "all"
    own = getattr(zone.owner, "id", "") == "me"
    return seen_by in ("nobody", "top") or seen_by == ("others" if own else "owner")


def _rule(scope: Scope, action: Action, node: dict[str, Any]) -> Rule:
    if_able = "if_able" in node
    scope.unit.count_steps(10, scope)
    if if_able and "require" in node:
        raise Mistake.at(node, "A rule has 'require' or 'if_able', not both.", "if_able")
    written = [(scope, node[key]) for key in ("require", "if_able") if key in node]
    written += [
        (scope.inside("any_of", way["id"], node=way), way["require"]) for way in node.get("any_of", ())
    ]
    if not written and "any_of" not in node:
        raise Mistake("A rule needs 'require', 'any_of' or 'if_able'.")
    ways: list[tuple[Site, ast.expr]] = []
    for inner, text in written:
        with scope.unit.reporting(inner):
            ways.append((inner.site, condition(inner, text)))
    when = condition(scope, node["when"]) if "when" in node else py.const(True)
    level = action.level_of(when, *(test for _, test in ways))
    per = next((choice.local for choice in action.choices if choice.id == node.get("per")), None)
    if "per" in node and not if_able:
        raise Mistake.at(node, "'per' goes with 'if_able'.", "per")
    if "per" in node and per is None:
        advice = did_you_mean(node["per"], action.choice_ids)
        raise Mistake.at(node["per"], f"'{node['per']}' is not a choice of this action.{advice}")
    return Rule(scope.site, when, ways, if_able, level, sentence(scope, node.get("else")), per)
