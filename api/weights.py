"""How much memory the things in a worker's caches hold."""

from __future__ import annotations

import gc
import sys
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from turnout import Library

if TYPE_CHECKING:
    from turnout import Game

_FEW_MOVES = 32
_PLAIN_MOVE = 160
_SAMPLES = 8


def of_all_in(root: object) -> int:
    """All that it refers to, but for what the whole program shares. It takes some milliseconds."""
    seen = {id(getattr(module, "__dict__", None)) for module in list(sys.modules.values())}
    total, ahead = 0, [root]
    while ahead:
        each = ahead.pop()
        if id(each) not in seen and not isinstance(each, type | ModuleType | Library):
            seen.add(id(each))
            total += sys.getsizeof(each)
            ahead += each.co_consts if isinstance(each, CodeType) else gc.get_referents(each)
    return total


def of_moves(game: Game) -> int:
    """A game holds the legal moves of the seat that it awaits."""
    moves = game.legal_moves()
    if len(moves) <= _FEW_MOVES:
        return len(moves) * _PLAIN_MOVE
    sample = moves[:: len(moves) // _SAMPLES]
    return (
        len(moves) * sum(8 + sys.getsizeof(move) + _of_tuples(move.values) for move in sample) // len(sample)
    )


def _of_tuples(value: Any) -> int:
    return sys.getsizeof(value) + sum(map(_of_tuples, value)) if isinstance(value, tuple) else 0
