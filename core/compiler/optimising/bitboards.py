"""The usual case of a bitboard's methods, written out in place of a call."""

from __future__ import annotations

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.unit import Unit
from turnout.core.runtime.bitboard import BitFrame


def put(unit: Unit, frame: BitFrame, grid: str, piece: str, cell: str, call: Block) -> Block:
    marks = unit.ref(frame.marks)
    putting = [f"{grid}.marks += {marks}[{cell}][{piece}]", f"{grid}.pieces[{cell}] = {piece}"]
    return py.guarded(f"{cell} in {grid}.pieces or {cell} not in {marks}", call, putting)


def line_through(unit: Unit, frame: BitFrame, grid: str, cell: str, call: str) -> str:
    kind, runs, stars = unit.fresh("t"), unit.ref(frame.runs), unit.ref(frame.stars)
    known = f"{runs}.get({grid}.marks & {stars}[{cell}][{kind}])"
    return f"(({kind} := {grid}.pieces.get({cell})) and {known} or {call})"
