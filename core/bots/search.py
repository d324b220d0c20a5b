"""Monte Carlo search over what the seat believes.

Every move still in the running is tried on the same deal of the hidden pieces, with the same luck to follow,
so that few deals tell the moves apart. The worst are dropped as the budget runs down: successive rejects.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from turnout.core.bots.base import Bot
from turnout.core.bots.budget import Budget
from turnout.core.bots.candidates import Candidate, best_first, still_in_the_running
from turnout.core.bots.habits import Whims
from turnout.core.bots.practice import experience_of
from turnout.core.bots.simulation import Reach, Simulator
from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Game, Move

BUDGET = 40_000  # simulated decisions of the cheapest kind
_PRACTICE = 1.75  # budgets
_FEWEST_SIMULATIONS = 150  # where decisions are dear, each simulation is cut short to allow so many
_FEWEST_WHOLE_DEALS = 40  # or so many, where only the end of a deal tells
_FEWEST_DEALS = 6  # for each move in the running
_ALWAYS_WEIGHED = 12
_SCOUTS = 40
_FIRST_REVIEW = 24  # deals
_FAR_EVERY = 5  # where the score keeps changing, only one deal in so many is played far


class SearchBot(Bot):
    """Remembers and looks ahead. A larger `budget` plays better, and takes longer in proportion."""

    def __init__(self, seed: int | str = 0, budget: int = BUDGET) -> None:
        super().__init__(seed)
        self._budget = budget

    def _pick(self, game: Game, seat: int, options: Sequence[Move | None], luck: int) -> Move | None:
        return Search(game, seat, Random(luck), self._budget).best_of(options)


class Search:
    def __init__(self, game: Game, seat: int, rng: Random, decisions: int) -> None:
        self._game, self._seat, self._rng = game, seat, rng
        self._experience = experience = experience_of(game, int(min(decisions, BUDGET) * _PRACTICE))
        self._budget = Budget(decisions, experience.each_move)
        self._simulator = Simulator(game, seat, experience, self._budget)
        whole_deal = min(2 * experience.cost * experience.length, decisions / _FEWEST_WHOLE_DEALS)
        self._allowance = max(decisions / _FEWEST_SIMULATIONS, 0 if experience.scores_often else whole_deal)
        if experience.standing:
            self._allowance = decisions / _ALWAYS_WEIGHED

    def best_of(self, options: Sequence[Move | None]) -> Move | None:
        running = self._shortlist(self._by_habit(options))
        budget, deals, next_review = self._budget, 0, _FIRST_REVIEW
        # With k left, each has had 1/k of this share of the budget.
        share, spent = budget.left / (0.5 + sum(1 / k for k in range(2, len(running) + 1))), 0.0
        while len(running) > 1 and (left := budget.left) > 0 and self._try(running, deals):
            deals, spent = deals + 1, spent + (left - budget.left) / len(running)
            if (affordable := max(2, int(share / spent))) < len(running):
                running = best_first(running)[:affordable]
            # Where all is open, a move that trails may only be waiting for the tree to refute the others.
            if deals == next_review and not self._experience.is_open:
                running, next_review = still_in_the_running(running), deals * 3 // 2
        return best_first(running)[0].move

    def _by_habit(self, options: Sequence[Move | None]) -> list[Candidate]:
        """The likeliest first, which settles a tie. Each action's best comes before any action's second."""
        moves = [move for move in options if move is not None]
        likings, whims = self._experience.habits.likings(self._game, moves), Whims(self._rng)
        most = max(_ALWAYS_WEIGHED, int(self._budget.whole / self._experience.each_move / 4))
        if len(moves) > most:  # more than could even be glanced at
            one_of_each = {move.action: move for move in moves}.values()
            moves = [*dict.fromkeys([*one_of_each, *self._rng.sample(moves, most)])]
        moves.sort(key=lambda move: likings[move] + whims[move] / 4, reverse=True)
        firsts = {*{move.action: move for move in reversed(moves)}.values()}
        moves.sort(key=lambda move: move not in firsts)
        candidates = [Candidate(move, likings[move]) for move in moves]
        return candidates + [Candidate(None, candidates[0].liking)] * (options[-1] is None)

    def _shortlist(self, candidates: list[Candidate]) -> list[Candidate]:
        """Of more moves than can be weighed, those that look best at once."""
        if len(candidates) <= _ALWAYS_WEIGHED:
            return candidates
        budget = self._budget
        depth = min(self._allowance, self._experience.cost * self._experience.length / 2)
        room = max(_ALWAYS_WEIGHED, int(budget.whole / (2 * _FEWEST_DEALS * depth)))
        if len(candidates) <= room:
            return candidates
        for scout in candidates[:_SCOUTS]:  # to see how games are won from here
            if budget.left > budget.whole * 0.85:
                self._try([Candidate(scout.move, scout.liking)], deal=0)
        worths: dict[Candidate, float] = {}
        if world := self._world():
            whims = Whims(self._rng)
            self._simulator.look_for_threats(world.copy(), candidates[0].move, whims)
            for each in candidates:
                worths[each] = self._simulator.glance(world.copy(), each.move, whims)
                if budget.left < budget.whole / 3:
                    break
        return (sorted(worths, key=worths.__getitem__, reverse=True) or candidates)[:room]

    def _try(self, running: list[Candidate], deal: int) -> bool:
        """Tries every move on one deal. False if the budget ran out first."""
        in_two_parts, world, whims = self._experience.scores_often, self._world(), Whims(self._rng)
        reach = Reach(self._allowance, is_far=not in_two_parts or deal % _FAR_EVERY == 0)
        if world is None:
            return True
        worths = []
        for each in running:
            worths.append(self._simulator.worth(world.copy(), each.move, each.tree, whims, reach))
            if self._budget.left <= 0 and each.near:
                return False
        for each, worth in zip(running, worths, strict=True):
            each.note(worth, went_further=in_two_parts and reach.is_far)
        return True

    def _world(self) -> Game | None:
        self._budget.left -= 4 + self._experience.pieces / 12 + self._experience.cost
        try:
            return self._game.resample(self._seat, self._rng)
        except RuleError:
            self._budget.pay_for_fault()
            return None
