"""`Game.play` written out for one machine, with a move's effects and the listing after it in place of calls.

It does what `Game.play` does, for a listed move of the first awaited seat, and hands anything else to that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING

from turnout.core.compiler.code import Block, indented

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_MOST_LINES = 1_000  # for all the copies of a listing, which go to each place where a move can end
_NOTING = ["game._past = (game._past, mover, move)", "game.seq += 1"]


def stepping(machine: Machine, general: Callable[..., None]) -> Callable[..., None]:
    linked = machine.linked
    playing, listing = linked.body("play"), linked.body("legal")
    if len(listing) * sum(line.lstrip().startswith("return ") for line in playing) > _MOST_LINES:
        listing = ["return legal(S, me)"]
    offering = _returning(listing, lambda moves: [f"game._moves = {moves} or game._get_stuck()", "return"])
    awaiting = [
        f"game.to_move = {linked.ref(machine.alone)}[me]",
        "try:",
        *indented([*offering]),
        "except Exception as error:",
        " return game._break_down(error)",
    ]

    def handing_over(seat: str) -> Block:
        if seat == "None":
            return [*_NOTING, "return game._await(None)"]
        return [*_NOTING, *[f"me = {seat}"] * (seat != "me"), *awaiting]

    # A game that is asked for its events changes to a narrating machine.
    is_unusual = f"move not in game._moves or game._machine is not {linked.ref(machine)}"
    before = [
        f"if {is_unusual} or (seat is not None and seat is not game.to_move[0]):",
        f" return {linked.ref(general)}(game, move, seat)",
        "S = game._state",
        "me = mover = game.to_move[0]",
    ]
    body = [
        "try:",
        *indented([*_returning(playing, handing_over)]),
        "except BaseException as error:",
        " game._take_back(error)",
    ]
    return wraps(general)(linked.define("step", ["game", "move", "seat=None"], before, body))


def _returning(block: Block, instead: Callable[[str], Block]) -> Iterator[str]:
    for line in block:
        indent, word, value = line.partition("return ")
        if word and not indent.strip():
            yield from (indent + each for each in instead(value))
        else:
            yield line
