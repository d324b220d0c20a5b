"""Information-set Monte Carlo tree search.

Each simulation deals anew all that the seat cannot see, walks one tree of moves shared by all such deals,
and plays on at random. A move is worth how often it led to a win, and how far ahead in score.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from turnout.core.bots.base import Bot
from turnout.core.bots.budget import Budget
from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Game, Move

BUDGET = 40_000  # simulated decisions of the cheapest kind
_FEWEST_SIMULATIONS = 150  # where decisions are dear, each simulation is cut short to allow so many
_HORIZON = 80  # random moves after which the scores so far stand in for the result
_WIDTH = 32  # moves weighed at one point of the tree; of more, a sample
_EXPLORATION = 0.8
_WORTH_OF_A_LEAD = 0.35  # one standard deviation of the lead in score, where a win is worth 1


class _Node:
    """A move in the tree, with totals for the seat that made it."""

    __slots__ = ("available", "children", "lead", "visits", "wins")

    def __init__(self) -> None:
        self.children: dict[tuple[int, Move], _Node] = {}
        self.wins = self.lead = 0.0
        self.visits, self.available = 0, 1


class SearchBot(Bot):
    """Looks ahead. A larger `budget` plays better, and takes longer in proportion."""

    def __init__(self, seed: int | str = 0, budget: int = BUDGET) -> None:
        super().__init__(seed)
        self._budget = budget

    def _pick(self, game: Game, seat: int, moves: Sequence[Move], luck: int) -> Move:
        return _Search(game, seat, moves, random.Random(luck), self._budget).best_move()


class _Search:
    def __init__(self, game: Game, seat: int, moves: Sequence[Move], rng: random.Random, budget: int) -> None:
        self._game, self._seat, self._rng = game, seat, rng
        self._budget = Budget(game, budget)
        self._per_simulation = budget / _FEWEST_SIMULATIONS
        self._candidates = rng.sample(moves, min(len(moves), _WIDTH))
        self._root = _Node()
        self._sign = -1 if game.rules.rulebook.get("scoring", {}).get("wins") == "lowest" else 1
        self._leads = _Spread()
        self._lead_weight = 0.0

    def best_move(self) -> Move:
        whole, simulations = self._budget.left, 0
        while (left := self._budget.left) > 0:
            if simulations % 32 == 31 and self._margin() > simulations * left / (whole - left):
                break  # the simulations still to come could not change the choice
            self._simulate()
            simulations += 1

        def standing(move: Move) -> tuple[int, float]:
            node = self._root.children.get((self._seat, move))
            return (node.visits, self._worth(node)) if node else (0, 0.0)

        return max(self._candidates, key=standing)

    def _margin(self) -> int:
        """How many more visits the favourite has had than any other move."""
        *_, second, first = sorted([0, 0, *(node.visits for node in self._root.children.values())])
        return first - second

    def _simulate(self) -> None:
        path: list[tuple[int, _Node]] = []
        try:
            world = self._game.resample(self._seat, self._rng)
            self._budget.pay_for_deal(world)
            enough = max(0.0, self._budget.left - self._per_simulation)
            self._descend(world, path)
            self._play_on(world, enough)
            wins, leads = self._judge(world)
        except RuleError:
            self._budget.pay_for_fault()
            # Nobody wins by breaking the rules, and the move that we would really make must not.
            wins, leads = [-1.0 if len(path) == 1 else 0.0] * self._game.players, None
        for seat, node in path:
            node.lead += (
                leads[seat] if leads else node.lead / node.visits if node.visits else self._leads.mean
            )
            node.wins += wins[seat]
            node.visits += 1

    def _descend(self, world: Game, path: list[tuple[int, _Node]]) -> None:
        """Follows the most promising moves, until it makes one that is new to the tree."""
        node, seat = self._root, self._seat
        moves: Sequence[Move] = self._candidates
        while True:
            move, node = self._select(node, seat, moves)
            path.append((seat, node))
            world.play(move, seat)
            self._budget.pay_for_decision(world)
            if not node.visits or not world.to_move or self._budget.left <= 0:
                return
            seat, moves = world.to_move[0], world.legal_moves()

    def _select(self, node: _Node, seat: int, moves: Sequence[Move]) -> tuple[Move, _Node]:
        if len(moves) > _WIDTH:
            moves = self._rng.sample(moves, _WIDTH)
        self._budget.left -= len(moves) / 5
        tried, untried = [], []
        for move in moves:
            if child := node.children.get((seat, move)):
                child.available += 1
                tried.append((move, child))
            else:
                untried.append(move)
        if not untried:
            return max(tried, key=self._promise)
        move = self._rng.choice(untried)
        child = node.children[seat, move] = _Node()
        return move, child

    def _worth(self, node: _Node) -> float:
        return (node.wins + node.lead * self._lead_weight) / node.visits

    def _promise(self, option: tuple[Move, _Node]) -> float:
        node = option[1]
        return self._worth(node) + _EXPLORATION * math.sqrt(math.log(node.available) / node.visits)

    def _play_on(self, world: Game, enough: float) -> None:
        chance, budget = self._rng.random, self._budget
        for _ in range(_HORIZON):
            moves = world.legal_moves()
            if not moves or budget.left <= enough:
                return
            world.play(moves[int(chance() * len(moves))])
            budget.pay_for_decision(world)

    def _judge(self, world: Game) -> tuple[list[float], list[float]]:
        """Each seat's share of the win, and its lead over the mean of the others."""
        scores, players = world.scores(), world.players
        total = sum(scores)
        leads = [self._sign * (score - (total - score) / max(1, players - 1)) for score in scores]
        deviation = self._leads.add(leads[self._seat])
        self._lead_weight = _WORTH_OF_A_LEAD / deviation if deviation else 0.0
        if world.result is None:
            return [1 / max(2, players)] * players, leads
        winners = world.result["winners"]
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(players)], leads


class _Spread:
    """The running mean and standard deviation of some numbers, which gives any game's scores a scale."""

    def __init__(self) -> None:
        self.mean = self._squares = 0.0
        self._count = 0

    def add(self, value: float) -> float:
        self._count += 1
        away = value - self.mean
        self.mean += away / self._count
        self._squares += away * (value - self.mean)
        return math.sqrt(max(0.0, self._squares) / self._count)
