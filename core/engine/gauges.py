"""Expressions that are no part of a rulebook, worked out on its games."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from turnout.core.runtime.codec import to_public
from turnout.core.runtime.layout import State

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_NAME = "gauge__"


@lru_cache(maxsize=64)
def gauge(machine: Machine, expression: str) -> Callable[[State, int], Any]:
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
