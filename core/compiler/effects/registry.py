"""How an effect is registered, and how a list of them is compiled."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import condition, evaluate
from turnout.core.compiler.unit import Mistake, Scope, Value
from turnout.core.compiler.values import described
from turnout.core.compiler.words import sentence, tell, trace
from turnout.core.language.types import Type
from turnout.core.runtime import authorship

_MOVING_PIECES = ("move", "place", "deal", "gather", "shuffle", "swap")


class Step:
    """One use of an effect."""

    def __init__(self, scope: Scope, keyword: str, node: dict[str, Any]) -> None:
        self.scope, self.unit, self.keyword, self.node = scope, scope.unit, keyword, node
        self.names: dict[str, Value] = {}  # what it names for the effects after it
        self.has_spoken = False

    def value(self, key: str, wanted: Type | None = None, default: str | None = None) -> Value:
        if key not in self.node and default is None:
            raise Mistake.at(self.node, f"'{self.keyword}' also needs '{key}'.", self.keyword)
        return evaluate(self.scope, self.node.get(key, default), wanted, f"'{key}'")

    def zone(self, key: str, *types: Type) -> Value:
        zone = self.value(key)
        if zone.type not in types:
            wanted = " or ".join(map(str, types))
            raise Mistake.at(self.node[key], f"Here '{key}' takes {wanted}, but {described(zone)}.")
        return zone

    def words(self, **named: Value) -> ast.expr:
        """Its `say`, for an effect that puts it in its own event."""
        self.has_spoken = True
        return sentence(self.scope.binding(named), self.node.get("say"))

    def effects(self, key: str, named: dict[str, Value] | None = None) -> py.Block:
        return compile_effects(self.scope.binding(named or {}), self.node.get(key, ()), key)


class Effect(NamedTuple):
    fields: tuple[str, ...]
    compile: Callable[[Step], py.Block]


EFFECTS: dict[str, Effect] = {}


def effect(keyword: str, *fields: str) -> Callable[[Callable[[Step], py.Block]], Callable[[Step], py.Block]]:
    def register(compile: Callable[[Step], py.Block]) -> Callable[[Step], py.Block]:
        EFFECTS[keyword] = Effect(fields, compile)
        return compile

    return register


@effect("say")
def say(step: Step) -> py.Block:
    return [ast.Pass()]  # so that its `when` is tested whether or not anyone listens


def keyword_of(node: dict[str, Any]) -> str:
    return next((str(key) for key in node if key in EFFECTS and key != "say"), "say")


def _noting_who_played(step: Step) -> ast.stmt:
    unit, node = step.unit, step.node
    how = node.get("take") == "bottom", node.get("put") == "bottom", step.keyword in ("shuffle", "swap")
    seat = py.name("me") if step.scope.action and step.keyword != "gather" else py.const(None)
    arguments = py.name("S"), unit.ref(unit.layout.watched), seat, py.const(how)
    return ast.Expr(unit.call(authorship.note, *arguments, weight=2 * len(unit.deck.pieces)))


def caused(scope: Scope, node: dict[str, Any], body: py.Block) -> py.Block:
    """Tells the narrator which house rule the events of this effect or trigger come from."""
    cause = {key: str(value) for key, value in node.get("cause", {}).items()}
    if house_rule := scope.unit.written_by(scope.site.path):
        cause.setdefault("house_rule", house_rule)
    if not cause:
        return body
    return [
        *tell(scope, "caused_by", scope.unit.ref(cause)),
        *body,
        *tell(scope, "caused_by", py.const(None)),
    ]


def compile_effects(scope: Scope, nodes: Iterable[dict[str, Any]], *path: str) -> py.Block:
    unit = scope.unit
    scope = scope.but(may_use_chance=True, depth=scope.depth + 1)
    compiled: py.Block = []
    for node in nodes:
        step = Step(scope.inside(*path, node["id"], node=node), keyword_of(node), node)
        unit.count_steps(6, step.scope)
        test: ast.expr = py.const(False)
        with unit.reporting(step.scope):
            test = (
                condition(step.scope.but(may_use_chance=False), node["when"])
                if "when" in node
                else py.const(True)
            )
        with unit.reporting(step.scope):
            if scope.depth > limits.EFFECT_DEPTH:
                raise Mistake(f"Effects may be nested {limits.EFFECT_DEPTH} deep at most, counting routines.")
            body = [*trace(step.scope), *EFFECTS[step.keyword].compile(step)]
            if "say" in node and not step.has_spoken:
                said = tell(step.scope, "said", py.name("me"), step.words())
                body = [
                    *tell(step.scope, "summing_up", py.const(1)),
                    *body,
                    *tell(step.scope, "summing_up", py.const(-1)),
                    *said,
                ]
            if unit.asks_who_played and step.keyword in _MOVING_PIECES:
                body.append(_noting_who_played(step))
            body = caused(step.scope, node, body)
            compiled += [
                statement if hasattr(statement, "site") else py.noted(statement, site=step.scope.site)
                for statement in py.guarded(test, body)
            ]
        scope = scope.binding(step.names) if step.names else scope
    return compiled
