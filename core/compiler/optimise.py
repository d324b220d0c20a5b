"""Rewrites that make any rulebook's code faster and leave its meaning alone."""

from __future__ import annotations

from turnout.core.compiler import code as py
from turnout.core.compiler.unit import Function, Unit


def optimised(unit: Unit, function: Function, players: int) -> py.Block:
    return function.body
