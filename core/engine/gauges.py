"""Expressions that are no part of a rulebook, worked out on its games."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from turnout.core.runtime.codec import to_public
from turnout.core.runtime.layout import State

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_NAME = "evaluated_"


Gauge = Callable[[State, int], Any]
_gauges: WeakKeyDictionary[Machine, dict[str, Gauge]] = WeakKeyDictionary()


def gauge(machine: Machine, expression: str) -> Gauge:
    known = _gauges.setdefault(machine, {})
    if expression not in known:
        known[expression] = _compiled(machine, expression)
    return known[expression]


def _compiled(machine: Machine, expression: str) -> Gauge:
    """The rules are compiled again with the expression as a last var, which leaves the layout alone."""
    resolved = machine.rules.resolved()
    resolved["rulebook"].setdefault("vars", {})[_NAME] = {
        "per": "player",
        "seen_by": "nobody",
        "is": expression,
    }
    twin = machine.rules.from_resolved(resolved).machine(machine.players)
    var, kinds = twin.layout.vars[_NAME], twin.deck.kinds
    return lambda state, seat: to_public(var.type, twin.read(state, var, seat), kinds)
