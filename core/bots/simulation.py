"""Plays one move in an imagined game, plays on from there, and says how well each seat did."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from turnout.core.bots.budget import Budget
from turnout.core.bots.habits import Player, Whims
from turnout.core.bots.practice import Experience
from turnout.core.bots.standing import Standing
from turnout.core.bots.tree import Node
from turnout.core.bots.tricks import TrickHabits
from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Game, Move

_HORIZON = 100
_NEAR = 3  # moves, beyond one for each seat
_STRIDE = 7  # moves between looks at the score and the budget; odd, so that they fall on every seat
_DEAR = 8  # a decision that costs more is paid for by itself
_FADING, _FAINTEST = 0.75, 0.15  # each change of score counts for less than the one before
_WIN = 0.6  # beside a lead of one standard deviation
_DECISIVE_LEAD = 2.0
_FAULT = -1e9
_MOST_FOLLOW_UPS = 24
_THREATS = 3
_FOR_THREATS, _SURE_THREAT = 0.03, 10  # of the budget; in wins seen

Path = list[tuple[int, Node]]


class Reach(NamedTuple):
    """How far a simulation goes."""

    allowance: float  # of the budget
    is_far: bool  # or else only until every seat has had a turn or two


class Worth(NamedTuple):
    near: float
    far: float


class Simulator:
    def __init__(self, game: Game, seat: int, experience: Experience, budget: Budget) -> None:
        self._seat, self._experience, self._budget = seat, experience, budget
        self._stride = _STRIDE if experience.cost < _DEAR else 1
        self._deal, self._phase, self._turn, self._seq = (
            self._deal_of(game),
            game.phase,
            game.turn_number,
            game.seq,
        )
        self._player = experience.habits.player(game)
        # A tree's replies ignore the replier's hand, so they are worse than habits that look at it.
        self._grows_trees = not isinstance(experience.habits, TrickHabits)
        self._winning_moves = [Counter["Move"]() for _ in range(game.players)]
        self._threats: list[Move | None] = [None] * game.players

    def worth(self, world: Game, move: Move | None, root: Node, whims: Whims, reach: Reach) -> Worth:
        """What the move was worth to the seat in this world, which it changes. None is to wait."""
        path: Path = []
        budget, standing = self._budget, self._experience.standing
        stop_at = max(0.0, budget.left - reach.allowance)
        before = world.copy() if standing else world
        try:
            tally = _Tally(self._experience, world)
            if move is not None:
                world.play(move, self._seat)
        except RuleError:
            budget.pay_for_fault()
            return Worth(_FAULT, _FAULT)
        budget.pay_for_decisions(world)
        try:
            if standing:
                tally.standings = self._go_round(standing, before, world, root, path, whims, stop_at)
            elif self._grows_trees and (last := self._descend(world, root, path, whims, stop_at)):
                self._note_last_move(world, *last)
            near, player = None, self._player.for_copy(world)
            if standing:
                player = self._experience.habits.player(world)
            elif move is not None:
                player.note(move)
            if self._experience.scores_often:
                self._play_on(world, player, tally, whims, stop_at, world.players + _NEAR)
                near = tally.worths(world)[self._seat]
            if reach.is_far and (not standing or self._experience.scores_move or world.phase != self._phase):
                self._play_on(world, player, tally, whims, stop_at, _HORIZON)
            worths = tally.worths(world)
        except RuleError:
            budget.pay_for_fault()
            near, worths = None, [-_WIN] * world.players  # nobody gains by breaking the rules
        root.visits += 1
        for seat, node in path:
            node.total += worths[seat]
            node.visits += 1
        far = worths[self._seat] + bool(standing and move and move.action in standing.prized)
        return Worth(far if near is None else near, far)

    def look_for_threats(self, world: Game, move: Move | None, whims: Whims) -> None:
        """Notes the replies to a move that win at once, which playing on by habit can miss."""
        budget = self._budget
        stop_at = budget.left - budget.whole * _FOR_THREATS
        with suppress(RuleError):
            if move is not None:
                world.play(move, self._seat)
            for reply in whims.some_of(world.legal_moves()):
                if budget.left < stop_at:
                    break
                trial = world.copy()
                trial.play(reply)
                budget.pay_for_decisions(trial)
                self._note_last_move(trial, world.to_move[0], reply, times=_SURE_THREAT)

    def glance(self, world: Game, move: Move | None, whims: Whims) -> float:
        """What the move is worth at once, unless the next seat could then win in a way that has been seen."""
        worth = self.worth(world, move, Node(), whims, Reach(0, is_far=False)).near
        for seat in world.to_move[:1] if world.to_move != (self._seat,) else ():
            for threat, _ in self._winning_moves[seat].most_common(_THREATS):
                with suppress(RuleError):
                    if threat in world.legal_moves():
                        trial = world.copy()
                        trial.play(threat)
                        self._budget.pay_for_decisions(trial)
                        if trial.result and self._seat not in trial.result["winners"]:
                            return worth - _WIN - _DECISIVE_LEAD
        return worth

    def _go_round(
        self,
        standing: Standing,
        before: Game,
        world: Game,
        root: Node,
        path: Path,
        whims: Whims,
        stop_at: float,
    ) -> list[float]:
        """Ends the seat's turn as well as it can and lets the others reply. Gives how all then stand."""
        seat, budget = self._seat, self._budget

        def outlook(move: Move) -> float:
            trial = world.copy()
            trial.play(move)
            budget.pay_for_decisions(trial)
            return standing.of(trial, seat, budget) + (move.action in standing.prized)

        while world.to_move == (seat,) and world.turn_number == self._turn and budget.left > stop_at:
            moves = sorted(whims.some_of(world.legal_moves()), key=whims.__getitem__)[:_MOST_FOLLOW_UPS]
            world.play(max(moves, key=outlook) if len(moves) > 1 else moves[0])
            budget.pay_for_decisions(world)
        table = world.copy()
        if world.phase == self._phase:
            self._descend(world, root, path, whims, stop_at, until=seat)
        judged = next((each for each in (world, table) if self._deal_of(each) == self._deal), before)
        return [standing.of(judged, each, budget) for each in range(world.players)]

    def _play_on(
        self, world: Game, player: Player, tally: _Tally, whims: Whims, stop_at: float, moves_in_all: int
    ) -> None:
        budget, pick, scores_once = self._budget, player.pick, self._experience.scores_once
        play, legal_moves, looked, last = world.play, world.legal_moves, world.seq, None
        while world.to_move and (to_go := self._seq + moves_in_all - world.seq) > 0 and budget.left > stop_at:
            if (began := world.seq) - looked >= _STRIDE:
                looked = began
                if not (scores_once or tally.note(world)) or self._deal_of(world) != self._deal:
                    break
            for _ in range(min(self._stride, to_go)):
                if not (moves := legal_moves()):
                    break
                last = world.to_move[0], pick(moves, whims)
                play(last[1])
            budget.pay_for_decisions(world, world.seq - began)
        if last:
            self._note_last_move(world, *last)

    def _descend(
        self, world: Game, node: Node, path: Path, whims: Whims, stop_at: float, until: int | None = None
    ) -> tuple[int, Move] | None:
        """Follows the tree and adds one move to it; or as many as it takes until that seat is to move."""
        experience, budget, last = self._experience, self._budget, None
        while world.to_move and budget.left > stop_at and len(path) < _HORIZON:
            seat, moves = world.to_move[0], world.legal_moves()
            if seat == until or (until is None and not node.visits):
                break
            move = moves[0]
            if len(moves) > 1:
                move = node.select(
                    seat, moves, experience.habits.likings(world, moves), whims, self._threats[seat]
                )
            node, last = node.child(seat, move), (seat, move)
            path.append((seat, node))
            won, node.wins_at_once = node.wins_at_once, False
            world.play(move)
            budget.pay_for_decisions(world, 2)
            if won and world.result:
                node.wins_at_once = experience.merit.wins_outright(world.result, seat)
        return last

    def _note_last_move(self, world: Game, seat: int, move: Move, times: int = 1) -> None:
        if not world.result or not self._experience.merit.wins_outright(world.result, seat):
            return
        counts, threat = self._winning_moves[seat], self._threats[seat]
        counts[move] += times
        if threat is None or counts[move] > counts[threat]:
            self._threats[seat] = move

    def _deal_of(self, world: Game) -> tuple[int, int]:
        """What comes after the deal in hand has next to nothing to do with this move."""
        return world.deal_number, world.round_number if self._experience.rounds_are_deals else 0


