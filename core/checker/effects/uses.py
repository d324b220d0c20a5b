"""One use of an effect, and a list of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from turnout.core import limits
from turnout.core.checker.conversions import described, literal
from turnout.core.checker.expressions import checked, condition
from turnout.core.checker.scopes import Mistake, Scope
from turnout.core.checker.words import words_of
from turnout.core.language import tree
from turnout.core.language.effects import Effect, Effects, Let, Say
from turnout.core.language.tree import Expr, Local
from turnout.core.language.types import Type

_NOUNS = {"pile": "a pile", "grid": "a grid"}


class Use:
    def __init__(self, scope: Scope, keyword: str, node: Mapping[str, Any]) -> None:
        self.scope, self.checker, self.keyword, self.node = scope, scope.checker, keyword, node
        self.at: dict[str, Any] = {"site": scope.site, "source": node}  # what every effect is made with
        self.moved: Local | None = None  # what its `say` knows as {moved}

    def written(self, key: str, default: str | None = None) -> Any:
        if key not in self.node and default is None:
            raise Mistake.at(self.node, f"'{self.keyword}' also needs '{key}'.", self.keyword)
        return self.node.get(key, default)

    def value(self, key: str, wanted: Type | None = None, default: str | None = None) -> Expr:
        return checked(self.scope, self.written(key, default), wanted, f"'{key}'")

    def zone(self, key: str, *types: str) -> Expr:
        zone = self.value(key)
        if zone.type.name not in types:
            wanted = " or ".join(_NOUNS[type] for type in types)
            raise Mistake.at(self.node[key], f"Here '{key}' takes {wanted}, but {described(zone)}.")
        return zone

    def effects(self, key: str, *named: Local, loops: bool = False) -> Effects:
        scope = self.scope.binding(*named)
        lets = {name: looped or loops for name, looped in scope.lets.items()}
        for local in named:
            lets.pop(local.name, None)
        return checked_effects(scope.but(lets=lets), self.node.get(key, ()), key)


class Keyword(NamedTuple):
    fields: tuple[str, ...]
    check: Callable[[Use], Effect]


EFFECTS: dict[str, Keyword] = {}


def effect(keyword: str, *fields: str) -> Callable[[Callable[[Use], Effect]], Callable[[Use], Effect]]:
    def register(check: Callable[[Use], Effect]) -> Callable[[Use], Effect]:
        EFFECTS[keyword] = Keyword(fields, check)
        return check

    return register


@effect("say")
def say(use: Use) -> Effect:
    return Say(**use.at)


def keyword_of(node: Mapping[str, Any]) -> str:
    return next((str(key) for key in node if key in EFFECTS and key != "say"), "say")


def checked_effects(scope: Scope, nodes: Iterable[Mapping[str, Any]], *path: str) -> Effects:
    checker, outer, problems = scope.checker, scope, len(scope.checker.problems)
    scope = scope.but(may_use_chance=True, depth=scope.depth + 1)
    effects: list[Effect] = []
    for node in nodes:
        use = Use(scope.inside(*path, node["id"], node=node), keyword_of(node), node)
        checker.count_steps(6, use.scope)
        when: Expr | None = literal(False)
        with checker.reporting(use.scope):
            when = condition(use.scope.but(may_use_chance=False), node["when"]) if "when" in node else None
        if use.keyword == "let":  # until it has a type, its uses are no further mistakes
            scope = scope.but(locals={**scope.locals, str(node["let"]): None})
        with checker.reporting(use.scope):
            if scope.depth > limits.EFFECT_DEPTH:
                raise Mistake(f"Effects may be nested {limits.EFFECT_DEPTH} deep at most, counting routines.")
            made, speaking = EFFECTS[use.keyword].check(use), use.scope
            if isinstance(made, Let):
                local = made.binding.local
                scope, speaking = (
                    scope.binding(local).but(lets={**scope.lets, local.name: False}),
                    speaking.binding(local),
                )
            effects.append(replace(made, when=when, say=words_of(speaking, node, "say", use.moved)))
    if checker.is_strict and len(checker.problems) == problems:
        _refuse_lets_that_would_assign(outer, effects)
    return tuple(effects)


def _refuse_lets_that_would_assign(outer: Scope, effects: list[Effect]) -> None:
    """A `let` inside a loop or a branch makes a new name, which ends there."""
    for index, let in enumerate(effects):
        if not isinstance(let, Let) or (name := let.binding.local.name) not in outer.lets:
            continue
        counts_up = outer.lets[name] and any(
            tree.is_name_of(node, outer.locals[name] or let.binding.local)
            for node in tree.walk(let.binding.value)
        )
        is_used = any(tree.is_name_of(node, let.binding.local) for node in tree.walk(*effects[index:]))
        if counts_up or not is_used:
            advice = (
                f"To keep a value that changes, declare '{name}' under 'vars', and use 'set' or 'increase'."
            )
            message = (
                f"'let' cannot change '{name}': it makes a new name, which ends with this list. {advice}"
            )
            outer.checker.report(let.site, Mistake.at(let.source["let"], message))
