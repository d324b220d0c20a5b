"""The functions that list moves, say whether there is one, and explain a refusal.

All three are built from the same compiled choices and rules, in the same order, so they cannot disagree.
"""

from __future__ import annotations

import ast
from typing import Any

from turnout.core.compiler import code as py
from turnout.core.compiler.actions import Action
from turnout.core.compiler.declarations import refuel
from turnout.core.compiler.listing import Listing
from turnout.core.compiler.search import values_of
from turnout.core.compiler.unit import Site, Unit
from turnout.core.compiler.words import sentence
from turnout.core.runtime.layout import PAUSE

_MOST_COMPARED = 50


def define_legality(unit: Unit) -> None:
    actions = list(unit.actions.values())
    listings = {action.name: Listing(unit, action) for action in actions}
    for action in actions:
        search = listings[action.name].any_move()
        unit.define(f"can{action.index}", ["S", "me"], [*search, *py.block("return False")], query=True)
        unit.define(f"refuse{action.index}", ["S", "me", "move"], [refuel(), *_refusal(unit, action)])
    asked = [listings.pop(action.name) for action in actions if action.is_asked]
    _define_listing(unit, "legal", [each for each in listings.values() if each.action.by != "others"])
    _define_listing(
        unit, "legal_out_of_turn", [each for each in listings.values() if each.action.by != "current"]
    )
    awaited = _seats_with_a_move(unit, [each for each in listings.values() if each.action.by == "current"])
    unit.define("awaited", ["S"], [refuel(), *awaited], query=True)
    if asked:
        _define_listing(unit, "legal_asked", asked)
        unit.define("asked", ["S"], _seats_with_a_move(unit, asked), query=True)
        answers = dict.fromkeys(("legal", "legal_out_of_turn"), "legal_asked(S, me)") | {
            "awaited": "asked(S)"
        }
        for name, instead in answers.items():
            unit.functions[name].body[1:1] = py.guarded(py.slot(PAUSE), py.block(f"return {instead}"))


def _seats_with_a_move(unit: Unit, listings: list[Listing]) -> py.Block:
    out = unit.fresh()
    each = py.guarded(py.any_of(each.has_a_move() for each in listings), py.block("OUT.append(me)", OUT=out))
    seats = py.loop(py.name("me"), py.name("PLAYERS"), each, unit.max_players)
    return py.block("OUT = []\nEACH\nreturn tuple(OUT)", OUT=out, EACH=[seats])


def _reusing(node: Any, listed: dict[str, ast.expr]) -> Any:
    """Answers `can(action)` from the moves already listed."""
    if getattr(node, "can", None) in listed and getattr(node.args[1], "id", "") == "me":
        return listed[node.can]
    return py.with_children(node, lambda child: _reusing(child, listed))


def _is_alone(action: Action, actions: list[Action]) -> bool:
    phases = set(action.node.get("phase", ()))
    return len(actions) <= _MOST_COMPARED and all(
        other is action or (phases and other.node.get("phase") and phases.isdisjoint(other.node["phase"]))
        for other in actions
    )


def _define_listing(unit: Unit, name: str, listings: list[Listing]) -> None:
    actions, out = [listing.action for listing in listings], unit.fresh()
    if len(listings) == 1 and (moves := listings[0].all_at_once()) is not None:
        return unit.define(name, ["S", "me"], [refuel(), *py.block("return X", X=moves)], query=True)
    blocks = [listing.into(out, _is_alone(listing.action, actions)) for listing in listings]
    asked = [{getattr(node, "can", None) for node in py.walk(*block)} for block in blocks]
    body = [refuel(), py.assign(out, py.expr("[]"))]
    listed: dict[str, ast.expr] = {}
    for index, (action, block) in enumerate(zip(actions, blocks, strict=True)):
        if asked[index] & listed.keys():
            block = [_reusing(statement, listed) for statement in block]
        if any(action.name in later for later in asked[index + 1 :]):
            listed[action.name] = flag = unit.fresh()
            template = "HAS = len(OUT)\nBLOCK\nHAS = len(OUT) > HAS" if index else "BLOCK\nHAS = not not OUT"
            block = py.block(template, HAS=flag, OUT=out, BLOCK=block)
        body += block
    unit.define(name, ["S", "me"], body + py.block("return tuple(X)", X=out), query=True)


def _refusal(unit: Unit, action: Action) -> py.Block:
    """Code that returns the fields of an `Objection` for the first thing wrong with a move, or None."""

    def refuse(
        site: Site, words: ast.expr, choice: int | None = None, offered: ast.expr | None = None
    ) -> py.Block:
        return py.block(
            "return SITE, WORDS, CHOICE, OFFERED",
            SITE=unit.ref(site),
            WORDS=words,
            CHOICE=choice,
            OFFERED=offered,
        )

    def rules_at(level: int) -> py.Block:
        rules = [rule for rule in action.rules if rule.level == level and not rule.if_able]
        return [s for rule in rules for s in py.guarded(py.negated(rule.test), refuse(rule.site, rule.words))]

    unpacking = action.unpacking(py.name("move"))
    wrong_phase = refuse(action.site._replace(id="wrong-phase"), py.const(None))
    body = [*unpacking, *py.guarded(py.negated(action.in_phase), wrong_phase), *rules_at(0)]
    if not action.is_asked and any(other.is_asked for other in unit.actions.values()):
        words = sentence(unit.scope(), "You must answer first.")
        body[:0] = py.guarded(py.slot(PAUSE), refuse(action.site._replace(id="answer-first"), words))
    for index, choice in enumerate(action.choices):
        offered = unit.fresh()
        refusal = refuse(choice.site, choice.words, index, offered)
        template = "OFFERED = VALUES\nif X not in OFFERED:\n REFUSAL"
        asked = py.block(
            template, OFFERED=offered, VALUES=values_of(unit, choice), X=choice.local, REFUSAL=refusal
        )
        given = py.expr("X != ABSENT", X=choice.local, ABSENT=py.const(choice.field.absent))
        body += py.guarded(choice.when, asked, py.guarded(given, refuse(choice.site, py.const(None), index)))
        body += rules_at(index + 1)
    if any(rule.if_able for rule in action.rules):
        listing, found = Listing(unit, action), unit.fresh()
        dropped = py.expr("move.values[0] not in X" if listing.only else "move not in X", X=found)
        body += listing.sifted(
            found, lambda rule: py.guarded(dropped, unpacking + refuse(rule.site, rule.words)), []
        )
    return body
