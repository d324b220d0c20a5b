"""The replies to a move, as far as simulations have been. One tree serves every deal of the hidden pieces."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf, sqrt
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turnout import Move
    from turnout.core.bots.habits import Whims

_TRUST_IN_HABIT = 4  # in simulations
_EXPLORATION = 1.4


class Node:
    """A point in the game. Its totals are for the seat whose move led there."""

    __slots__ = ("children", "total", "visits", "wins_at_once")

    def __init__(self) -> None:
        self.children: dict[int, dict[Move, Node]] = {}  # by seat
        self.total, self.visits = 0.0, 0
        self.wins_at_once = True  # every time so far

    def child(self, seat: int, move: Move) -> Node:
        children = self.children.setdefault(seat, {})
        if move not in children:
            children[move] = Node()
        return children[move]

    def select(
        self,
        seat: int,
        moves: Sequence[Move],
        likings: Mapping[Move, float],
        whims: Whims,
        threat: Move | None,
    ) -> Move:
        """By habit at first, and by results as they come in: Boltzmann-Gumbel exploration.

        The `threat`, which has won elsewhere, is tried once wherever it is legal.
        """
        children = self.children.get(seat, {})
        if threat is not None and threat not in children and threat in moves:
            return threat
        tried = children.values()
        usual = sum([node.total for node in tried]) / (sum([node.visits for node in tried]) or 1)
        best, most, untried = moves[0], -inf, _EXPLORATION / sqrt(_TRUST_IN_HABIT)
        for move in whims.some_of(moves):
            urge, node = likings[move] + whims[move], children.get(move)
            if node is None:
                promise = urge * untried
            elif node.wins_at_once:
                return move
            else:
                weight = node.visits + _TRUST_IN_HABIT
                promise = (node.total - usual * node.visits) / weight + urge * _EXPLORATION / sqrt(weight)
            if promise > most:
                best, most = move, promise
        return best