class _Tally:
    """The scores along one simulation. The sooner a change comes, the more it is the first move's doing."""

    def __init__(self, experience: Experience, world: Game) -> None:
        self._merit, self._spread = experience.merit, experience.spread
        self._scores = world.scores()
        self._faded: list[float] = [*self._scores]
        self._weight = 1.0
        self.standings: list[float] = []

    def note(self, world: Game) -> bool:
        """Whether what comes later is still worth playing out."""
        scores = world.scores()
        if scores != self._scores:
            changes = zip(self._faded, scores, self._scores, strict=True)
            self._faded = [faded + self._weight * (new - old) for faded, new, old in changes]
            self._scores, self._weight = scores, self._weight * _FADING
        return self._weight > _FAINTEST

    def worths(self, world: Game) -> list[float]:
        merit, result, weight = self._merit, world.result, self._weight
        self.note(world)
        leads = merit.leads(self._faded, merit.sign / self._spread)
        if self.standings:
            leads = [*map(add, leads, merit.leads(self.standings, 1))]
        if result is None or merit.plays_for_stakes:
            return leads
        win = _WIN * weight if merit.goes_by_score(result) else _WIN + 2 * _DECISIVE_LEAD
        return [
            lead + win * (share - merit.even_share)
            for lead, share in zip(leads, merit.shares(result), strict=True)
        ]
