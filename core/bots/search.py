"""Information-set Monte Carlo tree search.

Each simulation deals anew all that the seat cannot see, walks one tree of moves shared by all such deals,
and plays on at random. Work is counted, never timed, so a seed gives the same move on any machine.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from turnout.core.bots.base import Bot
from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Game, Move

BUDGET = 20_000  # simulated decisions of the cheapest kind
_HORIZON = 80  # random moves after which the scores so far stand in for the result
_WIDTH = 24  # moves weighed at one point of the tree; of more, a sample
_EXPLORATION = 0.7


class _Node:
    """A move in the tree. `reward` is the total for the seat that made it."""

    __slots__ = ("available", "children", "reward", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, Move], _Node] = {}
        self.reward = 0.0
        self.visits = 0
        self.available = 1

    def promise(self) -> float:
        return self.reward / self.visits + _EXPLORATION * math.sqrt(math.log(self.available) / self.visits)


class SearchBot(Bot):
    """Looks ahead. A larger `budget` plays better and takes longer in proportion."""

    def __init__(self, seed: int | str = 0, budget: int = BUDGET) -> None:
        super().__init__(seed)
        self._budget = budget

    def _pick(self, game: Game, seat: int, moves: Sequence[Move], luck: int) -> Move:
        return _Search(game, seat, moves, random.Random(luck), self._budget).best_move()


class _Search:
    def __init__(self, game: Game, seat: int, moves: Sequence[Move], rng: random.Random, budget: int) -> None:
        self._game, self._seat, self._rng = game, seat, rng
        self._budget = float(budget)
        self._root = _Node()
        self._candidates = rng.sample(list(moves), min(len(moves), _WIDTH))
        self._judge = _Judge(game)

    def best_move(self) -> Move:
        while self._budget > 0:
            self._simulate()

        def standing(move: Move) -> tuple[int, float]:
            node = self._root.children.get((self._seat, move))
            return (node.visits, node.reward) if node else (0, 0.0)

        return max(self._candidates, key=standing)

    def _simulate(self) -> None:
        path: list[tuple[int, _Node]] = []
        self._budget -= 5
        try:
            world = self._game.resample(self._seat, self._rng)
            self._descend(world, path)
            self._play_on(world)
            rewards = self._judge.rewards(world)
        except RuleError:  # a line of play that breaks the rules is worth nothing to anybody
            self._budget -= 1000
            rewards = [0.0] * self._game.players
        for seat, node in path:
            node.visits += 1
            node.reward += rewards[seat]

    def _descend(self, world: Game, path: list[tuple[int, _Node]]) -> None:
        """Follows the most promising moves, until it makes one that is new to the tree."""
        node, seat = self._root, self._seat
        moves: Sequence[Move] = self._candidates
        while True:
            move, node = self._select(node, seat, moves)
            path.append((seat, node))
            world.play(move, seat)
            if not node.visits or not world.to_move or self._budget <= 0:
                return
            seat = world.to_move[0]
            moves = self._moves(world, seat)

    def _select(self, node: _Node, seat: int, moves: Sequence[Move]) -> tuple[Move, _Node]:
        if len(moves) > _WIDTH:
            moves = self._rng.sample(list(moves), _WIDTH)
        self._budget -= len(moves) / 8
        tried, untried = [], []
        for move in moves:
            if child := node.children.get((seat, move)):
                child.available += 1
                tried.append((move, child))
            else:
                untried.append(move)
        if not untried:
            return max(tried, key=lambda pair: pair[1].promise())
        move = self._rng.choice(untried)
        child = node.children[seat, move] = _Node()
        return move, child

    def _play_on(self, world: Game) -> None:
        chance = self._rng.random
        for _ in range(_HORIZON):
            awaited = world.to_move
            if not awaited or self._budget <= 0:
                return
            moves = self._moves(world, awaited[0])
            world.play(moves[int(chance() * len(moves))], awaited[0])

    def _moves(self, world: Game, seat: int) -> Sequence[Move]:
        moves = world.legal_moves(seat)
        self._budget -= 1 + len(moves) / 8
        return moves


class _Judge:
    """Values a position for each seat, from 0 to 1: by who won, and by the lead in score."""

    def __init__(self, game: Game) -> None:
        scoring = game.rules.rulebook.get("scoring", {})
        self._sign = -1 if scoring.get("wins") == "lowest" else 1

    def rewards(self, world: Game) -> list[float]:
        result = world.result
        scores = result["scores"] if result else world.scores()
        mean = sum(scores) / len(scores)
        leads = [0.5 + 0.5 * math.tanh(self._sign * (score - mean) / 10) for score in scores]
        if not result:
            return leads
        winners = result["winners"]
        return [
            0.5 * lead + (0.5 / len(winners) if seat in winners else 0) for seat, lead in enumerate(leads)
        ]
