"""The plain effects, each checked against its declaration."""

from __future__ import annotations

from turnout.core.checker.calls import taken_as
from turnout.core.checker.conversions import list_literal, literal, truth
from turnout.core.checker.effects.uses import EFFECTS, Keyword, Use, effect
from turnout.core.checker.expressions import Expression
from turnout.core.checker.names import holder_named
from turnout.core.checker.parsing import Written
from turnout.core.checker.scopes import Mistake
from turnout.core.errors import did_you_mean
from turnout.core.language.effects import Command, Effect
from turnout.core.language.rulebook import DeclaredZone
from turnout.core.language.signatures import Parameter, Takes, Verb
from turnout.core.language.tree import Expr
from turnout.core.language.types import BOOL, INT
from turnout.core.language.verbs import SKIP_NEXT, STAY, VERBS


def _command(use: Use, verb: Verb | None = None) -> Effect:
    verb = verb or VERBS[use.keyword]
    return Command(verb, tuple(_argument(use, parameter) for parameter in verb.parameters), **use.at)


def _argument(use: Use, parameter: Parameter) -> Expr:
    if parameter.takes is Takes.ZONE_NAMES:
        return _zone_names(use, parameter.key)
    value = use.value(parameter.key, default=parameter.default)
    try:
        value = truth(value) if parameter.takes == BOOL else value
        lead = "Here " if parameter.takes is Takes.PILE else ""
        return taken_as(use.scope, value, parameter.takes, f"{lead}'{parameter.key}'")
    except Mistake as mistake:
        raise Written(use.node[parameter.key]).mistake(mistake.message) from None


def _zone_names(use: Use, key: str) -> Expr:
    checker, written = use.checker, use.node[key]
    names = [name.strip(" '\"") for name in written.strip().strip("[]").split(",")]
    zones: list[str] = []
    for name in checker.zones if names == ["all"] else names:
        if not isinstance(holder_named(checker, name), DeclaredZone):
            advice = did_you_mean(name, [*checker.zones, *checker.rows])
            raise Mistake.at(written, f"'{key}' takes 'all', or bare names of zones; not '{name}'.{advice}")
        zones += checker.rows.get(name, [name])
    return list_literal(use.scope, [*map(literal, zones)])


for _keyword, _verb in VERBS.items():
    EFFECTS[_keyword] = Keyword(tuple(parameter.key for parameter in _verb.parameters[1:]), _command)


@effect("skip", "turns")
def skip(use: Use) -> Effect:
    is_a_number, told = use.value("skip").type.name == "int", "turns" in use.node
    if is_a_number and told:
        raise Mistake.at(use.node, "A number skips so many players, so it takes no 'turns'.", "turns")
    if not is_a_number and (told or use.node["skip"].strip() != "next_player"):
        return _command(use)
    count = use.value("skip", INT) if is_a_number else literal(1)
    return Command(SKIP_NEXT, (count, Expression(Written(""), use.scope).ring()), **use.at)


@effect("next")
def next_(use: Use) -> Effect:
    return _command(
        use, STAY if use.checker.ordered and use.node["next"].strip() in ("me", "current") else None
    )
