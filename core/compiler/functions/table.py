"""Seats, chance, and what a seat could do."""

from __future__ import annotations

import ast

from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import item_of
from turnout.core.compiler.functions.registry import Call, function
from turnout.core.compiler.names import need_table, owner_index
from turnout.core.compiler.parsing import plain_name
from turnout.core.compiler.unit import Mistake, Secret, Value
from turnout.core.compiler.values import adapted, as_list, convert, described, linear, outside_of
from turnout.core.errors import did_you_mean
from turnout.core.language.types import BOOL, CELL, GRID, INT, PIECE, PILE, SEAT, list_of
from turnout.core.runtime import authorship, chance, layout, match, order


@function("seat(number)")
def seat(call: Call) -> Value:
    """The seat with that number, counting on round the table."""
    return Value(call.typed(0, SEAT), SEAT)


@function("teammates(seat)")
def teammates(call: Call) -> Value:
    """The other seats of its team."""
    code = py.expr("TEAMMATES[X]", X=call.typed(0, SEAT))
    return Value(code, list_of(SEAT), call.unit.max_players, distinct=True)


@function("turns_to_miss(seat)")
def turns_to_miss(call: Call) -> Value:
    """How many turns it has yet to miss."""
    need_table(call.scope, call.name)
    return Value(call.unit.call(order.turns_to_miss, py.slot(layout.ORDER), call.typed(0, SEAT)), INT)


@function("extra_turns(seat)")
def extra_turns(call: Call) -> Value:
    """How many extra turns it has yet to take."""
    need_table(call.scope, call.name)
    return Value(call.unit.call(order.extra_turns, py.slot(layout.ORDER), call.typed(0, SEAT)), INT)


@function("score(seat)")
def score(call: Call) -> Value:
    """What the scoring would give it for this deal, as things stand."""
    need_table(call.scope, call.name)
    text = call.unit.book.get("scoring", {}).get("score")
    if text is None:
        raise Mistake("This game has no score: it has only winners and losers.")
    return call.expression._as_function("scoring.score", text, {}, INT, call.typed(0, SEAT))


@function("match_total(seat)")
def match_total(call: Call) -> Value:
    """Its total from the earlier deals of a match; 0 without one."""
    need_table(call.scope, call.name)
    return Value(call.unit.call(match.total_of, py.slot(layout.MATCH), call.typed(0, SEAT)), INT)


@function("played_by(zone)", "played_by(zone, which)")
def played_by(call: Call) -> Value:
    """The seat whose action put a piece into a zone that all can see, or `none`. `which` is a place, a cell
    or a piece (its topmost copy); the default is the top piece.
    """
    unit, held = call.unit, call.value(0)
    zone = held.zone
    if held.type not in (PILE, GRID) or zone is None or zone is not unit.layout.zones.get(zone.name):
        raise Mistake(f"played_by takes a zone by its name, such as trick or me.melds; {described(held)}.")
    if zone.seen_by != "all":
        raise Mistake(f"played_by is for a zone that all can see, and '{zone.name}' is not one.")
    if zone not in unit.layout.watched:
        unit.layout.watched.append(zone)
    arguments = py.slot(layout.PLAYED), py.const(zone.slot), held.owner or py.const(None)
    if held.owner is not None and zone.per == "team":
        arguments = *arguments[:2], owner_index(zone, held.owner)
    seats = unit.call(authorship.seats_of, *arguments, linear(call.scope, held, 6))
    which = call.value(1) if len(call.nodes) > 1 else Value(py.const(-1), INT)
    which = adapted(call.scope, adapted(call.scope, which, PIECE), CELL)
    if which.type.name == "cell" and zone.frame:
        code = unit.call(authorship.of_last, seats, py.expr("G.pieces", G=held.code), which.code)
    elif which.type.name == "piece":
        code = unit.call(authorship.of_last, seats, as_list(call.scope, held).code, which.code)
    else:
        code = unit.call(authorship.at_place, seats, convert(call.scope, which, INT.maybe(), "A place").code)
    return Value(code, SEAT.maybe())


@function("random(list)")
def random(call: Call) -> Value:
    """One item, by chance. Only an effect may use it, and not inside a helper or a `for`."""
    if not call.scope.may_use_chance:
        raise Mistake(
            "Only an effect may use random, outside any helper or 'for'. Give its result a name with 'let'."
        )
    items = call.items()
    code = call.unit.call(chance.pick, py.name("S"), items.code, weight=80)
    if call.unit.mode == "narrating":
        code = call.unit.call(chance.noting_pick, py.name("S"), items.code, weight=80)
    return item_of(call.scope, items, code)


@function("places(list)")
def places(call: Call) -> Value:
    """0, 1, 2 and so on, one for each item: to choose one of several piles, or to pick a piece blind."""
    items = call.value(0)
    counted = outside_of(items) if items.type.name == "pile" else as_list(call.scope, items).code
    code = py.expr("range(len(X))", X=counted)
    return Value(
        code, list_of(INT), items.size, distinct=True, zone=items.zone if items.type.name == "pile" else None
    )


@function("can(action)", "can(action, seat)")
def can(call: Call) -> Value:
    """Whether `me`, or that seat, would have a move of this action if it were its turn."""
    need_table(call.scope, "can")
    node, actions = call.nodes[0], call.unit.book.get("actions", {})
    name = plain_name(node.id) if isinstance(node, ast.Name) else getattr(node, "value", None)
    if not isinstance(name, str) or name not in actions:
        advice = did_you_mean(name if isinstance(name, str) else "", actions)
        raise call.expression.placed(Mistake(f"can takes the name of an action.{advice}"), node)
    who = call.typed(1, SEAT) if len(call.nodes) > 1 else py.name("me")
    code = py.call(py.name(f"can{list(actions).index(name)}"), py.name("S"), who)
    return Value(py.noted(code, can=name, secret=Secret()), BOOL)
